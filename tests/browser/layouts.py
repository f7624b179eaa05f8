"""The most crowded table of each game."""

from games.engine import VARIANTS, read_position
from games.engine.stored_forms import dump_position

TALLEST = {
    "klondike-3": "#2C #3C #4C #5C #6C #7C KS QH JS TH 9S 8H 7S 6H 5S 4H 3S 2H AS",
    "freecell": "2C 3C 4C 5C 6C 7C KS QH JS TH 9S 8H 7S 6H 5S 4H 3S 2H AS",
    "spider-4": "#2C #3C #4C #5C #6C KS QH JS TH 9S 8H 7S 6H 5S 4H 3S 2H KD QD JD TD 9D 8D 7D 6D 5D 4D 3D 2D 9C 8C 7C",
    "accordion": "",
}


def crowded(name):
    variant, tallest = VARIANTS[name], TALLEST[name].split()
    rest = list(variant.pack)
    for card in tallest:
        rest.remove(card.lstrip("#"))
    others = {"klondike-3": 6, "freecell": 7, "spider-4": 9}[name]
    piles = {f"t{number}": " ".join(rest[number - 2 :: others]) for number in range(2, others + 2)}
    return read_position(variant, piles | {"t1": " ".join(tallest)})


def lay_out(table, site, variant):
    table.open_deck(variant)
    if variant == "accordion":
        return table.skip_ahead(["s"] * 39)
    site.run(f"Game.objects.filter(pk={table.game_id!r}).update(piles={dump_position(crowded(variant))!r})")
    table.page.reload()
    return table.ready()

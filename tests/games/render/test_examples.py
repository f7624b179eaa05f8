"""The examples on the rules pages do what their captions say."""

import re

import pytest
from django.template.loader import get_template

from games.engine import GAMES
from games.engine.parts import folder_of, part_of
from games.render.examples import Example
from tests.games.engine.tables import after, up
from tests.players import Player

ACCEPTED = {
    ("klondike", "run"): {"t1": "9S 8H 7C", "t2": "QD"},
    ("klondike", "king"): {"t1": "KH QS", "t2": "4C"},
    ("klondike", "home"): {"hH": "AH 2H", "t1": "3S"},
    ("klondike", "stock"): {"s": "#2C", "w": "JH 5S 9D"},
    ("spider", "run"): {"t1": "9H 8S 7S", "t2": "QS"},
    ("spider", "suit"): {"h1": up("S"), "t1": "5S"},
    ("freecell", "cell"): {"c1": "JD", "t1": "AS"},
    ("freecell", "run"): {"t1": "TS 9H 8C 7D", "t2": "2D"},
    ("accordion", "jump"): {"p1": "KS", "p2": "4H 4C", "p3": "9S", "p4": "JD"},
    ("pyramid", "pair"): {"h": "9H 4S"},
    ("pyramid", "king"): {"h": "KD"},
    ("pyramid", "stock"): {"s": "#2D 7S", "w": "QH"},
    ("tripeaks", "next"): {"w": "7C 8H"},
    ("tripeaks", "corner"): {"w": "KD AS"},
    ("aces-up", "home"): {"t2": "JH", "h": "5H"},
    ("aces-up", "gap"): {"t1": "AS", "t2": "6D"},
}
if "miniature-golf" in GAMES:
    ACCEPTED["miniature-golf", "next"] = {"t1": "2C", "w": "7C 8H"}
EXAMPLES = {game: part_of(game, "examples").EXAMPLES for game in GAMES}
REFUSED = {
    ("klondike", "colour"): "A card goes on one of the other colour, one rank higher.",
    ("spider", "mixed"): "Only a run in one suit moves together.",
    ("freecell", "room"): "That run has 3 cards, but there is room to move only 2.",
    ("accordion", "two"): "A pile jumps one or three places to its left.",
    ("pyramid", "sum"): "A pair must add up to 13. An ace is 1, a jack 11 and a queen 12.",
    ("tripeaks", "same"): "The waste takes a card one rank above or below its top card.",
    ("aces-up", "covered"): "A card goes home only while a higher card of its suit is on top too.",
}


@pytest.mark.parametrize(("game", "name"), ACCEPTED)
def test_an_allowed_example_ends_as_its_caption_says(game, name):
    example = EXAMPLES[game][name]
    assert after(example.play().position, example.action) == ACCEPTED[game, name] | example.others
    drawn = "".join(pile.cards for pile in example.outcome()["after"])
    assert drawn.count('role="img"') == len(" ".join(ACCEPTED[game, name].values()).split())


@pytest.mark.parametrize(("game", "name"), REFUSED)
def test_a_forbidden_example_shows_its_reason(game, name):
    assert EXAMPLES[game][name].outcome() == {"refusal": REFUSED[game, name]}


@pytest.mark.parametrize("game", EXAMPLES)
def test_every_example_is_on_its_page_and_checked_here(game):
    shown = set(
        re.findall(r"example=examples\.(\w+)", get_template(f"{folder_of(game).name}/rules.html").template.source)
    )
    assert shown == {name for name, example in EXAMPLES[game].items() if isinstance(example, Example)}
    assert shown == {name for each, name in ACCEPTED | REFUSED if each == game}


@pytest.mark.parametrize(
    ("game", "heights"),
    [
        ("klondike", [1, 2, 3, 4, 5, 6, 7]),
        ("spider", [6] * 4 + [5] * 6),
        ("freecell", [7] * 4 + [6] * 4),
        ("accordion", [1] * 13),
        ("pyramid", [1] * 28),
        ("tripeaks", [1] * 28),
        ("aces-up", [1] * 4),
    ],
)
def test_the_pictured_deal_has_the_games_shape(game, heights):
    assert [pile.cards.count('role="img"') for pile in EXAMPLES[game]["deal"].piles()] == heights


@pytest.mark.django_db
@pytest.mark.parametrize("game", GAMES)
def test_pictures_label_home_the_waste_and_the_stock(game):
    root = Player().get(f"/games/{game}/rules/").root
    for role in "home", "waste", "stock", "cell":
        assert {pile["data-label"] for pile in root.having("class", f"{role}-pile")} <= {role}

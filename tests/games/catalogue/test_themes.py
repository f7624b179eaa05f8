"""A mistake's theme and its sentence are true of the cards, and tell nothing of those that are unseen."""

import random
import re
from functools import cache

import pytest
from django.utils import translation

from games.engine import GAMES, STOCK, VARIANTS, legal_moves, make_move
from games.engine.cards import face_up, is_down
from games.engine.notation import read_moves
from games.engine.parts import part_of
from games.engine.themes import GENERAL, theme_and_harm, theme_of, themes_of
from games.engine.unseen import unseen_count
from games.render.themes import harm_text, theme_title, theme_url
from tests.games.catalogue.claims import SENTENCES, TITLES, Case
from tests.games.engine.tables import blocked, corner, shuffled
from tests.games.engine.walks import WINNING_PATHS
from tests.players import Player

THEMED = [game for game in GAMES if themes_of(game)]
EXAMPLES = [(game, theme.name) for game in THEMED for theme in themes_of(game)]
THEMED_VARIANTS = [each.name for game in THEMED for each in GAMES[game]]
every_variant = pytest.mark.parametrize("variant", THEMED_VARIANTS)


def better_line(position, first, dice):
    """Up to three moves besides taps, and none after an unseen card shows."""
    line, after = [first], make_move(position, first)
    while unseen_count(after) == unseen_count(position) and (moves := legal_moves(after)):
        if (line[-1] != STOCK and (dice.random() < 0.5 or len(line) - line.count(STOCK) == 3)) or len(line) == 12:
            break
        line.append(dice.choice(moves))
        after = make_move(after, line[-1])
    return line


@cache
def forks(variant):
    """From a won game, and from random play after parts of it and after other deals."""
    dice, won = random.Random(variant), WINNING_PATHS[variant]
    positions = dice.choices(won, k=200)
    for position in [*dice.sample(won, 8), *(shuffled(variant, seed) for seed in range(8))]:
        for _ in range(60):
            if moves := legal_moves(position):
                positions.append(position := make_move(position, dice.choice(moves)))
    choices = [(position, moves) for position in positions if len(moves := legal_moves(position)) > 1]
    pairs = [(position, *dice.sample(moves, 2)) for position, moves in dice.choices(choices, k=500)]
    return [(position, move, better_line(position, other, dice)) for position, move, other in pairs]


def check(position, move, better):
    name, harm = theme_and_harm(position, move, better)
    case, where = Case(position, move, better), (name, harm.message, position.written(), move, better)
    if name != GENERAL:
        assert TITLES[theme_title(position.variant.game, name)](case), where
    if harm.message:
        (claim,) = [claim for part, claim in SENTENCES.items() if part in harm.message]
        assert claim(case, **harm.values), where
        assert {value for value in harm.values.values() if isinstance(value, str)} <= case.sight, where
    return name


@every_variant
def test_every_title_and_sentence_is_true(variant):
    names = {check(*fork) for fork in forks(variant)}
    assert len(names - {GENERAL}) >= 3


# Random play seldom meets these: the stock's next card is better in the same place.
FROM_THE_STOCK = [
    (
        corner("klondike-1", s=f"#{card}", t1=onto, t2=f"#2C {played}", **blocked(3, 7)),
        *read_moves("t2-t1"),
        read_moves("s w-t1"),
    )
    for card, onto, played in [("8D", "9S", "8H"), ("KS", "", "KH")]
]


@pytest.mark.parametrize("fork", FROM_THE_STOCK)
def test_a_card_of_the_stock_is_spoken_of_without_its_name(fork):
    assert check(*fork) != GENERAL
    assert "a card from the stock could have" in harm_text(*fork)


def test_every_sentence_is_met_and_so_checked():
    checked = [fork for variant in THEMED_VARIANTS for fork in forks(variant)] + FROM_THE_STOCK
    checked += [part_of(game, "examples").MISSTEPS[name].mistake() for game, name in EXAMPLES]
    met = {theme_and_harm(*fork)[1].message for fork in checked}
    assert [part for part in SENTENCES if not any(part in message for message in met)] == []


def reshuffled(position, better, dice):
    """Every face-down card changes places, but for those of the stock that the better line plays."""
    case = Case(position, better[0], better)
    played = {card for way in case.better for card in way.cards} if position.variant.rules.stock_comes_round else ()
    piles = {pile: list(cards) for pile, cards in position.piles.items()}
    slots = [(pile, at) for pile, cards in piles.items() for at, card in enumerate(cards) if is_down(card)]
    slots = [(pile, at) for pile, at in slots if face_up(piles[pile][at]) not in played]
    for (pile, at), (other, there) in zip(slots, dice.sample(slots, len(slots)), strict=True):
        piles[pile][at] = position[other][there]
    return position.changed({pile: tuple(cards) for pile, cards in piles.items()})


@every_variant
def test_face_down_cards_change_neither_theme_nor_sentence(variant):
    dice = random.Random(1)
    for position, move, better in forks(variant)[:200]:
        other = reshuffled(position, better, dice)
        assert theme_of(other, move, better) == theme_of(position, move, better)
        assert harm_text(other, move, better) == harm_text(position, move, better)


@every_variant
def test_every_sentence_is_in_nepali(variant):
    with translation.override("ne"):
        said = {harm_text(*fork) for fork in forks(variant)[:200]}
    assert len(said) > 10
    assert [text for text in said if re.search("[A-Za-z0-9]", text)] == []


@pytest.mark.parametrize(("game", "name"), EXAMPLES)
def test_an_example_is_legal_and_has_its_own_theme(game, name):
    assert check(*part_of(game, "examples").MISSTEPS[name].mistake()) == name


@pytest.mark.parametrize("name", [theme.name for theme in themes_of("accordion")])
def test_an_example_in_accordion_throws_away_a_win(name):
    def can_win(position):
        return position.variant.rules.is_won(position) or any(
            can_win(make_move(position, move)) for move in legal_moves(position)
        )

    position, move, better = part_of("accordion", "examples").MISSTEPS[name].mistake()
    assert can_win(make_move(position, better[0])) and not can_win(make_move(position, move))


@pytest.mark.django_db
@pytest.mark.parametrize(("game", "name"), EXAMPLES)
def test_a_themes_link_opens_it_on_the_rules_page(game, name):
    path, anchor = theme_url(game, name).split("#")
    page = Player().get(path)
    opened = [each["id"] for each in page.root.having("class", "theme") if "open" in each.attributes]
    assert opened == [anchor]
    assert theme_title(game, name) in page.text


@pytest.mark.parametrize("game", GAMES)
def test_the_general_theme_has_a_title_and_no_link(game):
    for name in GENERAL, "one-that-is-gone":
        assert (theme_title(game, name), theme_url(game, name)) == ("A better move was there", "")


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_mistake_with_no_better_line_has_the_general_theme(variant):
    position = WINNING_PATHS[variant][0]
    move = legal_moves(position)[0]
    assert (theme_of(position, move, []), harm_text(position, move, [])) == (GENERAL, "")

"""Every sentence of a hint is true."""

import random
import re

import pytest
from django.utils import translation

from games.coach import coach_of
from games.engine import STOCK, VARIANTS, Move, Verdict, legal_moves, make_move
from games.engine.cards import is_down
from games.engine.moves import after_moves
from games.engine.tidying import tidied
from games.render.game_words import hint_of, hint_text, warning_of, words_of
from games.solver import solve
from tests.games.engine.tables import corner, shuffled
from tests.games.render.claim_checks import CHECKS, Case, checked
from tests.test_nepali import SPLIT_ENDING

GAMES, LONGEST = 3, 150  # of each sort in a variant, and moves of one


def lines_of(variant):
    """Wins as Hint tidies them, fallible games and random ones, since a review asks about any legal line."""
    coach = coach_of(variant.game)
    for seed in range(GAMES):
        dealt, dice = shuffled(variant.name, seed), random.Random(seed)
        if win := solve(dealt, 0.5).line:
            yield dealt, tidied(dealt, win)
        yield dealt, coach.play(dealt, coach.players[seed % 3], seed).line[:LONGEST]
        position, line = dealt, []
        while len(line) < LONGEST // 3 and (moves := legal_moves(position)):
            line.append(dice.choice(moves))
            position = make_move(position, line[-1])
        yield dealt, line


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=str)
def test_every_claim_is_borne_out_by_the_engine(variant):
    made = set()
    for position, line in lines_of(variant):
        stock_seen = False
        for at, move in enumerate(line):
            for ahead in [line[at : at + (30 if move == STOCK else 12)], *[[move]] * (at % 4 == 0)]:
                text, spots = hint_of(position, ahead, stock_seen)
                made.add(checked(Case(position, ahead, stock_seen, spots), text))
            position = make_move(position, move)
            stock_seen = stock_seen or not any(map(is_down, position.piles.get("s", ())))
    own = [pattern for pattern, (_, games) in CHECKS.items() if games == [variant.game]]
    assert len(made.intersection(own)) >= len(own) / 2


@pytest.mark.parametrize("variant", ["klondike-3", "spider-2", "pyramid", "accordion"])
def test_hints_hold_together_in_nepali(variant):
    position, line = next(lines_of(VARIANTS[variant]))
    with translation.override("ne"):
        for at, move in enumerate(line):
            assert not re.search(f"{SPLIT_ENDING}|[A-Za-z0-9]", hint_text(position, line[at : at + 12], True))
            position = make_move(position, move)


def test_a_short_column_can_have_the_most_face_down_cards():
    position = corner("klondike-1", t1="#2H #3H 8H", t2="#4H KS QH JS TH 9S")
    assert hint_text(position, [Move("t1", "t2")]).endswith("in the column with the most face-down cards.")


def test_a_card_of_the_stock_is_named_only_once_it_has_been_seen():
    position, line = corner("klondike-1", s="#5H #9C", t1="6S"), [STOCK, STOCK, Move("w", "t1")]
    assert hint_text(position, line) == "Tap the stock, to reach a card that goes on the 6 of spades."
    assert hint_text(position, line, True) == "Tap the stock, to reach the 5 of hearts, which goes on the 6 of spades."


def test_a_move_that_prepares_says_what_for_and_points_to_that_card():
    position = corner("klondike-1", w="7H", t1="8S", t2="#KD 6C")
    assert hint_of(position, [Move("w", "t1"), Move("t2", "t1")]) == (
        "Put the 7 of hearts on the 8 of spades, so that the 6 of clubs can move and turn up a card.",
        [("6C", "t2", 1)],
    )


def test_a_pair_that_is_said_to_strand_a_card_does_lose():
    harmful = []
    for seed in range(12):
        dealt, coach = shuffled("pyramid", seed), coach_of("pyramid")
        line = coach.play(dealt, coach.players[0], seed).line
        for position in (after_moves(dealt, line[:made]) for made in range(0, min(len(line), 60), 3)):
            harmful += [(position, move) for move in legal_moves(position) if words_of("pyramid").harm(position, move)]
    assert {solve(make_move(*each), 5).verdict for each in harmful} == {Verdict.LOST}
    position, move = harmful[0]
    assert re.fullmatch(
        "Tap the arrow. “Pair the .+” would lose: the .+ would have no partner that it can reach.",
        warning_of(position, STOCK, move).text,
    )

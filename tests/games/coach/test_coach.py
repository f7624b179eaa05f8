"""The coach and the fallible players play by the rules, and by what they could have seen."""

import random

import pytest

from games.coach import coach_of, grade_of, play_deal
from games.coach.coach import Coach
from games.coach.view import View
from games.deals.shuffle import shuffled
from games.engine import GAMES, STOCK, VARIANTS, deal, is_won, make_move
from games.engine.grades import Grade
from games.engine.moves import after_moves
from games.engine.unseen import unseen_count, unseen_slots

pytestmark = pytest.mark.python_specific  # Numba compiles each Python's own bytecode, and these run every game's
every_variant = pytest.mark.parametrize("variant", VARIANTS.values(), ids=str)
HIDING = [variant for variant in VARIANTS.values() if unseen_count(deal(variant, variant.pack))]


def dealt(variant, seed):
    return deal(variant, shuffled(variant, f"coach test {seed}").split())


def until_a_card_is_seen(position, line):
    made, unseen = [], unseen_count(position)
    for move in line:
        made.append(move)
        if unseen_count(position := make_move(position, move)) < unseen:
            break
    return made


@every_variant
def test_the_coach_plays_legal_moves_and_the_same_ones_each_time(variant):
    position = dealt(variant, 0)
    played = play_deal(position)
    assert is_won(after_moves(position, played.line)) == (played.left == 0)
    assert play_deal(position) == played


@every_variant
def test_fallible_players_play_legal_moves_and_differ(variant):
    coach, lines = coach_of(variant.game), set()
    for seed in range(9):
        position = dealt(variant, seed // 3)
        line, left = coach.play(position, coach.players[seed % 3], seed)
        assert is_won(after_moves(position, line)) == (left == 0)
        assert coach.tries(position, [seed]) == [left]
        lines.add(tuple(line))
    assert len(lines) > 3


@pytest.mark.parametrize("variant", HIDING, ids=str)
def test_nobody_plays_differently_when_only_unseen_cards_differ(variant):
    coach = coach_of(variant.game)
    for seed in range(6):
        position = dealt(variant, seed)
        line = coach.play(position, coach.players[-1], seed).line
        position = after_moves(position, line[: min(seed * 3, len(line) // 2)])
        (other,) = View.of(position).guesses(1, random.Random(seed))
        assert (other != position, View.of(other)) == (True, View.of(position))
        for player in coach.players:
            own, others = (
                until_a_card_is_seen(each, coach.play(each, player, seed).line) for each in (position, other)
            )
            assert own == others


def test_the_coach_looks_through_a_stock_before_it_counts_as_seen():
    position = dealt(VARIANTS["klondike-3"], 0)
    assert "s" not in dict(unseen_slots(position))
    assert play_deal(position).line[:9] == [STOCK] * 9


def test_the_coach_wins_more_than_any_of_its_players():
    deals, coach = [dealt(VARIANTS["klondike-3"], seed) for seed in range(16)], coach_of("klondike")
    theirs = [sum(not coach.play(each, player, 0).left for each in deals) for player in coach.players]
    assert sum(not play_deal(each).left for each in deals) > max(theirs)


def test_a_game_with_no_coach_of_its_own_gets_a_plain_one():
    position, coach = dealt(VARIANTS["tripeaks"], 0), Coach()
    line, left = coach.play(position, coach.players[0], 0)
    assert after_moves(position, line).variant.rules.work_left(after_moves(position, line)) == left < 28
    assert unseen_count(after_moves(position, coach.plan(View.of(position), effort=0.01))) < unseen_count(position)


def test_grades_follow_the_chance_and_are_the_same_each_time():
    deals = [dealt(VARIANTS["klondike-1"], seed) for seed in range(40)]
    graded = sorted(map(grade_of, deals), key=lambda each: -each.chance)
    assert list(dict.fromkeys(each.grade for each in graded)) == list(Grade)
    assert grade_of(deals[0]) == grade_of(deals[0])


@pytest.mark.parametrize("day", range(7))
def test_each_day_has_two_easy_deals_with_a_klondike_and_none_for_experts(day):
    grades = {variant: variant.rules.grading(variant).on(day) for variant in VARIANTS.values()}
    easy = {variant for variant, grade in grades.items() if grade is Grade.EASY}
    assert len(easy) >= 2 and easy & set(GAMES["klondike"])
    assert set(grades.values()) == {Grade.EASY, Grade.MEDIUM, Grade.HARD}

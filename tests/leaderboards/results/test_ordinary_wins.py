"""On a few Klondike deals ordinary play is like the hints. Copies can be told there too."""

import itertools
import random
from datetime import timedelta

import pytest

from benchmarks.copies import disguised
from games.coach import coach_of
from games.deals.finding import WonDeal, find_graded_deal
from games.deals.supply import prepare_day
from games.engine import VARIANTS, deal
from games.engine.notation import read_moves
from games.fairness.hint_trails import note_lines_shown
from games.fairness.likeness import choices_in, share_in_order
from games.hints.hint_store import HintStore
from games.models import DailyDeal, Game
from leaderboards.models import Result
from tests.players import AT_NOON, TODAY, Player, later, store_daily

pytestmark = AT_NOON
DECK = (
    "AC TH 7C 7H AS 6H QC 5S 3H 4H 4D 7D KD KH 8C 2S 9D 9H 2C 6D TC 8H JD KS AH TS "
    "8S 8D JS JH 4C 3D 3S QH AD 2D 5H KC 9C 9S 7S QS 2H 3C 6S 5C TD 4S 5D QD 6C JC"
)
DEALT = deal(VARIANTS["klondike-1"], DECK.split())
HINTS = read_moves(
    "t1-hC t4-hC t6-t5 t6-t1 s s s s s s w-t1 s w-hD s w-hD s s s s s w-t7 s w-t3 t5-t3x2 t2-t5 t5-t7x2 w-t2 t7-t2x4 "
    "s s w-hC s s s s s s s s w-t1 t2-t1x6 t3-t2x4 t5-t3 t5-t1 t5-hS t3-hS s s s s w-hC s w-hD s w-hS s s w-t5 s s s "
    "s w-hC s s w-hS t1-hD s w-hD s s w-hC t1-hS t1-hD s s s s s s s w-hS t1-hS t7-hS t7-hH w-hH t3-hH t3-hC t4-hC "
    "t4-hH w-hC w-hH t6-hC t6-t2 t6-hD t6-hH t4-hH t7-hH t1-hD t1-hS t7-hH t2-hD t1-hH t2-hS t1-hC w-hH w-hS t1-hH "
    "t7-t3 t7-hC t5-hC s w-hD t2-hD t2-hS t1-hS t2-hH s w-hD t3-hD"
)


def share_of(line):
    return share_in_order(choices_in(DEALT, line), choices_in(DEALT, HINTS))


@pytest.fixture
def ordinary():
    """Fallible players' wins of today's deal, whose hints have been shown. The most like those come first."""
    coach = coach_of("klondike")
    tries = (coach.play(DEALT, coach.players[seed % 3], seed) for seed in range(150))
    wins = [line for line, left in tries if not left]
    store_daily("klondike-1", TODAY)
    DailyDeal.objects.update(deck=DECK, line=" ".join(map(str, min(wins, key=len))))
    Player().practise("klondike-1", DECK)
    note_lines_shown(Game.objects.get(), [(DEALT, HINTS)])
    return sorted(wins, key=share_of, reverse=True)


def doubt_about(line):
    player = Player()
    player.start("/play/klondike-1/today/").look()
    with later(900):
        assert player.act(*map(str, line)).state == "won"
    return Result.objects.latest("pk").doubt


def test_the_ordinary_wins_that_are_most_like_the_hints_are_not_held(ordinary):
    assert share_of(ordinary[9]) >= 0.8
    assert {doubt_about(line) for line in ordinary[:10]} == {"none"}


def test_a_copy_is_held_even_with_a_tenth_of_its_moves_changed(ordinary):
    changed = disguised(DEALT, HINTS, random.Random(1))
    assert share_of(changed) < 0.95
    assert (doubt_about(HINTS), doubt_about(changed)) == ("copied", "copied")


@pytest.mark.parametrize(("ahead", "taken"), [(1, False), (0, True)])
def test_such_a_deal_is_passed_over_unless_players_are_waiting(monkeypatch, ahead, taken):
    first, seeds = [WonDeal(DEALT.variant, "", DECK, tuple(HINTS))], itertools.count()
    monkeypatch.setattr("games.deals.supply.VARIANTS", {"klondike-1": DEALT.variant})
    monkeypatch.setattr("games.deals.finding.new_seed", lambda: f"{next(seeds):064x}")
    monkeypatch.setattr(
        "games.deals.supply.find_graded_deal", lambda *a: first.pop() if first else find_graded_deal(*a)
    )
    HintStore("klondike-1", DECK).store_coached(DEALT, HINTS)
    prepare_day(TODAY + timedelta(days=ahead))
    assert (DailyDeal.objects.get().deck == DECK) is taken

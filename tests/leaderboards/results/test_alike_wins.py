"""On most shuffles of Pyramid honest wins are like the hints. Its daily deals are chosen so that copies can be told."""

import itertools
from datetime import timedelta

import pytest

from games.coach import coach_of
from games.deals.supply import prepare_day
from games.engine import VARIANTS, deal, read_actions
from games.fairness.likeness import choices_in, share_in_order
from games.models import DailyDeal
from leaderboards.models import Result
from tests.players import AT_NOON, TODAY, Player, later

pytestmark = AT_NOON
PYRAMID = VARIANTS["pyramid"]


@pytest.fixture(autouse=True)
def seeded_pyramid(monkeypatch):
    seeds = itertools.count()
    monkeypatch.setattr("games.deals.supply.VARIANTS", {"pyramid": PYRAMID})
    monkeypatch.setattr("games.deals.finding.new_seed", lambda: f"{next(seeds):064x}")


def prepared(day=TODAY):
    prepare_day(day)
    return DailyDeal.objects.get(date=day)


def honest_wins(daily):
    coach, dealt = coach_of("pyramid"), deal(PYRAMID, daily.deck.split())
    tries = (coach.play(dealt, coach.players[seed % 3], seed) for seed in range(1000, 1060))
    return [line for line, left in tries if not left]


def hints_on(daily):
    player, made = Player(), []
    page = player.practise("pyramid", daily.deck)
    while page.state == "playing":
        made.append(player.press("hint").table["data-hint"])
        page = player.act(made[-1])
    return made


def doubt_about(line):
    player = Player()
    player.start("/play/pyramid/today/").look()
    with later(600):
        assert player.act(*map(str, line)).state == "won"
    return Result.objects.latest("pk").doubt


def test_a_copy_is_held_once_the_hints_have_been_shown_and_an_honest_win_is_not():
    daily = prepared()
    assert doubt_about(daily.line.split()) == "none"
    hints = hints_on(daily)
    assert (doubt_about(hints), doubt_about(honest_wins(daily)[0])) == ("copied", "none")


def test_hints_other_than_the_line_that_was_checked_hold_nobody():
    daily = prepared()
    hints = hints_on(daily)
    DailyDeal.objects.update(line=" ".join(map(str, honest_wins(daily)[0])))
    assert doubt_about(hints) == "none"


def test_no_honest_win_of_a_weeks_deals_is_near_enough_to_the_hints_to_be_held():
    shares = []
    for daily in (prepared(TODAY + timedelta(days=ahead)) for ahead in range(7)):
        dealt = deal(PYRAMID, daily.deck.split())
        hints = choices_in(dealt, read_actions(daily.line))
        shares += [share_in_order(choices_in(dealt, line), hints) for line in honest_wins(daily)]
    assert len(shares) > 200
    assert max(shares) < PYRAMID.rules.copied_share

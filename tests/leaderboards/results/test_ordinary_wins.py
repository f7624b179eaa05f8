"""On some Klondike deals ordinary play is like the hints. There a win is a copy only if it is nearer still."""

import pytest

from games.coach import coach_of, play_deal
from games.engine import VARIANTS, deal
from games.engine.likeness import choices_in, share_in_order
from games.models import DailyDeal, Game
from games.play.hint_trails import note_lines_shown
from games.solver import solve
from leaderboards.models import Result
from tests.players import AT_NOON, TODAY, Player, later, store_daily

pytestmark = AT_NOON
DECK = (
    "8S 2C 4D 5C 3D 4C KS 4S 3C TH 2H AH 5D QH 5H 8C 3H 9S 7S TS 6D 9D JD TC 4H KD "
    "6C 8H 6S QC KC TD 5S AC QD 2S 2D 7D 9C 9H JS JH AS AD QS 6H KH 8D 7H 7C JC 3S"
)
DEALT = deal(VARIANTS["klondike-3"], DECK.split())


@pytest.fixture
def wins():
    """The hints, which have been shown, and ordinary players' wins with their shares in them, least alike first."""
    coach, hints = coach_of("klondike"), solve(DEALT, 30).line
    Player().practise("klondike-3", DECK)
    note_lines_shown(Game.objects.get(), [(DEALT, hints)])
    tries = (coach.play(DEALT, coach.players[seed % 3], seed) for seed in range(150))
    lines = [line for line, left in tries if not left]
    return hints, sorted((share_in_order(choices_in(DEALT, line), choices_in(DEALT, hints)), line) for line in lines)


def doubt_about(line, stored):
    store_daily("klondike-3", TODAY)
    DailyDeal.objects.update(deck=DECK, line=" ".join(map(str, stored)))
    player = Player()
    player.start("/play/klondike-3/today/").look()
    with later(900):
        assert player.act(*map(str, line)).state == "won"
    return Result.objects.latest("pk").doubt


def test_a_win_that_is_as_like_ordinary_play_as_the_hints_is_not_held(wins):
    hints, ordinary = wins
    alike = [line for share, line in ordinary if 0.8 <= share < 0.88]
    assert (doubt_about(alike[0], alike[-1]), doubt_about(hints, alike[-1])) == ("none", "copied")


def test_the_same_win_is_held_where_the_stored_line_goes_another_way(wins):
    _, ordinary = wins
    alike = next(line for share, line in ordinary if 0.8 <= share < 0.88)
    assert doubt_about(alike, play_deal(DEALT).line) == "copied"


def test_a_copy_is_held_even_if_the_hints_are_the_ordinary_win(wins):
    hints, _ = wins
    assert doubt_about(hints, hints) == "copied"

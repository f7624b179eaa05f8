"""Whatever is sent to the act route, the game stays what its log says."""

import pytest
from django.core.management import call_command
from hypothesis import given, settings
from hypothesis import strategies as some

from games.engine import VARIANTS
from games.models import Game
from tests.players import AT_NOON, Player

pytestmark = AT_NOON
PILES = some.from_regex(r"s|w|t[0-9]|t1[01]|c[1-5]|h[SHh19]|p[1-9]|p1[34]|p5[23]", fullmatch=True)
SIZES = some.sampled_from(["", "", "", "x1", "x2", "x13", "x0", "x999", "x-1", "x٣"])
ACTIONS = some.one_of(
    some.sampled_from(["s", "undo", "finish", "restart", "hint", "start", "give-up"]),
    some.sampled_from(["t1", "t2", "T5", "p4", "t1-c1"]),
    some.builds("{}{}".format, PILES, SIZES),
    some.builds("{}-{}{}".format, PILES, PILES, SIZES),
    some.text(max_size=8),
)


@pytest.mark.parametrize("variant", VARIANTS)
def test_any_request_is_applied_or_refused_whole(variant):
    player = Player()
    player.today(variant)

    @settings(max_examples=120)
    @given(some.lists(ACTIONS, max_size=4), some.sampled_from([0, 0, 0, 0, -1, 1, 10**30]))
    def send(actions, off_by):
        before = player.seq
        answer = player.act(*actions, seq=before + off_by)
        assert answer.status in (200, 400, 409, 422)
        assert answer.seq == Game.objects.get().seq >= before
        assert answer.seq == before or (answer.status in (200, 422) and off_by == 0)

    send()
    assert player.seq > 0
    call_command("audit")

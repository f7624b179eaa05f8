"""Phones that ask at the same time. Only PostgreSQL locks rows, so only there could they deadlock."""

import pytest
from django.core.management import call_command

from games.models import Game
from leaderboards.models import Result
from tests.accounts.guests.test_at_once import another_tab, at_once
from tests.games.offline.test_deals import with_known_deal
from tests.players import NOON, winning_line

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.time_machine(NOON, tick=False)]


def test_a_deck_that_two_phones_of_a_player_win_at_once_counts_once(settings, caplog):
    settings.POOL_SIZE = 10
    account, guest = with_known_deal("Maya"), with_known_deal()
    url = guest.url
    guest.sign_in("Maya")
    guest.url = url
    phones = [another_tab(account), another_tab(guest)]
    for phone in phones:
        phone.client.raise_request_exception = False
    wins = [lambda phone=phone: phone.press("act", seq=0, actions=" ".join(winning_line())) for phone in phones]
    assert sorted(at_once(*wins, meeting_after=["FOR UPDATE"])) in ([200, 200], [200, 503])
    assert "deadlock" not in caplog.text
    assert [send_again().state for send_again in wins] == ["won", "won"]
    assert sorted(Game.objects.values_list("kind", flat=True)) == ["offline", "practice"]
    assert Result.objects.count() == 1
    call_command("audit")

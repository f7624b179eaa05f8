"""Days that the calendar cannot be worked out for."""

from datetime import date

import pytest
from django.core.management import CommandError, call_command

from common.calendar import FIRST_DAY
from games.models import DailyDeal
from tests.players import AT_NOON, Player, store_daily

pytestmark = AT_NOON


@pytest.mark.parametrize("day", ["0001-01-01", "0026-12-25", "1899-12-31", "2100-01-01", "9999-12-31"])
def test_daily_refuses_them(day):
    with pytest.raises(CommandError, match="between 1900-01-01 and 2099-12-31"):
        call_command("daily", "--date", day)
    assert not DailyDeal.objects.exists()


@pytest.mark.parametrize("day", [date.min, FIRST_DAY, date.max])
@pytest.mark.parametrize(
    "path", ["/archive/", "/archive/0001-01-01/", "/archive/1900-01-01/", "/leaderboard/klondike-1/week/"]
)
def test_a_deal_stored_for_one_breaks_no_page(path, day):
    store_daily()
    store_daily(day=day)
    shown = "0001" not in path and ("1900" not in path or day == FIRST_DAY)
    assert Player().get(path).status == (200 if shown else 404)

"""Making the daily deals: the beat entry, its task and the `daily` command."""

import json
from datetime import timedelta
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from games.engine import VARIANTS
from games.models import DailyDeal
from solitaire_site.celery import app
from tests.players import AT_NOON, MIDNIGHT, NOON, TODAY, Player, store_daily

pytestmark = AT_NOON


@pytest.fixture
def entry():
    app.loader.import_default_modules()
    return app.conf.beat_schedule["roll-the-day-over"]


def daily(*arguments):
    out = StringIO()
    call_command("daily", *arguments, stdout=out)
    return [json.loads(line) for line in out.getvalue().splitlines()]


def test_beat_fires_at_a_quarter_past_six_utc(entry, time_machine):
    schedule = entry["schedule"]
    time_machine.move_to(MIDNIGHT - timedelta(seconds=1))
    assert tuple(schedule.is_due(NOON)) == (False, 1)
    time_machine.move_to(MIDNIGHT)
    assert (MIDNIGHT.hour, MIDNIGHT.minute) == (18, 15)
    assert tuple(schedule.is_due(NOON)) == (True, 86_400)


def test_the_task_keeps_a_week_ahead_and_changes_no_stored_deal(entry):
    kept = store_daily()
    app.tasks[entry["task"]]()
    days = [TODAY + timedelta(days=ahead) for ahead in range(8)]
    assert set(DailyDeal.objects.values_list("date", "variant")) == {(day, name) for day in days for name in VARIANTS}
    assert len(set(DailyDeal.objects.values_list("deck"))) == 56
    assert DailyDeal.objects.get(pk=kept.pk).deck == kept.deck


def test_a_missed_beat_changes_nothing_for_players():
    first, second = (Player().start("/play/freecell/today/").look() for _ in range(2))
    assert first.piles == second.piles
    assert DailyDeal.objects.get(variant="freecell").date == TODAY


def test_a_deal_cannot_be_predicted_from_its_date():
    first = Player().start("/play/freecell/today/").look()
    DailyDeal.objects.update(date=TODAY - timedelta(days=1))
    assert Player().start("/play/freecell/today/").look().piles != first.piles


# The command migrates first, which SQLite cannot do inside a test's transaction.
@pytest.mark.django_db(transaction=True)
def test_the_command_prints_the_deals_that_players_get(time_machine):
    time_machine.move_to(MIDNIGHT)
    deals = daily()
    assert [(deal["date"], deal["variant"]) for deal in deals] == [("2026-03-11", name) for name in VARIANTS]
    assert all(sorted(deal["deck"].split()) == sorted(VARIANTS[deal["variant"]].pack) for deal in deals)
    assert all(deal.keys() == {"date", "variant", "deck", "line"} for deal in deals)
    assert daily("--date", "2026-03-11") == deals
    served = Player().start("/play/freecell/today/").look()
    assert served.piles == Player().practise("freecell", deals[5]["deck"]).piles


@pytest.mark.parametrize(("day", "cause"), [("2026-02-30", "not a date"), ("01/02/2027", "year first")])
def test_the_command_refuses_a_bad_date(day, cause):
    with pytest.raises(CommandError, match=cause):
        daily("--date", day)

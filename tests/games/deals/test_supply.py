"""Making the daily deals: the beat entry, its task and the `daily` command."""

import json
from collections import Counter
from datetime import timedelta
from functools import reduce
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from games import engine
from games.deals.supply import fill_pool, prepare_day
from games.engine import VARIANTS
from games.engine.grades import Grade
from games.models import DailyDeal, PoolDeal
from games.workers import note_alive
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


def wins(deal):
    position = engine.deal(VARIANTS[deal.variant], deal.deck.split())
    return engine.is_won(reduce(engine.make_move, engine.read_actions(deal.line), position))


@pytest.fixture
def quick_variants(monkeypatch):
    """A week of Spider in four suits would take minutes."""
    quick = {name: VARIANTS[name] for name in ("klondike-3", "accordion")}
    monkeypatch.setattr("games.deals.supply.VARIANTS", quick)
    monkeypatch.setattr("games.deals.supply.LONGEST_STOCKING", 600)
    return quick


def test_the_task_keeps_a_week_of_won_deals_and_the_pool_and_changes_no_stored_deal(entry, quick_variants, settings):
    settings.POOL_SIZE = 2
    kept = store_daily("accordion")
    app.tasks[entry["task"]]()
    days = [TODAY + timedelta(days=ahead) for ahead in range(8)]
    deals = DailyDeal.objects.all()
    assert set(deals.values_list("date", "variant")) == {(day, name) for day in days for name in quick_variants}
    assert len({deal.deck for deal in deals}) == 16
    assert all(map(wins, deals))
    assert deals.get(pk=kept.pk).deck == kept.deck
    shelves = [("accordion", grade) for grade in ("", "hard", "expert")] + [
        ("klondike-3", each) for each in ("", *Grade)
    ]
    assert Counter(PoolDeal.objects.values_list("variant", "grade")) == dict.fromkeys(shelves, 2)
    assert not deals.filter(grade="").exists()
    assert set(deals.filter(coached=True).values_list("date", flat=True)) == set(days[:2])


def test_everything_is_stocked_while_searches_wait(entry, quick_variants, settings):
    settings.POOL_SIZE = 3
    note_alive()
    rewinder, player = Player(), Player()
    rewinder.new(), player.new()
    assert rewinder.press("rewind").table["data-verdict"] == player.press("hint").table["data-verdict"] == "thinking"
    app.tasks[entry["task"]]()
    assert (DailyDeal.objects.count(), PoolDeal.objects.filter(grade="").count()) == (2 * 8, 2 * 3)
    assert [each.look().table["data-verdict"] for each in (player, rewinder)] == ["thinking", "thinking"]


def test_the_site_says_that_deals_are_being_prepared(quick_variants):
    player = Player()
    assert "deals are being prepared" in player.get("/").text
    assert player.post("/play/accordion/today/").response.url == "/"
    prepare_day(TODAY)
    assert "· Hard" in player.start("/play/accordion/today/").look().text
    for variant in set(VARIANTS) - set(quick_variants):
        store_daily(variant)
    assert "being prepared" not in player.get("/").text.lower()


def test_a_prepared_deal_is_won_by_hints_with_no_worker(quick_variants):
    prepare_day(TODAY)
    player = Player()
    page = player.start("/play/klondike-3/today/").look()
    while page.state == "playing":
        table = player.press("hint").table
        assert table["data-verdict"] == "winnable"
        page = player.act(table["data-hint"])
    assert page.state == "won"


def test_winnable_only_takes_each_pooled_deal_once(quick_variants, settings):
    settings.POOL_SIZE = 1
    fill_pool(1, stop=lambda: False)
    deck, player = PoolDeal.objects.get(variant="accordion").deck, Player()
    assert "winnable" not in player.start("/play/accordion/new/").look().table.text
    page = player.start("/play/accordion/new/", winnable="on").look()
    assert [pile for name, pile in page.piles.items() if name != "s"] == [[card] for card in deck.split()[:13]]
    assert player.press("hint").table["data-verdict"] == "winnable"
    empty = player.post("/play/accordion/new/", winnable="on")
    assert (empty.status, "No winnable deal is ready" in empty.text) == (503, True)


# The command migrates first, which SQLite cannot do inside a test's transaction.
@pytest.mark.django_db(transaction=True)
def test_the_command_prints_the_deals_that_players_get(time_machine):
    time_machine.move_to(MIDNIGHT)
    store_daily("spider-4", TODAY + timedelta(days=1))
    deals = daily()
    assert all(wins(DailyDeal(**deal)) for deal in deals)
    assert [(deal["date"], deal["variant"]) for deal in deals] == [("2026-03-11", name) for name in VARIANTS]
    assert all(sorted(deal["deck"].split()) == sorted(VARIANTS[deal["variant"]].pack) for deal in deals)
    assert all(deal.keys() == {"date", "variant", "deck", "line", "grade"} for deal in deals)
    assert {deal["grade"] for deal in deals if deal["variant"] != "spider-4"} == {"easy", "medium", "hard"}
    assert daily("--date", "2026-03-11") == deals
    served = Player().start("/play/freecell/today/").look()
    assert served.piles == Player().practise("freecell", deals[5]["deck"]).piles


@pytest.mark.parametrize(("day", "cause"), [("2026-02-30", "not a date"), ("01/02/2027", "year first")])
def test_the_command_refuses_a_bad_date(day, cause):
    with pytest.raises(CommandError, match=cause):
        daily("--date", day)

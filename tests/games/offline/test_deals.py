"""What the server does for deals that are kept on a phone."""

import json
import re
from datetime import timedelta
from importlib import import_module
from itertools import permutations

import pytest
from django.apps import apps
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.deals.shuffle import shuffled
from games.engine import VARIANTS
from games.models import Game, ShelfDeal
from leaderboards.models import Result
from leaderboards.results.audit import faults_of
from solitaire_site.cleanup import clear_out
from tests.players import AT_NOON, NOON, TODAY, Player, later, winning_line
from tests.won_deals import WON_DEALS

pytestmark = AT_NOON
DAY = 24 * 3600


def shelve(count, grade="easy", variant="klondike-1"):
    for seed in range(count):
        ShelfDeal.objects.create(variant=variant, grade=grade, deck=shuffled(VARIANTS[variant], f"{grade} {seed}"))


def keep(player, **changes):
    fields = {"variant": "klondike-1", "grade": "easy", "count": 3} | changes
    page = player.post("/me/offline/deals/", htmx=True, **fields)
    return json.loads(page.html or "{}") | {"status": page.status}


def urls(answer):
    return [deal["url"] for deal in answer["deals"]]


def with_known_deal(name=None):
    ShelfDeal.objects.get_or_create(variant="klondike-1", grade="easy", deck=WON_DEALS["klondike-1"]["deck"])
    player = Player(name)
    [player.url] = urls(keep(player, count=1))
    return player


def ms_after_noon(days):
    return int((NOON + timedelta(days=days)).timestamp() * 1000)


@pytest.fixture(autouse=True)
def _a_pool(settings):
    settings.POOL_SIZE = 10


def test_asking_twice_deals_no_more_and_a_begun_deal_is_replaced():
    shelve(9)
    player = Player()
    first = urls(keep(player))
    assert len(first) == 3 and sorted(urls(keep(player))) == sorted(first)
    player.url = first[0]
    player.act("s")
    assert len(urls(keep(player, check_only="on"))) == 2
    assert len(set(urls(keep(player))) - set(first)) == 1
    assert Game.objects.values("deck").distinct().count() == 4


def test_each_phone_has_its_own_and_a_changed_choice_wastes_none():
    shelve(9)
    shelve(3, "hard")
    one, other = Player("Maya"), Player()
    other.sign_in("Maya")
    easy = set(urls(keep(one)))
    assert easy.isdisjoint(urls(keep(other)))
    assert {deal["grade"] for deal in keep(one, grade=" Hard", chosen="on")["deals"]} == {"hard"}
    assert set(urls(keep(one, chosen="on"))) == easy


def test_a_short_shelf_gives_the_nearest_grade_and_then_says_how_many_are_missing():
    shelve(1)
    shelve(1, "medium")
    answer = keep(Player())
    assert (sorted(deal["grade"] for deal in answer["deals"]), answer["missing"]) == (["easy", "medium"], 1)


def test_a_site_that_stocks_no_winnable_deals_gives_random_ones_and_claims_no_more(settings):
    settings.POOL_SIZE = 0
    assert len(urls(keep(Player()))) == 3
    assert set(Game.objects.values_list("proved", "grade")) == {(False, "")}


@pytest.mark.parametrize("fields", [{"count": 11}, {"count": "many"}, {"variant": "chess"}, {"grade": "silly"}])
def test_a_bad_choice_is_refused_with_the_limit(fields):
    answer = keep(Player(), **fields)
    assert (answer["status"], "at most 10" in answer["problem"], Game.objects.count()) == (400, True, 0)


def test_a_player_has_a_limit_and_another_players_tab_gets_nothing(monkeypatch):
    shelve(9)
    monkeypatch.setattr("games.offline.deals.MOST_FOR_A_PLAYER", 2)
    player = Player()
    answer = keep(player)
    assert len(urls(answer)) == 2 and "can keep 2 deals" in answer["problem"]
    assert keep(player, owner="account-99")["status"] == 409


def test_the_page_suggests_klondike_and_the_latest_variant_of_each_game_played():
    player = Player()
    for seconds, variant in enumerate(["spider-4", "spider-2", "klondike-3"]):
        with later(seconds):
            player.new(variant)
            player.act("s")
    player.new("pyramid")
    ticked = [box["value"] for box in player.get("/me/offline/").root.having("name", "variant") if "checked" in box]
    assert ticked == ["klondike-1", "klondike-3", "spider-2"]


def test_only_an_offline_deal_names_its_unseen_cards_and_downloading_starts_no_clock():
    player = with_known_deal()
    assert len(re.findall("data-face=", player.get(player.url, keep="").html)) == 45
    assert Game.objects.get().entries == 0
    assert player.url not in player.get("/").links
    for start in [player.new, player.today, player.practise]:
        start()
        for query in [{}, {"keep": ""}]:
            assert not re.search('data-face=|id="dealt"|data-line', player.get(player.url, **query).html)


def test_restart_and_give_up_go_in_the_queue_once_and_only_for_an_offline_deal():
    player = with_known_deal()
    assert player.act("s", "s", "s", "undo").table["data-line"] == "s s s"
    for _ in range(2):
        page = player.act("restart", "s", "give-up", seq=4)
        assert (page.status, page.seq, page.state, page.moves) == (200, 7, "given-up", 4)
    assert list(faults_of(Game.objects.get())) == []
    player.new()
    assert player.act("give-up").status == 400


@pytest.mark.parametrize(
    ("played_at", "now", "day"),
    [
        (ms_after_noon(2), ms_after_noon(5), 2),
        (ms_after_noon(-400), ms_after_noon(-398), 3),  # the phone's clock is wrong, and it was two days ago
        (ms_after_noon(-1), ms_after_noon(5), 0),
        (ms_after_noon(6), ms_after_noon(5), 5),
        ("yesterday", "", 5),
        (0, 2**53, 0),
    ],
)
def test_a_win_is_dated_between_its_download_and_its_arrival(played_at, now, day):
    player = with_known_deal("Maya")
    with later(5 * DAY):
        fields = {"seq": 0, "actions": " ".join(winning_line()), "played": 200_000, "away": "yes"}
        assert player.press("act", **fields, played_at=played_at, now=now).state == "won"
        player.press("act", **fields, played_at=ms_after_noon(1), now=now)
        assert not player.board().rows
    game = Game.objects.get()
    assert timezone.localdate(game.result.ended_at) == TODAY + timedelta(days=day)
    assert (game.banked_ms, game.result.fair, list(faults_of(game))) == (200_000, False, [])


@pytest.mark.parametrize("ahead", [0.6, -1])
def test_a_clock_that_is_steadily_wrong_does_not_move_the_win_to_another_day(ahead):
    player = with_known_deal()
    clock = {"played_at": ms_after_noon(3 + ahead), "now": ms_after_noon(5 + ahead), "ahead": int(ahead * DAY * 1000)}
    with later(5 * DAY):
        player.press("act", seq=0, actions=" ".join(winning_line()), **clock)
    assert Game.objects.get().played_at == NOON + timedelta(days=3)


def test_no_other_game_takes_its_date_from_the_phone():
    player = Player()
    player.new()
    with later(2 * DAY):
        player.press("act", seq=0, actions=" ".join(winning_line()), played_at=ms_after_noon(1), now=ms_after_noon(2))
    assert Game.objects.get().played_at == NOON + timedelta(days=2)


def send_win(player, played, now, *after):
    """`played` and `now` are days after noon, by the phone's clock."""
    clock = {"played_at": ms_after_noon(played), "now": ms_after_noon(now), "ahead": 0}
    return player.press("act", seq=0, actions=" ".join([*winning_line(), *after]), **clock)


def day_of_the_win():
    return (timezone.localdate(Result.objects.get().ended_at) - TODAY).days


def test_an_action_that_is_refused_after_the_win_leaves_it_on_its_own_day():
    player = with_known_deal()
    with later(3 * DAY):
        assert send_win(player, 1, 3, "s").status == 422
    assert day_of_the_win() == 1


def test_a_win_is_dated_no_more_than_seven_days_back():
    player = with_known_deal()
    with later(20 * DAY):
        send_win(player, 2, 20)
    assert day_of_the_win() == 13


def test_a_date_that_is_still_set_back_when_the_win_arrives_gains_nothing():
    player = with_known_deal()
    with later(6 * DAY):
        send_win(player, 2, 2)
    assert day_of_the_win() == 6


@pytest.mark.parametrize(("waiting", "day"), [(False, 4), (True, 2)])
def test_a_win_is_no_earlier_than_the_last_time_that_its_phone_had_nothing_to_send(waiting, day):
    player = with_known_deal()
    with later(4 * DAY):
        keep(player, count=1, waiting=player.url.split("/")[2] if waiting else "<b>")
    with later(6 * DAY):
        player.get("/")
        send_win(player, 2, 6)
    assert day_of_the_win() == day


@pytest.mark.parametrize(("first_part", "day"), [(2, 2), (5, 5)])
def test_a_win_in_two_requests_is_no_earlier_than_its_first_part_was_played(first_part, day):
    player, line = with_known_deal(), winning_line()
    with later(6 * DAY):
        for seq, part, played in (0, line[:9], first_part), (9, line[9:], 2):
            player.press("act", seq=seq, actions=" ".join(part), played_at=ms_after_noon(played), now=ms_after_noon(6))
    assert day_of_the_win() == day


def test_a_check_in_notes_every_deal_and_lets_go_of_the_database_in_between():
    shelve(10)
    player = Player()
    keep(player, count=10)
    with later(DAY), CaptureQueriesContext(connection) as queries:
        keep(player, count=10, check_only="on")
    assert set(Game.objects.values_list("unfinished_at", "played_at")) == {(NOON + timedelta(days=1),) * 2}
    depth, written, most = 0, 0, 0
    for sql in (query["sql"] for query in queries):  # in a test, each transaction is a savepoint
        depth += sql.startswith("SAVEPOINT") - sql.startswith("RELEASE")
        written = written + sql.startswith('UPDATE "games_game"') if depth else 0
        most = max(most, written)
    assert 0 < most < 10


def test_a_deal_with_moves_waiting_is_not_given_to_another_phone():
    player, other = with_known_deal("Maya"), Player()
    keep(player, variant="freecell", chosen="on", waiting=player.url.split("/")[2])
    other.sign_in("Maya")
    assert urls(keep(other)) == []


@pytest.mark.parametrize("name", [None, "Maya"])
def test_the_win_of_a_phone_that_was_silent_for_months_is_kept(name):
    player = with_known_deal(name)
    with later(360 * DAY):
        clear_out()
        assert send_win(player, 358, 360).state == "won"
    assert day_of_the_win() == 358


def test_a_guest_with_kept_deals_goes_once_no_session_can_reach_them():
    with_known_deal(), with_known_deal("Maya")
    with later(366 * DAY):
        clear_out()
    assert list(Game.objects.values_list("player__username", flat=True)) == ["Maya"]


def test_a_lost_phones_deals_leave_room_for_another(monkeypatch):
    shelve(9)
    monkeypatch.setattr("games.offline.deals.MOST_FOR_A_PLAYER", 3)
    lost, new = Player("Maya"), Player()
    keep(lost), new.sign_in("Maya")
    assert urls(keep(new)) == []
    with later(91 * DAY):
        assert len(urls(keep(new))) == 3


@pytest.mark.parametrize("order", list(permutations(["account", "guest", "join"])), ids="-".join)
def test_a_deck_that_a_guest_and_their_account_both_keep_counts_once(order):
    phones = {"account": with_known_deal("Maya"), "guest": with_known_deal()}
    urls_of = {name: phone.url for name, phone in phones.items()}
    for step in order:
        if step == "join":
            phones["guest"].sign_in("Maya")
        else:
            phones[step].url = urls_of[step]
            assert phones[step].act("s", "restart", seq=0).status == 200
            assert phones[step].act(*winning_line(), seq=2).state == "won"
    counted = "account" if order[-1] == "join" else next(step for step in order if step != "join")
    assert Result.objects.get().game.get_absolute_url() == urls_of[counted]
    assert [phones["account"].records().figures[name] for name in ("Played", "Won")] == ["1", "1"]
    assert [list(faults_of(game)) for game in Game.objects.all()] == [[], []]


@pytest.mark.parametrize(("moves", "kinds"), [(0, ["practice", "offline"]), (1, ["new", "practice"])])
def test_a_guests_kept_deck_gives_way_only_to_a_new_deal_that_was_played(moves, kinds):
    guest, account = with_known_deal(), Player("Maya")
    account.start("/play/klondike-1/new/", grade="easy").look()
    if moves:
        account.act("s")
    games = [player.url.split("/")[2] for player in (account, guest)]
    send_win(guest, 0, 0)
    guest.sign_in("Maya")
    assert [Game.objects.get(pk=game).kind for game in games] == kinds


def test_the_migration_makes_practice_of_a_deck_that_an_earlier_joining_brought_twice():
    played, joined, other = with_known_deal("Maya"), with_known_deal(), with_known_deal("Hari")
    played.act("s")
    games = [Game.objects.filter(pk=player.url.split("/")[2]) for player in (played, joined, other)]
    games[1].update(player=games[0].get().player)
    import_module("games.migrations.0011_kept_deals_count_once").make_second_copies_practice(apps, None)
    assert [game.get().kind for game in games] == ["offline", "practice", "offline"]


def test_the_news_tells_only_of_the_players_own_games():
    player = with_known_deal()
    player.act("s", "give-up")
    game = Game.objects.get().pk
    assert "Not won · 1 move" in player.get("/me/offline/news/", arrived=[game, "<b>"]).text
    assert Player().get("/me/offline/news/", arrived=game, refused=game).text == ""

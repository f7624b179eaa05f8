"""Django's admin, and the audit."""

import json

import pytest
from django.contrib.auth.models import Permission
from django.core.management import CommandError, call_command
from django.db.models import F

from accounts.models import User
from games.models import Entry, Game
from leaderboards.models import Place, Result, Tally
from tests.players import AT_NOON, PASSWORD, Player, later, winner

pytestmark = AT_NOON


@pytest.fixture
def staff():
    user = User.objects.create_user("staff", PASSWORD, is_staff=True)
    user.user_permissions.set(Permission.objects.filter(codename__in=["change_user", "change_result"]))
    player = Player()
    player.sign_in("staff")
    return player


def do(staff, action, row):
    page = f"/admin/{row._meta.app_label}/{row._meta.model_name}/"
    assert staff.get(page).status == staff.get(f"{page}{row.pk}/change/").status == 200
    assert staff.post(page, action=action, _selected_action=row.pk).status == 302


def test_a_held_result_is_released_and_then_voided(staff):
    player = winner("quick", 1)
    do(staff, "release", Result.objects.get())
    assert player.board().rows == [(1, "quick", 1000)]
    assert player.records().figures["Best time"] == "0:01.0"
    call_command("audit")
    do(staff, "void", Result.objects.get())
    assert (player.board().rows, player.records().figures["Best time"]) == ([], "–")
    assert "Staff have taken this result off" in player.look().text
    call_command("audit")


def test_a_suspended_account_is_signed_out_and_off_the_boards_until_reinstated(staff):
    player, account = winner("quick"), User.objects.get(username="quick")
    do(staff, "suspend", account)
    assert (player.look().status, player.board().rows) == (404, [])
    assert Player().sign_in("quick").status == 200
    do(staff, "reinstate", account)
    assert player.board().rows == [(1, "quick", 60_000)]


@pytest.mark.parametrize(
    ("name", "shown"), [(" राम ", "राम"), ("STAFF", "rude"), ("<b>", "rude"), ("", "rude"), ("ﷺﷺﷺ", "rude")]
)
def test_an_account_is_renamed_to_a_name_that_is_free_and_allowed(staff, name, shown):
    player = winner("rude")
    account = User.objects.get(username="rude")
    staff.post(f"/admin/accounts/user/{account.pk}/change/", username=name, is_active="on", is_staff="on")
    assert player.board().rows == [(1, shown, 60_000)]
    assert player.get("/admin/").status == 302


def test_an_action_says_what_it_did_and_the_queue_holds_only_what_waits(staff):
    winner("first", 1), winner("second", 1, "freecell")
    do(staff, "void", Result.objects.get(player__username="first"))
    queue = staff.get("/admin/leaderboards/result/", held__exact=1).text
    assert ("Voided 1 result." in queue, "first" in queue, "second" in queue) == (True, False, True)
    do(staff, "suspend", User.objects.get(username="first"))
    assert "Suspended, and off the boards: first." in staff.get("/admin/accounts/user/").text


@pytest.mark.parametrize("query", ["leaderboards/result/?ruling__exact=%00", "accounts/user/?q=%00"])
def test_a_null_character_in_a_filter_is_refused(staff, query):
    assert staff.poll(f"/admin/{query}").status == 400


@pytest.mark.parametrize("board", ["", "klondike-1/", "klondike-1/week/", "klondike-1/all-time/"])
def test_an_open_board_hears_of_a_rename(staff, board):
    player = winner("rude")
    (live,) = player.get(f"/leaderboard/{board}").root.having("hx-get")
    assert player.poll(live["hx-get"]).status == 204
    staff.post(f"/admin/accounts/user/{User.objects.get(username='rude').pk}/change/", username="राम", is_active="on")
    assert player.poll(live["hx-get"]).rows == [(1, "राम", 60_000)]


@pytest.mark.parametrize("from_list", [False, True])
def test_a_superuser_deletes_a_player_who_has_results(staff, from_list):
    winner("quick", 60), winner("slow", 90)
    pk = User.objects.get(username="quick").pk
    page = "/admin/accounts/user/" if from_list else f"/admin/accounts/user/{pk}/delete/"
    fields = {"action": "delete_selected", "_selected_action": pk} if from_list else {}
    staff.post(page, post="yes", **fields)
    assert len(staff.board().rows) == 2
    User.objects.filter(username="staff").update(is_superuser=True)
    assert "quick, with all their games (1)" in staff.post(page, **fields).text
    assert staff.post(page, post="yes", **fields).status == 302
    assert staff.board().rows == [(1, "slow", 90_000)]
    call_command("audit")


def test_a_place_is_counted_once_when_saved_again_or_loaded(tmp_path):
    winner("quick")
    for place in Place.objects.all():
        place.save()
    call_command("audit")
    call_command("dumpdata", "leaderboards.Tally", "leaderboards.Place", output=tmp_path / "boards.json")
    Place.objects.all().delete()
    call_command("loaddata", tmp_path / "boards.json", verbosity=0)
    assert list(Tally.objects.values_list("size", flat=True)) == [1] * 5  # a day, and a week and all time both ways


def test_the_audit_passes_honest_games_of_every_kind(capsys):
    winner("quick"), winner(None, 1)
    player = Player()
    player.new()
    for seconds, control in enumerate(["pause", "resume", "hint", "restart"], 1):
        with later(seconds * 1.0007):
            player.press(control)
    player.win()
    player.today("accordion")
    player.act(*["s"] * 39, "undo", "s")
    player.press("give-up")
    player.practise("spider-4")
    player.sign_in("quick")
    call_command("audit")
    assert capsys.readouterr().out == "Games audited: 5. No faults.\n"


@pytest.mark.parametrize(
    ("tamper", "fault"),
    [
        (lambda: Result.objects.update(ms=5), "the result's ms is 5, not 60000"),
        (lambda: Game.objects.update(banked_ms=50_000), "the game's banked_ms is 50000, not 60000"),
        (lambda: Game.objects.update(moves=F("moves") - 1), "the game's moves"),
        (lambda: Entry.objects.filter(number=2).update(action="t1-t1"), "cannot be replayed"),
        (lambda: Entry.objects.filter(number=1).update(action="hint"), "the game's hinted is False"),
        (lambda: Entry.objects.filter(number__gt=50).delete(), "the game's status is won, not playing"),
        (lambda: Result.objects.all().delete(), "its result is missing"),
        (lambda: Place.objects.update(ms=59_999), "the place's ms"),
        (lambda: Place.objects.all().delete(), "missing from its day's board"),
        (lambda: Game.objects.update(deck="AS"), "These cards are missing"),
        (lambda: Tally.objects.update(size=2), "its tallies do not match"),
    ],
)
def test_the_audit_reports_what_does_not_follow_from_the_log(capsys, tamper, fault):
    winner("quick")
    tamper()
    with pytest.raises(CommandError):
        call_command("audit")
    assert fault in capsys.readouterr().out


def test_releasing_says_why_it_changes_nothing(staff):
    hinted = Player("hinted")
    hinted.today(), hinted.press("hint"), hinted.win(), winner("fair", variant="freecell")
    said = []
    for result in Result.objects.order_by("pk"):
        do(staff, "release", result)
        said.append(staff.get("/admin/").root.having("class", "messagelist")[0].text)
    assert said == [
        "1 result had hints, which no ruling puts onto boards or records.",
        "1 result needed no release, being neither held nor void.",
    ]
    assert not Result.objects.exclude(ruling="").exists()


def test_the_export_tells_a_void_result_from_a_held_one(staff):
    def exported():
        (result,) = json.loads(player.post("/accounts/export/").html)["results"]
        return result["held"], result["ruling"], result["won"]

    player = winner("quick", 1)
    assert exported() == (True, "", True)
    do(staff, "void", Result.objects.get())
    assert exported() == (False, "void", True)


def test_a_player_suspended_in_mid_game_is_told_so(staff):
    player = Player("rude")
    player.today()
    do(staff, "suspend", User.objects.get(username="rude"))
    assert player.act("s").status == 404
    assert "Staff have suspended this account" in player.look().text
    assert "Nothing here" in Player().get(player.url).text


def test_staff_have_no_page_of_addresses_that_no_mail_goes_to():
    User.objects.create_superuser("owner", PASSWORD)
    owner = Player()
    owner.sign_in("owner")
    assert "mail" not in owner.get("/admin/").text and owner.get("/admin/account/emailaddress/").status == 404


def test_a_replay_that_waits_for_my_own_attempt_links_to_it():
    winner("first")
    player = Player()
    player.today()
    with later(24 * 3600):
        page = player.get(f"/result/{Result.objects.get().key}/replay/")
    assert (page.status, player.url in page.links) == (403, True)

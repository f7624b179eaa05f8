"""Reports from a board, and staff's answers."""

import pytest
from django.contrib.admin.models import LogEntry

from accounts.models import DoubtedName, User
from tests.forms import forms_on
from tests.players import AT_NOON, PASSWORD, Player, staff_member, winner

pytestmark = AT_NOON
QUEUE = "/admin/names/"


def report(player, name):
    assert player.post("/accounts/report/", name=name).status == 302
    return player.get("/").text


def waiting(staff):
    return [form.tags("p")[0].text for form in staff.get(QUEUE).root.having("class", "doubted")]


def answer(staff, name, answer):
    doubt = DoubtedName.objects.get(account__username=name)
    return staff.post(QUEUE, name=doubt.pk, answer=answer)


def test_a_board_leads_to_a_report_of_one_of_its_names_and_back():
    winner("Rude", 50)
    player = winner("Sita")
    (link,) = player.board(by="moves").root.having("id", "report")
    page = player.poll(url := f"/leaderboard/klondike-1/{link['href']}")
    assert [option.text for option in page.root.tags("option")] == ["", "Rude"]
    (form,) = forms_on(page, url)
    assert form.filled(name="Rude").send(player.client).response.url == "/leaderboard/klondike-1/?by=moves&page=1"
    assert waiting(staff_member()) == ["Rude 1 report"]


def test_reports_hide_nobody_and_count_once_for_each_player():
    winner("Rude")
    for number in range(12):
        report(player := Player(f"Player {number}"), "rude"), report(player, "Rude")
    assert Player().board().rows[0][1] == "Rude"
    assert waiting(staff_member()) == ["Rude 12 reports"]


def test_a_guest_cannot_report_nor_a_player_themselves_or_too_often():
    player = winner("Sita")
    assert not Player().board().root.having("id", "report")
    assert Player().post("/accounts/report/", name="Sita").response.url.startswith("/accounts/login/")
    for name in ["Sita", "nobody", "\0", ""]:
        assert "No other player has that name" in report(player, name)
    assert not DoubtedName.objects.exists()
    assert [player.post("/accounts/report/", name="x").status for _ in range(7)] == [302] * 6 + [429]


def test_a_kept_name_does_not_come_back():
    winner("Rude")
    report(Player("Sita"), "Rude")
    answer(staff := staff_member(), "Rude", "keep")
    assert "let it stand" in report(Player("Gita"), "Rude")
    assert waiting(staff) == []


def test_an_older_name_signs_in_and_waits_until_it_is_renamed_once():
    User.objects.create_user("MujiAdmin", PASSWORD)
    player, staff = Player(), staff_member("admin")
    assert player.sign_in("MujiAdmin").status == 302
    player.today(), player.win()
    assert waiting(staff) == ["MujiAdmin would be refused: obscene"]
    doubt = DoubtedName.objects.get().pk
    staff.post(QUEUE, name=doubt, answer="rename")
    ((_, name, _),) = Player().board().rows
    staff.post(QUEUE, name=doubt, answer="suspend")
    assert "answered already" in staff.get(QUEUE).text
    assert (Player().board().rows[0][1], name[:7], waiting(staff)) == (name, "Player ", [])
    assert (again := Player()).sign_in("MujiAdmin").status == 302
    assert name in again.get("/").text


def test_suspending_takes_a_name_off_the_board():
    winner("Rude")
    report(Player("Sita"), "Rude")
    answer(staff := staff_member(), "Rude", "suspend")
    assert (Player().board().rows, waiting(staff)) == ([], [])


def test_a_word_that_the_operator_adds_brings_its_accounts(settings):
    Player("Casino King")
    assert waiting(staff := staff_member()) == []
    settings.REFUSED_WORDS = ["casino"]
    assert waiting(staff) == ["Casino King would be refused: obscene"]


def test_a_name_that_may_be_innocent_is_taken_and_waits_however_many_accounts_come_before_it(monkeypatch):
    monkeypatch.setattr("accounts.moderation.doubts.SCREENED_AT_ONCE", 1)
    Player("Sita"), Player("Pasang Puti Sherpa")
    assert waiting(staff_member()) == ["Pasang Puti Sherpa doubtful: obscene"]


def test_new_rules_screen_every_account_again(monkeypatch):
    Player("Sita"), Player("Dick Smith")
    assert len(waiting(staff := staff_member())) == 1
    monkeypatch.setattr("accounts.moderation.screening.doubt_about", {"Sita": "posing"}.get)
    monkeypatch.setattr("accounts.moderation.screening.VERSION", 0)
    assert waiting(staff) == ["Sita doubtful: posing"]


def test_many_older_accounts_are_screened_a_page_at_a_time(monkeypatch):
    monkeypatch.setattr("accounts.moderation.doubts.SCREENED_AT_ONCE", 2)
    for name in ["Admin 1", "Sita", "Admin 2"]:
        User.objects.create_user(name)
    staff = staff_member()
    assert "still to be screened" in staff.get(QUEUE).text
    assert len(waiting(staff)) == 2


def test_only_staff_who_may_change_accounts_have_the_queue():
    assert Player("Sita").get(QUEUE).status == 302
    assert staff_member(is_superuser=False).get(QUEUE).status == 403


@pytest.mark.parametrize("sent", ["", "x", "9" * 30])
def test_an_answer_that_names_nothing_does_nothing(sent):
    assert staff_member().post(QUEUE, name=sent, answer="suspend").status == 302


def test_a_deleted_account_leaves_no_name_behind():
    rude = winner("Rude")
    report(Player("Sita"), "Rude")
    answer(staff_member(), "Rude", "keep")
    rude.post("/accounts/delete/", password=PASSWORD)
    assert not DoubtedName.objects.exists()
    assert "Rude" not in str(list(LogEntry.objects.values()))

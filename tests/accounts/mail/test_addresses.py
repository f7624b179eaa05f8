"""An address is one account's, however it is spelled, and only once it has been confirmed."""

import json

import pytest

from accounts.models import User
from tests.accounts.guests.test_at_once import at_once
from tests.forms import form_at, forms_on
from tests.players import AT_NOON, PASSWORD, Player, later, link_in, with_address
from tests.test_nepali import assert_all_nepali, in_nepali

pytestmark = AT_NOON
TAKEN = "Another account has that email address."
ADDRESS = "sita@example.com"
SPELLINGS = ["sita@नेपाल.example", " SITA@नेपाल.EXAMPLE ", '"sita"@नेपाल.example', "sita@xn--l2bey1c2b.example"]


def change(player, address):
    return player.post("/accounts/email/", email=address, password=PASSWORD)


def ask(address):
    return Player().post("/accounts/password/reset/", email=address)


def signs_in(address):
    return Player().sign_in(address).status == 302


def test_an_address_signs_in_and_gets_resets_only_once_it_is_confirmed(mailoutbox):
    (player := Player()).sign_up("Sita", email=ADDRESS)
    page = player.get("/accounts/")
    assert f"{ADDRESS} (not confirmed)" in page.text and page.root.having("data-recovery-code")
    assert json.loads(player.post("/accounts/export/").html)["unconfirmed_email"] == ADDRESS
    ask(ADDRESS)
    (mail,) = mailoutbox
    form = form_at(player.client, link_in(mail))
    assert not signs_in(ADDRESS)
    assert "address is confirmed" in player.get(form.send(player.client).response.url).text
    ask(ADDRESS)
    assert signs_in(ADDRESS) and "/password/reset/" in link_in(mailoutbox[1])
    assert "has been used" in player.post(link_in(mail)).text


def test_a_stranger_who_gets_the_mail_by_a_typo_cannot_confirm(mailoutbox):
    Player().sign_up("Sita", email=ADDRESS)
    link = link_in(mailoutbox[0])
    assert "First sign in" in Player().post(link).text
    assert "for another account" in Player("Stranger").post(link).text
    assert not signs_in(ADDRESS)


def test_in_another_browser_the_link_leads_through_signing_in_and_back(mailoutbox):
    Player().sign_up("Sita", email=ADDRESS)
    browser, link = Player(), link_in(mailoutbox[0])
    (sign_in,) = browser.get(link).root.having("class", "button primary")
    back = form_at(browser.client, sign_in["href"]).filled(login="Sita", password=PASSWORD).send(browser.client)
    browser.post(back.response.url)
    assert signs_in(ADDRESS)


def test_claiming_an_address_does_not_keep_it_from_its_owner():
    Player().sign_up("Claimer", email=ADDRESS)
    with_address("Sita", ADDRESS)
    assert [each.username for each in User.objects.with_email(ADDRESS)] == ["Sita"]


def test_signing_up_and_changing_say_the_same_whether_or_not_an_account_has_the_address(mailoutbox):
    with_address("Sita", ADDRESS)

    def seen(name, address):
        pages = [(player := Player()).sign_up(name, email=address)]
        player.post("/accounts/recovery-code/saved/", mark=player.get("/").root.having("name", "mark")[0]["value"])
        pages += [player.get("/accounts/"), change(player, ""), change(player, address), player.get("/accounts/email/")]
        return [(page.status, page.text.replace(name, "").replace(address, "")) for page in pages]

    assert seen("Ram", ADDRESS) == seen("Hari", "free@example.com")
    assert [mail.to[0] for mail in mailoutbox] == [ADDRESS] * 2 + ["free@example.com"] * 2


def test_the_old_address_works_until_the_new_is_confirmed_and_a_replaced_link_never_does(mailoutbox):
    player = with_address("Sita", ADDRESS)
    change(player, "typo@example.com"), change(player, "new@example.com")
    assert "too old" in player.post(link_in(mailoutbox[0])).text
    assert (signs_in(ADDRESS), signs_in("new@example.com")) == (True, False)
    player.confirm_address()
    assert (signs_in(ADDRESS), signs_in("new@example.com")) == (False, True)
    with_address("Gita", ADDRESS)
    assert signs_in(ADDRESS)


def test_giving_the_present_address_again_calls_a_change_off(mailoutbox):
    player = with_address("Sita", ADDRESS)
    change(player, "new@example.com"), change(player, ADDRESS.upper())
    assert (player.confirm_address().status, signs_in(ADDRESS), mailoutbox) == (200, True, [])


def test_a_link_lasts_three_days_and_another_can_be_asked_for(mailoutbox):
    (player := Player()).sign_up("Sita", email=ADDRESS)
    with later(3 * 24 * 3600 + 1):
        assert "too old" in player.confirm_address().text
        forms = {form.action: form for form in forms_on(player.get("/accounts/email/"), "/accounts/email/")}
        forms["/accounts/email/again/"].send(player.client)
        player.confirm_address()
        assert signs_in(ADDRESS)


def test_a_mailbox_gets_five_confirmations_a_day_from_all_accounts_and_their_links_go_on_working(mailoutbox):
    (player := Player()).sign_up("Sita", email=ADDRESS)
    for number, address in enumerate(["s.ita@example.com", "SITA+1@example.com", '"sita"@example.com'] * 3):
        assert Player().sign_up(f"Flood {number}", email=address).status == 302
    assert [player.post("/accounts/email/again/").status for _ in range(11)] == [302] * 10 + [429]
    assert len(mailoutbox) == 5
    player.post(link_in(mailoutbox[0]))
    assert signs_in(ADDRESS)


def test_an_address_gets_twenty_resets_a_day(mailoutbox):
    with_address("Sita", ADDRESS)
    for minutes in [*range(25), 25 * 60]:
        with later(60 * minutes):
            assert ask(ADDRESS).status == 302
    assert len(mailoutbox) == 21


def test_every_spelling_is_taken_and_gets_the_link_and_counts_towards_one_limit(mailoutbox):
    with_address("sita", SPELLINGS[0])
    ram = Player("ram")
    for spelling in SPELLINGS:
        change(ram, spelling)
        assert TAKEN in ram.get(ram.confirm_address().response.url).text
    assert [ask(spelling).status for spelling in SPELLINGS * 2] == [302] * 5 + [429] * 3
    assert [mail.to for mail in mailoutbox] == [SPELLINGS[:1]] * 5


def test_the_pages_and_the_mail_are_in_nepali(mailoutbox):
    player = in_nepali(Player())
    player.sign_up("सीता", email=ADDRESS)
    (mail,) = mailoutbox
    link = link_in(mail)
    assert not any(char.isascii() and char.isalpha() for char in mail.subject + mail.body.partition("http")[0])
    pages = [player.get(path) for path in ("/accounts/", "/accounts/email/", link)] + [in_nepali(Player()).get(link)]
    pages += [player.get(player.post(link).response.url), player.get(link)]
    for page in pages:
        page.html = page.html.replace(ADDRESS, "")
        assert_all_nepali(page)


@pytest.mark.parametrize(
    "address", ["İ" * 240 + "@example.com", "İ@example.com", "a@" + "İ" * 60 + ".com", "a" * 250 + "@example.com"]
)
def test_an_address_that_cannot_be_stored_or_sent_to_is_refused(address):
    for page in (ask(address), change(Player("ram"), address), Player().sign_up("sita", email=address)):
        assert page.status == 200
        assert "Enter a valid email address." in page.text or "at most 254" in page.text
    assert not User.objects.exclude(email="").exists()


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("second", [SPELLINGS[0], SPELLINGS[3]])
def test_of_two_who_confirm_an_address_at_once_one_is_told_that_it_is_taken(second, mailoutbox):
    sita, ram = Player("sita"), Player("ram")
    change(sita, SPELLINGS[0]), change(ram, second)
    links = [link_in(mail) for mail in mailoutbox]
    statuses = at_once(lambda: sita.post(links[0]), lambda: ram.post(links[1]), meeting_after=['"email_key" ='])
    assert statuses == [302, 302]
    assert sorted(TAKEN in player.get("/accounts/").text for player in (sita, ram)) == [False, True]
    assert User.objects.with_email(second).count() == 1

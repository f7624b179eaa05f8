import pytest
from allauth.socialaccount.models import SocialAccount
from django.contrib.sessions.models import Session

from accounts.mail.links import reset_path
from accounts.models import User
from accounts.sign_in.google import DISCOVERY_SECONDS
from solitaire_site.settings import environment
from tests.openid_provider import Provider
from tests.players import AT_NOON, PASSWORD, Player, later, winner, with_address
from tests.test_nepali import assert_all_nepali, in_nepali

pytestmark = AT_NOON
SITA = {"sub": "1001", "email": "sita@example.com", "email_verified": True, "name": "Sita Devi", "picture": "me.png"}
NAME = "/accounts/google/name/"


@pytest.fixture
def google(settings, monkeypatch):
    with Provider() as provider:
        for name, value in provider.environment.items():
            monkeypatch.setenv(name, value)
        settings.GOOGLE_SERVER = provider.url
        settings.SOCIALACCOUNT_PROVIDERS = {"openid_connect": {"APPS": [environment.google()]}}
        provider.person = SITA
        yield provider


def go(google, player, path="/accounts/google/login/", **fields):
    """To Google and back. Gives where the site then sends the player."""
    return player.poll(google.way_back(player.post(path, **fields).response.url)).response.url


def joined(google, name="Sita"):
    player = Player()
    assert go(google, player) == NAME
    assert player.post(NAME, username=name).status == 302
    return player


def name_of(player):
    page = player.get("/accounts/")
    return page.root.tags("h1")[0].text if page.status == 200 else None


def test_it_is_offered_only_when_it_is_set_up():
    assert "Google" not in Player().get("/accounts/login/").text + Player().get("/privacy/").text
    assert Player().post("/accounts/google/login/").status == 404


def test_a_guest_chooses_a_name_and_keeps_their_games(google):
    guest = winner(None)
    assert google.url in guest.get("/accounts/login/").response["Content-Security-Policy"]
    assert go(google, guest, next="/me/") == NAME
    assert "Devi" not in str([each.get_decoded() for each in Session.objects.all()])
    assert "taken for staff" in guest.post(NAME, username="Admin").text
    assert guest.post(NAME, username="सीता").response.url == "/me/"
    assert guest.board().rows[0][1] == "सीता"
    assert list(SocialAccount.objects.values_list("uid", "extra_data", "user__email")) == [("1001", {}, SITA["email"])]
    other = winner(None, variant="freecell")
    assert go(google, other) == "/"
    assert other.board("freecell").rows[0][1] == "सीता"


@pytest.mark.parametrize("verified", [True, False])
def test_an_address_alone_opens_nobodys_account(google, verified):
    with_address("Gita", SITA["email"])
    google.person = SITA | {"email_verified": verified}
    player = Player()
    assert go(google, player) == NAME
    assert name_of(player) is None
    assert ("already has your email" in player.get(NAME).text) == verified
    player.post(NAME, username="Other", email=SITA["email"])
    assert player.get("/").root.having("data-recovery-code")
    assert dict(User.objects.values_list("username", "email")) == {"Gita": SITA["email"], "Other": ""}
    assert name_of(player) == "Other"


def test_an_account_is_linked_and_unlinked_only_with_its_password(google):
    owner = Player("Gita")
    assert "not your password" in owner.post("/accounts/google/", password="wrong").text
    assert go(google, owner, "/accounts/google/", password=PASSWORD) == "/accounts/"
    go(google, phone := Player())
    assert name_of(phone) == "Gita"
    go(google, second := Player("Second"), "/accounts/google/", password=PASSWORD)
    assert "already signs in to another account" in second.get("/accounts/").text
    owner.post("/accounts/google/", password=PASSWORD, unlink="on")
    assert go(google, Player()) == NAME


@pytest.mark.parametrize("way", ["code", "link"])
def test_getting_an_account_back_shuts_out_whoever_linked_google_to_it(google, way):
    thief, owner = Player(), Player()
    thief.sign_up("Gita")
    code = thief.get("/").root.having("data-recovery-code")[0].text
    go(google, thief, "/accounts/google/", password=PASSWORD)
    if way == "code":
        owner.post("/accounts/password/recover/", login="Gita", code=code, password1="nine-black-jacks")
    else:
        owner.post(owner.get(reset_path(User.objects.get())).response.url, password1="nine-black-jacks")
    assert "Google no longer signs you in" in owner.get("/").text
    assert go(google, Player()) == NAME


def test_a_borrowed_phone_cannot_link_an_account(google):
    go(google, Player("Gita"), process="connect")
    assert not SocialAccount.objects.exists()


def test_an_account_with_no_password_shows_that_it_is_theirs_by_signing_in_again(google):
    player = joined(google)
    with later(600):
        for path in ["delete", "email", "recovery-code", "password/set"]:
            page = player.post(f"/accounts/{path}/", email="thief@example.com", password1=PASSWORD)
            assert (page.status, "First continue with Google" in page.text) == (200, True)
        assert go(google, player, next="/accounts/delete/") == "/accounts/delete/"
        assert player.post("/accounts/delete/").status == 302
    assert not User.objects.exists() and not SocialAccount.objects.exists()


def test_such_an_account_can_choose_a_password_and_is_told_what_else_opens_it(google):
    player = joined(google)
    assert player.post(player.get("/accounts/password/change/").response.url, password1=PASSWORD).status == 302
    said = player.get("/accounts/").text
    assert "Google still signs in" in said and f"mailed to {SITA['email']}" in said and "not confirmed" not in said
    assert (name_of(player), Player().sign_in(SITA["email"]).status) == ("Sita", 302)


def test_an_address_that_was_only_claimed_goes_to_whom_google_vouches_for(google):
    Player().sign_up("Claimer", email=SITA["email"])
    joined(google)
    assert dict(User.objects.values_list("username", "email")) == {"Claimer": "", "Sita": SITA["email"]}


@pytest.mark.parametrize("way", ["unlink", "code", "link", "another Google"])
def test_the_owner_gets_back_in_whatever_a_borrower_of_the_phone_did(google, way):
    borrower, theirs = joined(google), "nine-black-jacks"
    borrower.post("/accounts/password/set/", password1=PASSWORD)
    borrower.post("/accounts/email/", email="", password=PASSWORD)
    code = borrower.get("/").root.having("data-recovery-code")[0].text
    if way == "unlink":
        borrower.post("/accounts/google/", password=PASSWORD, unlink="on")
    elif way == "code":
        borrower.post("/accounts/password/recover/", login="Sita", code=code, password1=PASSWORD)
    elif way == "link":
        borrower.post(borrower.get(reset_path(User.objects.get())).response.url, password1=PASSWORD)
    else:
        assert borrower.post("/accounts/google/", password=PASSWORD).status == 200
    (elsewhere := Player()).sign_in("Sita")
    assert "First continue with Google" in elsewhere.post("/accounts/password/set/", password1=theirs).text

    go(google, owner := Player())
    assert "/accounts/password/set/" in owner.get("/accounts/password/change/").links
    assert owner.post("/accounts/password/set/", password1="four-red-kings").status == 302
    assert (name_of(owner), name_of(elsewhere), Player().sign_in("Sita").status) == ("Sita", None, 200)
    assert Player().post("/accounts/password/recover/", login="Sita", code=code, password1=theirs).status == 200


def test_google_that_was_added_to_an_account_does_not_stand_for_its_password(google):
    go(google, Player("Gita"), "/accounts/google/", password=PASSWORD)
    go(google, borrower := Player())
    borrower.post("/accounts/password/set/", password1="nine-black-jacks")
    assert Player().sign_in("Gita").status == 302


def test_a_suspended_account_stays_out(google):
    joined(google)
    User.objects.update(is_active=False)
    assert go(google, player := Player()) == "/accounts/inactive/"
    assert name_of(player) is None


def test_each_failure_leads_back_with_a_guests_games_whole(google):
    joined(google)
    guest = winner(None)

    def fails(url):
        page = guest.poll(url)
        return page.response.url.startswith("/accounts/login/") and "did not sign you in" in guest.get("/").text

    def back(player):
        return google.way_back(player.post("/accounts/google/login/").response.url)

    assert fails(back(Player()))  # begun in another browser
    assert fails(back(guest).replace("code=", "code=0"))
    google.audience = "another-site"
    assert fails(back(guest))
    google.person = {}
    assert go(google, guest, next="/me/") == "/accounts/login/?next=/me/"
    google.person = SITA
    way_back = back(guest)
    google.__exit__()
    assert fails(way_back)
    with later(DISCOVERY_SECONDS + 1):
        assert guest.post("/accounts/google/login/").response.url == "/accounts/login/"
    assert (name_of(guest), guest.look().state) == (None, "won")


def test_its_list_of_addresses_is_fetched_once_an_hour(google):
    def fetches():
        return google.asked.count("/.well-known/openid-configuration")

    joined(google)
    assert (go(google, Player()), fetches()) == ("/", 1)
    with later(3601):
        assert (go(google, Player()), fetches()) == ("/", 2)


ANDROID = "Mozilla/5.0 (Linux; Android 13; SM-A045F{}) AppleWebKit/537.36 Chrome/120.0.0.0 Mobile Safari/537.36{}"
IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 17_1 like Mac OS X) AppleWebKit/605.1.15 Mobile/15E148 {}"


@pytest.mark.parametrize(
    ("browser", "in_app"),
    [
        (ANDROID.format("; wv", " [FB_IAB/Orca-Android;FBAV/440.0;]"), True),
        (ANDROID.format("; wv", ""), True),
        (IPHONE.format("[FBAN/MessengerForiOS;FBAV/440.0]"), True),
        (IPHONE.format("Instagram 312.0"), True),
        (ANDROID.format("", ""), False),
        (IPHONE.format("Version/17.1 Safari/604.1"), False),
    ],
)
def test_inside_another_app_it_says_what_to_do_in_place_of_the_button(google, browser, in_app):
    visitor, account = Player(), Player("Ram")
    for player, path in (visitor, "/accounts/login/"), (visitor, "/accounts/signup/"), (account, "/accounts/google/"):
        page = player.client.get(path, headers={"User-Agent": browser}).text
        assert ("Open in browser" in page, ">Continue with Google</button>" in page) == (in_app, not in_app)


def test_its_pages_are_in_nepali(google):
    with_address("गीता", SITA["email"])
    go(google, player := in_nepali(Player()))
    pages = [player.get("/accounts/login/"), player.get(NAME), player.post(NAME, username="गीता")]
    player.post(NAME, username="सीता")
    with later(600):
        pages += map(player.get, ["/accounts/", "/accounts/google/", "/accounts/password/set/", "/privacy/"])
    for page in pages:
        assert page.status == 200
        assert_all_nepali(page)

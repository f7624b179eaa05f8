"""Password links, sent through a real SMTP server."""

import re
from urllib.parse import urlsplit

import pytest
from django.contrib.sessions.models import Session
from django.core import serializers
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from accounts.mail.outbox import send_due
from accounts.models import ResetMail, SentForm, User
from tests.mail_server import MailServer
from tests.players import AT_NOON, PASSWORD, Player, later
from tests.servers import free_port

pytestmark = AT_NOON
ADDRESS, NEW = "sita@example.com", "nine-black-jacks"


@pytest.fixture(autouse=True)
def sita():
    return User.objects.create_user("सीता", PASSWORD, email=ADDRESS)


@pytest.fixture
def server(settings):
    with MailServer() as server:
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", server.port
        yield server


def ask(address=ADDRESS):
    return Player().post("/accounts/password/reset/", email=address)


def test_the_page_does_the_same_for_any_address_and_never_calls_the_mail_server(server):
    server.mode = "hang"
    seen = []
    for address in (ADDRESS, "nobody@example.com"):
        with CaptureQueriesContext(connection) as queries:
            page = ask(address)
        seen.append((page.status, page.response.url, sorted(page.response.cookies), len(queries)))
    assert (seen[0], seen[0][0], server.tries) == (seen[1], 302, 0)
    server.mode = "accept"
    send_due()
    assert ([mail["To"] for mail in server.mails], ResetMail.objects.count()) == ([ADDRESS], 0)


@pytest.mark.parametrize("fault", ["refuse", "hang", "away"])
def test_a_mail_that_fails_is_tried_again_and_arrives_once(server, settings, fault, caplog):
    server.mode, settings.EMAIL_TIMEOUT = fault, 0.2
    if fault == "away":
        settings.EMAIL_PORT = free_port()
    ask()
    send_due()
    server.mode, settings.EMAIL_PORT, settings.EMAIL_TIMEOUT = "accept", server.port, 10
    send_due()
    assert server.mails == []
    assert "will be tried again" in caplog.text
    assert ADDRESS not in caplog.text
    for seconds in (5, 3600):
        with later(seconds):
            send_due()
        assert len(server.mails) == 1


def test_signing_up_never_calls_the_mail_server_and_its_mail_is_tried_again(server, caplog):
    server.mode = "refuse"
    (player := Player()).sign_up("Ram", email="ram@example.com")
    assert server.tries == 0
    send_due()
    assert "will be tried again" in caplog.text and "ram@example.com" not in caplog.text
    server.mode = "accept"
    with later(5):
        send_due()
        player.post(urlsplit(server.links[0]).path)
    assert (len(server.mails), Player().sign_in("ram@example.com").status) == (1, 302)


def test_no_mail_goes_to_an_address_that_was_corrected_meanwhile(server):
    (player := Player()).sign_up("Ram", email="rma@example.com")
    player.post("/accounts/email/", email="ram@example.com", password=PASSWORD)
    send_due()
    assert [mail["To"] for mail in server.mails] == ["ram@example.com"]


def test_a_mail_is_given_up_in_the_end(server, caplog):
    server.mode = "refuse"
    ask()
    for hours in range(14):
        with later(hours * 7200):
            send_due()
    assert (server.tries, ResetMail.objects.count(), "given up" in caplog.text) == (12, 0, True)


def test_asking_again_while_a_mail_waits_gives_one_mail_at_once(server):
    server.mode = "refuse"
    ask()
    send_due()
    server.mode = "accept"
    ask(ADDRESS.upper())
    send_due()
    assert (len(server.mails), ResetMail.objects.count()) == (1, 0)


def test_a_mail_whose_sender_died_is_left_alone_and_then_taken_over(server, monkeypatch):
    def die(*args):
        raise SystemExit

    ask()
    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr("smtplib.SMTP.connect", die)
        send_due()
    send_due()
    assert server.mails == []
    with later(121):
        send_due()
    assert len(server.mails) == 1


def test_no_link_goes_to_an_address_that_the_account_has_left_meanwhile(server):
    ask()
    player = Player()
    player.sign_in("सीता")
    player.post("/accounts/email/", email="", password=PASSWORD)
    send_due()
    assert server.tries == 0


def test_the_mail_is_in_the_language_of_the_page_that_asked(server):
    Client().post("/accounts/password/reset/", {"email": ADDRESS}, headers={"Accept-Language": "ne"})
    send_due()
    assert not re.search("[A-Za-z]", server.mails[0]["Subject"])


def test_no_table_holds_the_link_before_it_is_sent_or_after_it_is_opened(server):
    ask()
    stored = serializers.serialize("json", ResetMail.objects.all())
    send_due()
    path = urlsplit(server.links[0]).path
    player = Player()
    player.new()  # so that there is a session
    form = player.get(path).response.url
    assert player.get(form).root.having("name", "password1")
    stored += str([session.get_decoded() for session in Session.objects.all()])
    stored += serializers.serialize("json", SentForm.objects.all())
    assert path.strip("/").rsplit("-", 1)[1] not in stored
    assert Player().post(form, password1=NEW, password2=NEW).status == 200
    assert player.post(form, password1=NEW, password2=NEW).status == 302


def test_a_link_works_in_a_browser_that_is_signed_in_to_another_account(mailoutbox):
    ask()
    player = Player("ram")
    form = player.get(re.search(r"/accounts/\S+", mailoutbox[0].body)[0]).response.url
    player.get(form)
    player.post(form, password1=NEW, password2=NEW)
    assert Player().sign_in("सीता", NEW).status == 302


@pytest.mark.parametrize(
    ("configured", "host", "start"),
    [
        (
            {"SITE_URL": "https://play.example:8443", "ALLOWED_HOSTS": ["*"]},
            "other.example",
            "https://play.example:8443",
        ),
        ({"ALLOWED_HOSTS": ["localhost", "127.0.0.1", "*"]}, "other.example", "http://localhost:8000"),
        ({"ALLOWED_HOSTS": ["localhost", "web", "play.example", "*"]}, "other.example:81", "http://play.example"),
        ({"ALLOWED_HOSTS": ["play.example"], "HTTPS": True}, "PLAY.example.:444", "https://play.example"),
        ({"ALLOWED_HOSTS": [".play.example"]}, "other.play.example", "http://play.example"),
        ({"ALLOWED_HOSTS": ["localhost", "[::1]", "192.0.2.7"]}, "192.0.2.7:8000", "http://192.0.2.7:8000"),
    ],
)
def test_a_links_host_comes_from_the_settings(settings, mailoutbox, configured, host, start):
    for name, value in configured.items():
        setattr(settings, name, value)
    Client().post("/accounts/password/reset/", {"email": ADDRESS}, headers={"Host": host}, SERVER_PORT="8000")
    assert f"\n{start}/accounts/password/reset/key/" in mailoutbox[0].body

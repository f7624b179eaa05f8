"""Mail goes out beside the searches, under `serve` and under Celery, whatever the mail server does."""

from urllib.parse import urlsplit

import pytest

from tests.http_player import PASSWORD, HttpPlayer
from tests.mail_server import MailServer
from tests.servers import Site, wait_for
from tests.stack import Stack, let_pass
from tests.won_deals import WON_DEALS

NAMES = ["sita", "ram", "hari", "gita"]


@pytest.fixture
def server():
    with MailServer() as server:
        yield server


@pytest.fixture(params=["serve", "celery"])
def site(request, server, tmp_path):
    env = {"EMAIL_URL": server.url, "DJANGO_SETTINGS_MODULE": "tests.production.patient_settings"}
    if request.param == "serve":
        (clock := tmp_path / "clock").write_text("0")
        with Site(tmp_path, STACK_CLOCK=str(clock), **env).store_known_deals() as site:
            yield site
    else:
        with Stack(request.getfixturevalue("postgres"), tmp_path, **env) as stack:
            stack.site.store_known_deals()
            stack.worker(), stack.beat()
            yield stack.web()


def test_a_hanging_mail_server_holds_up_no_page_and_no_hint_and_every_mail_arrives_in_the_end(site, server):
    server.mode, players = "hang", {}
    for name in NAMES:
        player, address = HttpPlayer(site.port), f"{name}@example.com"
        player.request("/accounts/signup/")
        fields = {"username": name, "password1": PASSWORD, "email": address}
        assert player.request("/accounts/signup/", fields).status == 302
        players[address] = player
    wait_for(lambda: server.tries, "the first try")

    player = HttpPlayer(site.port)
    deck = WON_DEALS["freecell"]["deck"].split()
    player.start("freecell", deck=" ".join([deck[1], deck[0], *deck[2:]]))  # which has no stored line
    wait_for(lambda: player.consult().data("verdict") == "winnable", "a search")
    assert (server.tries, server.mails) == (1, [])

    tries, server.mode = server.tries, "refuse"
    wait_for(lambda: server.tries > tries, "a refusal")
    server.mode = "accept"
    let_pass(site, 5)  # the wait after a first failure
    wait_for(lambda: len(server.mails) >= len(NAMES), "the mails")
    assert sorted(mail["To"] for mail in server.mails) == sorted(f"{name}@example.com" for name in NAMES)
    link = urlsplit(server.links[0])
    assert link.netloc == f"localhost:{site.port}"
    address = server.mails[0]["To"]
    assert players[address].request(link.path, {}).status == 302
    assert players[address].request("/accounts/password/reset/", {"email": address}).status == 302
    wait_for(lambda: len(server.mails) > len(NAMES), "the link that resets a password")
    assert player.request(urlsplit(server.links[-1]).path).location.endswith("-set-password/")

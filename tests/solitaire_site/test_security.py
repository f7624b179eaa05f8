import logging
import re
import shutil
import subprocess
from dataclasses import replace

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import URLResolver, get_resolver

from accounts import players
from solitaire_site.ops.logs import Discreet
from tests.http_player import HttpPlayer
from tests.players import AT_NOON, Player, later, store_daily
from tests.programs import need
from tests.servers import MANAGE, ROOT, Site, environment, free_port

pytestmark = AT_NOON
PRODUCTION = {"SOLITAIRE_HTTPS": "1", "TRUSTED_PROXIES": "1", "ALLOWED_HOSTS": "solitaire.example"}


def test_the_deploy_check_is_clean_behind_https(tmp_path):
    command = [*MANAGE, "check", "--deploy", "--fail-level", "WARNING"]
    assert subprocess.run(command, env=environment(tmp_path, **PRODUCTION)).returncode == 0
    assert subprocess.run(command, env=environment(tmp_path), capture_output=True).returncode == 1


def test_behind_a_proxy_only_https_and_the_named_host_are_served(tmp_path):
    with Site(tmp_path, **PRODUCTION).store_known_deals() as site:

        def ask(path, host, scheme):
            connection = HttpPlayer(site.port).connection
            connection.request("GET", path, headers={"Host": host, "X-Forwarded-Proto": scheme})
            return connection.getresponse()

        secure = ask("/", "solitaire.example", "https")
        assert secure.status == 200
        assert "Secure" in secure.headers["Set-Cookie"]
        assert "max-age" in secure.headers["Strict-Transport-Security"]
        assert ask("/", "solitaire.example", "http").headers["Location"] == "https://solitaire.example/"
        assert ask("/", "other.example", "https").status == 400
        assert ask("/healthz", "other.example", "http").status == 200


@pytest.mark.parametrize(("url", "for_others"), [("http://solitaire.example", 400), ("", 200)])
def test_on_every_address_a_site_that_knows_its_name_answers_to_no_other(tmp_path, url, for_others):
    site = Site(tmp_path, SOLITAIRE_URL=url).store_known_deals()
    site.command += ["--host", "0.0.0.0"]
    with site:
        player = HttpPlayer(site.port)
        player.headers["Host"] = "solitaire.example"
        assert player.request("/").status == 200
        player.headers["Host"] = "other.example"
        assert [player.request(path).status for path in ("/", "/healthz")] == [for_others, 200]


def test_a_site_that_could_only_mail_links_to_localhost_is_refused(tmp_path):
    env = environment(tmp_path, EMAIL_URL="smtp://localhost")
    command = [*MANAGE, "serve", "--host", "0.0.0.0", "--port", str(free_port())]
    done = subprocess.run(command, env=env, capture_output=True, text=True, timeout=60)
    assert (done.returncode, "set SOLITAIRE_URL" in done.stderr) == (1, True)


def test_git_ignores_backups_wherever_they_land_but_not_their_code(tmp_path):
    git = [need("Git", "git"), "-C", tmp_path]
    shutil.copy(ROOT / ".gitignore", tmp_path)
    subprocess.run([*git, "init", "--quiet"], check=True)
    private = ["backups/.lock", "data-backups/.lock", "solitaire-2027-manual.zip", "data/secret-key"]
    asked = [*git, "check-ignore", *private, "solitaire_site/ops/backups/files.py"]
    assert subprocess.run(asked, capture_output=True, text=True).stdout.split() == private


def test_pages_have_a_strict_policy_and_nothing_inline():
    player = Player("quick")
    for page in [player.today(), player.get("/"), player.records(), player.board(), player.get("/accounts/")]:
        policy = page.response["Content-Security-Policy"]
        assert "default-src 'self'" in policy
        assert "unsafe" not in policy
        assert all("src" in script for script in page.root.tags("script"))
        assert not re.search(r"<style|\s(style|on[a-z]+)=", page.html)


def views(patterns):
    for pattern in patterns:
        yield from views(pattern.url_patterns) if isinstance(pattern, URLResolver) else [pattern.callback]


def test_no_view_is_exempt_from_csrf():
    assert [view for view in views(get_resolver().url_patterns) if getattr(view, "csrf_exempt", False)] == []
    assert Client(enforce_csrf_checks=True).post("/play/freecell/new/").status_code == 403


def test_an_upload_counts_towards_the_size_of_a_body():
    response = Client().post("/play/freecell/new/", {"file": SimpleUploadedFile("big", b"x" * 40_000)})
    assert (response.status_code, "32 KB" in response.text) == (400, True)


def test_new_games_are_limited_for_one_player_but_not_for_their_classmates():
    player = Player()
    assert {player.post("/play/freecell/new/").status for _ in range(60)} == {302}
    refused = player.post("/play/freecell/new/")
    assert (refused.status, refused.response["Retry-After"]) == (429, "60")
    assert "Too many games have been started. The limit is 60 a minute." in refused.text
    store_daily("freecell")
    for number in range(100):
        assert Player(f"pupil {number}").post("/play/freecell/today/").status == 302
    with later(60):
        assert player.post("/play/freecell/new/").status == 302


@pytest.mark.parametrize("control", ["hint", "rewind"])
def test_searches_are_limited_and_the_table_says_so(control):
    player = Player()
    player.practise("accordion")
    assert {player.press(control).status for _ in range(60)} == {200}
    refused = player.press(control)
    assert (refused.status, "asked too often" in refused.table.text) == (429, True)
    assert player.act("s").status == 200


@pytest.mark.parametrize(("trusted", "statuses"), [(0, [302, 429, 429]), (1, [302, 302, 429])])
def test_an_address_is_taken_from_a_proxy_only_if_that_is_trusted(settings, monkeypatch, trusted, statuses):
    settings.ALLAUTH_TRUSTED_PROXY_COUNT = trusted
    monkeypatch.setattr(players, "NEW_GUESTS", replace(players.NEW_GUESTS, for_an_address=1))
    addresses = ["192.0.2.1", "2001:db8::1", "192.0.2.9, 2001:db8::2"]
    posts = [Client().post("/play/freecell/new/", headers={"X-Forwarded-For": address}) for address in addresses]
    assert [post.status_code for post in posts] == statuses


def test_too_many_sign_ups_are_told_why(settings):
    settings.ACCOUNT_RATE_LIMITS = {"signup": "1/m/ip"}
    Player("first")
    refused = Player().sign_up("second")
    assert (refused.status, "too many sign-ups" in refused.text) == (429, True)


def test_logs_leave_out_the_secrets_in_addresses():
    paths = "/accounts/password/reset/key/1-abc-123/ /table/0f8fad5b-d9cb-469f-a165-70867728950e/act/"
    logged = Discreet().format(logging.makeLogRecord({"msg": paths}))
    assert logged == "/accounts/password/reset/key/…/ /table/0f8fad5b…/act/"

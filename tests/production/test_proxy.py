"""deploy/nginx.conf, with only its ports and its paths changed."""

import contextlib
import socket
import ssl
from http.client import HTTPConnection, HTTPSConnection
from urllib.parse import urlencode

import pytest

from tests.programs import need
from tests.servers import ROOT, Process, Site, free_port, wait_for
from tests.stack import certify, listens

HOST = "solitaire.example"


@contextlib.contextmanager
def nginx_before(port, folder):
    """Gives a plain connection and a secure one. All of its logs are in the folder."""
    nginx, certificate = need("nginx", "nginx", also_in=["/usr/sbin"]), certify(HOST, folder)
    plain, secure = free_port(), free_port()
    example = (ROOT / "deploy/nginx.conf").read_text()
    for there, here in {
        "127.0.0.1:8000": f"127.0.0.1:{port}",
        "listen 80": f"listen 127.0.0.1:{plain}",
        "listen 443": f"listen 127.0.0.1:{secure}",
        "/etc/ssl/solitaire": str(folder),
        "/var/log/nginx": str(folder),
    }.items():
        assert there in example
        example = example.replace(there, here)
    temporary = "".join(f"{kind}_temp_path {kind};" for kind in ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"])
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid pid; events {{}} http {{ access_log off; {temporary}\n{example} }}"
    )
    command = [nginx, "-p", str(folder), "-c", "nginx.conf", "-e", "stderr"]
    with Process(command, None, folder / "nginx.log"):
        wait_for(lambda: listens(secure), "nginx", 10)
        trust = ssl.create_default_context(cafile=certificate)
        trust.check_hostname = False
        yield HTTPConnection("127.0.0.1", plain), HTTPSConnection("127.0.0.1", secure, context=trust)


@pytest.fixture(scope="module")
def proxy(tmp_path_factory):
    folder = tmp_path_factory.mktemp("proxy")
    seen_by_site = {"DJANGO_SETTINGS_MODULE": "tests.stack_settings", "STACK_URLS": "tests.production.caller"}
    site = Site(folder, SOLITAIRE_URL=f"https://{HOST}", **seen_by_site)
    with nginx_before(site.port, folder) as connections, site.store_known_deals():
        yield connections


def ask(connection, path, fields=None, **headers):
    headers = {"Host": HOST, "Content-Type": "application/x-www-form-urlencoded"} | headers
    connection.request("POST" if fields else "GET", path, fields and urlencode(fields), headers)
    response = connection.getresponse()
    response.text = response.read().decode()
    return response


def test_plain_http_leads_to_https(proxy):
    assert ask(proxy[0], "/leaderboard/").headers["Location"] == f"https://{HOST}/leaderboard/"


def test_the_site_learns_the_host_scheme_and_address_whatever_the_client_claims(proxy):
    claims = {"X-Forwarded-For": "192.0.2.1", "X-Forwarded-Proto": "http"}
    assert ask(proxy[1], "/caller/", **claims).text == f"https://{HOST}/caller/ 127.0.0.1"


@pytest.mark.parametrize("host", [HOST, f"{HOST}:8443"])
def test_a_game_starts(proxy, host):
    cookie = ask(proxy[1], "/accounts/login/", Host=host).headers["Set-Cookie"].split(";")[0]
    form = {"csrfmiddlewaretoken": cookie.split("=")[1]}
    started = ask(proxy[1], "/play/freecell/today/", form, Host=host, Origin=f"https://{host}", Cookie=cookie)
    assert started.headers["Location"].startswith("/table/")


def test_a_502_is_logged_without_the_reset_link_that_met_it(tmp_path):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        with nginx_before(deaf.getsockname()[1], tmp_path) as (plain, secure):
            link = "/accounts/password/reset/key/1-the-secret/"
            assert [ask(each, link, Referer=f"https://{HOST}{link}").status for each in (plain, secure)] == [301, 502]
            ask(plain, "/")  # it has one thread, so by now it has logged the others
    logged = "".join(log.read_text() for log in tmp_path.glob("*.log"))
    assert "the-secret" not in logged
    assert "GET 502" in logged

"""deploy/nginx.conf, with only its ports and its certificate changed."""

import ssl
import subprocess
from http.client import HTTPConnection, HTTPSConnection
from urllib.parse import urlencode

import pytest

from tests.programs import need
from tests.servers import ROOT, Process, Site, free_port, wait_for
from tests.stack import listens

HOST = "solitaire.example"


@pytest.fixture(scope="module")
def proxy(tmp_path_factory):
    nginx, folder = need("nginx", "nginx", also_in=["/usr/sbin"]), tmp_path_factory.mktemp("proxy")
    certify = f"req -x509 -newkey rsa:2048 -nodes -subj /CN={HOST} -keyout privkey.pem -out fullchain.pem"
    subprocess.run([need("OpenSSL", "openssl"), *certify.split()], cwd=folder, check=True, capture_output=True)
    seen_by_site = {"DJANGO_SETTINGS_MODULE": "tests.stack_settings", "STACK_URLS": "tests.production.caller"}
    site = Site(folder, ALLOWED_HOSTS=HOST, SOLITAIRE_HTTPS="1", TRUSTED_PROXIES="1", **seen_by_site)
    plain, secure = free_port(), free_port()
    example = (ROOT / "deploy/nginx.conf").read_text()
    for there, here in {
        "127.0.0.1:8000": f"127.0.0.1:{site.port}",
        "listen 80": f"listen 127.0.0.1:{plain}",
        "listen 443": f"listen 127.0.0.1:{secure}",
        "/etc/ssl/solitaire": str(folder),
    }.items():
        assert there in example
        example = example.replace(there, here)
    temporary = "".join(f"{kind}_temp_path {kind};" for kind in ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"])
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid pid; events {{}} http {{ access_log off; {temporary}\n{example} }}"
    )
    command = [nginx, "-p", str(folder), "-c", "nginx.conf", "-e", "stderr"]
    with site.store_known_deals(), Process(command, None, folder / "nginx.log"):
        wait_for(lambda: listens(secure), "nginx", 10)
        trust = ssl.create_default_context(cafile=folder / "fullchain.pem")
        trust.check_hostname = False
        yield HTTPConnection("127.0.0.1", plain), HTTPSConnection("127.0.0.1", secure, context=trust)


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

"""What deploy/install sets up: Caddy in front, and the systemd unit."""

import re
import shutil
import subprocess
from http.client import HTTPConnection

import pytest

from tests.caddy import HOST, Caddy
from tests.programs import need
from tests.servers import ROOT, Site, wait_for
from tests.won_deals import WON_DEALS


@pytest.mark.parametrize("beside_others", [False, True])
def test_caddy_serves_the_site_over_https_and_logs_no_address(tmp_path, beside_others):
    site, caddyfile = Site(tmp_path, **Caddy.SITE_SETTINGS).store_known_deals(), ROOT / "deploy/Caddyfile"
    if beside_others:
        need("Caddy", "caddy")
        (caddyfile := tmp_path / "shared").write_text("\n{\n\tgrace_period 1s\n}\nhttp:// {\n\trespond other\n}\n")
        subprocess.run([ROOT / "deploy/add-to-caddy", caddyfile, HOST], check=True)
    with site, Caddy(site.port, tmp_path, "1s", caddyfile) as caddy:
        plain = HTTPConnection("127.0.0.1", caddy.plain)
        plain.request("GET", "/me/", headers={"Host": HOST})
        assert re.fullmatch(rf"https://{HOST}(:\d+)?/me/", plain.getresponse().headers["Location"])
        player = caddy.player().sign_up("सीता")
        assert player.cookies["sessionid"]["secure"]
        player.start("freecell", "today")
        assert player.act(WON_DEALS["freecell"]["line"]).data("status") == "won"
        assert f'rel="canonical" href="https://{HOST}/ne/"' in player.request("/ne/").html
        exports = []
        for number in range(3):  # a claimed address is not believed, or it would be refused as no address
            player.headers["X-Forwarded-For"] = f"forged-{number}"
            exports.append(player.request("/accounts/export/", {}).status)
        assert exports == [200] * 3
        site.kill()
        assert player.request("/accounts/password/reset/key/1-secret/").status == 502
        wait_for(lambda: re.search(r'"status": ?502', caddy.log.read_text()), "the failure to be logged")
    log = caddy.log.read_text()
    assert "/me/" not in log and "1-secret" not in log and player.cookies["sessionid"].value not in log


def test_systemd_accepts_the_unit(tmp_path):
    program = tmp_path / "solitaire"
    shutil.copy(shutil.which("true"), program)
    unit = (ROOT / "deploy/solitaire.service").read_text()

    def complaints(text):
        (path := tmp_path / "solitaire.service").write_text(text.replace("/opt/solitaire/bin/solitaire", str(program)))
        done = subprocess.run([need("systemd", "systemd-analyze"), "verify", path], capture_output=True, text=True)
        return [line for line in done.stderr.splitlines() if "solitaire" in line]

    assert complaints(unit) == []
    assert complaints(unit.replace("Restart=", "Restrat=")) != []


def test_the_installer_asks_for_a_domain_before_it_does_anything():
    for arguments in [[], ["localhost"], ["a.example|b"]]:
        done = subprocess.run([ROOT / "deploy/install", *arguments], capture_output=True, text=True)
        assert (done.returncode, "domain" in done.stderr) == (2, True)

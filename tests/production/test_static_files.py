"""The copies of static files, hashed and compressed, which `serve` makes before it listens."""

import gzip
import json
import re
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

import brotli
import pytest

from tests.http_player import HttpPlayer
from tests.servers import Site

DECOMPRESS = {"br": brotli.decompress, "gzip": gzip.decompress}


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    return tmp_path_factory.mktemp("static")


@pytest.fixture(scope="module")
def site(data):
    with Site(data).store_known_deals() as site:
        yield site


def fetch(site, path, accepted):
    with build_opener(ProxyHandler({})).open(Request(site.url + path, headers={"Accept-Encoding": accepted})) as answer:
        return answer.headers["Content-Encoding"], answer.read()


def check_copy(site, path, encoding):
    sent_as, sent = fetch(site, path, encoding)
    assert sent_as == encoding, path
    assert DECOMPRESS[encoding](sent) == fetch(site, path, "identity")[1], path


def restart(site):
    site.kill()
    site.start()


@pytest.mark.parametrize("encoding", DECOMPRESS)
def test_what_players_pages_name_is_sent_compressed(site, encoding):
    player = HttpPlayer(site.port)
    pages = [player.request("/"), player.request("/leaderboard/klondike-1/"), player.start("accordion")]
    paths = {path for page in pages for path in re.findall(r'"(/static/[^"]+\.(?:js|css))"', page.html)}
    assert {page.status for page in pages} == {200}
    assert any("htmx" in path for path in paths)
    for path in paths:
        if len(fetch(site, path, "identity")[1]) > 500:  # a smaller file may gain nothing
            check_copy(site, path, encoding)


@pytest.mark.parametrize("path", ["/static/admin/css/base.css", "/static/css/base.css"])
def test_other_files_get_gzip_alone(site, data, path):
    assert fetch(site, path, "br, gzip")[0] == "gzip"
    assert not list(data.glob("static/admin/**/*.br"))


def test_a_restart_compresses_nothing_again(site, data):
    def changed():
        return {copy: copy.stat().st_ctime_ns for copy in data.glob("static/**/*") if copy.suffix in (".br", ".gz")}

    before = changed()
    restart(site)
    assert before
    assert changed() == before


def test_a_restart_mends_copies_that_are_cut_short_missing_or_out_of_date(site, data):
    static = data / "static"
    (base,), (table,), (pages,) = (static.glob(f"css/{name}.*.css.br") for name in ("base", "table", "pages"))
    for copy in (base, table.with_suffix(".gz")):
        copy.write_bytes(copy.read_bytes()[:100])
    pages.unlink()
    (static / "css/base.css.gz").write_bytes(gzip.compress(b"an earlier release's"))
    restart(site)
    for path in (f"css/{base.stem}", f"css/{table.stem}", f"css/{pages.stem}"):
        for encoding in DECOMPRESS:
            check_copy(site, f"/static/{path}", encoding)
    check_copy(site, "/static/css/base.css", "gzip")


def test_a_restart_mends_files_that_are_cut_short(site, data):
    static = data / "static"
    hashed = json.loads((static / "staticfiles.json").read_text())["paths"]
    of_each_kind = {Path(name).suffix: name for name in hashed}.values()
    whole = {copy: (static / copy).read_bytes() for name in of_each_kind for copy in (name, hashed[name])}
    site.kill()
    for copy, content in whole.items():
        (static / copy).write_bytes(content[: len(content) // 2])
    site.start()
    assert [copy for copy in whole if fetch(site, f"/static/{copy}", "identity")[1] != whole[copy]] == []


def test_a_restart_mends_a_manifest_that_is_cut_short(site, data):
    manifest = data / "static/staticfiles.json"
    whole = manifest.read_text()
    manifest.write_text(whole[:100])
    restart(site)
    assert json.loads(manifest.read_text()) == json.loads(whole)
    assert HttpPlayer(site.port).request("/").status == 200


def test_only_a_file_that_can_change_says_when_it_did(site):
    hashed = re.search(r'"(/static/css/base[^"]+)"', HttpPlayer(site.port).request("/").html)[1]
    for path, can_change in (hashed, False), ("/static/css/base.css", True):
        with build_opener(ProxyHandler({})).open(site.url + path) as answer:
            assert ["ETag" in answer.headers, "Last-Modified" in answer.headers] == [can_change] * 2

"""The commands in docs/operating.md, run as they are written there."""

import os
import re
import subprocess
import sys

import pytest

from tests.http_player import HttpPlayer
from tests.programs import need
from tests.servers import ROOT, Site, new_database
from tests.stack import postgres_program
from tests.won_deals import WON_DEALS

LINE = WON_DEALS["freecell"]["line"].split()


def as_documented(database, column, site, folder):
    (row,) = re.findall(rf"^\| {database} \| `(.*)` \| `(.*)` \|$", (ROOT / "docs/operating.md").read_text(), re.M)
    subprocess.run(row[["back up", "restore"].index(column)], shell=True, check=True, env=site.env, cwd=folder)


def assert_a_backup_restores(database, old, new, folder):
    with old.store_known_deals():
        player = HttpPlayer(old.port).sign_up("सीता")
        player.start("freecell", "today")
        player.act(" ".join(LINE[:40]))
        as_documented(database, "back up", old, folder)
        player.act(LINE[40])
    as_documented(database, "restore", new, folder)
    with new:
        player = HttpPlayer(new.port)
        assert player.sign_in("सीता").status == 302
        assert player.start("freecell", "today").data("seq") == "40"
        assert player.act(" ".join(LINE[40:])).data("status") == "won"
        assert "Games audited: 1. No faults." in new.manage("audit")


def sites(folder, *urls):
    for number, url in enumerate(urls):
        (folder / str(number)).mkdir()
        yield Site(folder / str(number), DATABASE_URL=url)


def test_sqlite(tmp_path):
    need("SQLite's shell", "sqlite3")
    assert_a_backup_restores("SQLite", *sites(tmp_path, "", ""), tmp_path)


@pytest.mark.skipif(sys.platform != "linux", reason="the commands know only Linux's default folder")
@pytest.mark.parametrize(("variable", "within"), [("HOME", ".local/share/solitaire"), ("XDG_DATA_HOME", "solitaire")])
def test_sqlite_in_the_default_folder(tmp_path, variable, within):
    need("SQLite's shell", "sqlite3")
    old, new = (Site(tmp_path / home / within, DATABASE_URL="") for home in ("old home", "new home"))
    for site, home in (old, "old home"), (new, "new home"):
        del site.env["SOLITAIRE_DATA"]
        site.env |= {"HOME": str(tmp_path), "XDG_DATA_HOME": ""} | {variable: str(tmp_path / home)}
    old.store_known_deals().manage("shell", "--command", "User.objects.create(username='सीता')")
    as_documented("SQLite", "back up", old, tmp_path)
    as_documented("SQLite", "restore", new, tmp_path)
    assert new.manage("shell", "--verbosity", "0", "--command", "print(User.objects.get().username)") == "सीता\n"


def test_postgresql(postgres, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", os.path.dirname(postgres_program("pg_dump")), prepend=os.pathsep)  # noqa: PTH120
    old, new = sites(tmp_path, new_database(postgres.url), new_database(postgres.url))
    assert_a_backup_restores("PostgreSQL", old, new, tmp_path)

"""`backup` and `restore`, and the backups that nobody asks for, on both databases."""

import os
import random
import resource
import signal
import subprocess
import sys
import threading
from datetime import UTC, datetime, timedelta
from pathlib import Path

import psycopg
import pytest

from tests.http_player import HttpPlayer
from tests.servers import MANAGE, ROOT, Process, Site, new_database, wait_for
from tests.stack import PgBouncer, postgres_program
from tests.won_deals import WON_DEALS

LINE = WON_DEALS["freecell"]["line"].split()
MADE_ANEW = "UPDATE django_migrations SET applied = '2026-01-01 00:00:00'"  # as after the loss of the data folder
BALLAST = "import secrets; User.objects.create(preferences={'ballast': secrets.token_hex(20_000_000)})"
# The command, killed as it calls a function. A zip file's members are read in parts, and it dies at the tenth.
KILLED_AT = """
import itertools, os, signal, zipfile
from solitaire_site.cli import main
real, calls = {0}, itertools.count(1)
def deadly(*arguments, **options):
    if real.__name__ != "read" or next(calls) == 10:
        os.kill(os.getpid(), signal.SIGKILL)
    return real(*arguments, **options)
{0} = deadly
main()
"""


@pytest.fixture(params=["SQLite", "PostgreSQL"])
def new_site(request, tmp_path, monkeypatch):
    server = request.getfixturevalue("postgres") if request.param == "PostgreSQL" else None
    if server:
        monkeypatch.setenv("PATH", str(Path(postgres_program("pg_dump")).parent), prepend=os.pathsep)

    def new_site(name, **env):
        (tmp_path / name).mkdir()
        return Site(tmp_path / name, DATABASE_URL=new_database(server.url) if server else "", **env)

    return new_site


def fails(site, *arguments, **options):
    done = subprocess.run([*MANAGE, *arguments], env=site.env, capture_output=True, text=True, **options)
    assert (done.returncode, len(done.stderr.splitlines())) == (1, 1), done.stderr
    return done.stderr


def test_a_backup_taken_during_play_brings_everybody_back(new_site, tmp_path):
    old, done = new_site("old"), threading.Event()

    def keep_playing(player):
        player.start("freecell", "today")
        while not done.is_set():
            player.act(LINE[0]), player.act("undo")

    with old.store_known_deals():
        guest, account = HttpPlayer(old.port), HttpPlayer(old.port).sign_up("सीता")
        guest.start("freecell", "today")
        guest.act(" ".join(LINE[:40]))
        (playing := threading.Thread(target=keep_playing, args=[account])).start()
        wait_for(lambda: account.seq, "a move")
        file = Path(old.manage("backup", "--to", tmp_path / "my backups").splitlines()[-1])
        done.set(), playing.join()
        guest.act(LINE[40])
        assert "data here already" in fails(old, "restore", file)
        assert guest.look().data("seq") == "41"
    assert file.stat().st_mode & 0o077 == 0
    new = new_site("new")  # only now, since its free port is not reserved
    new.manage("restore", file)
    with new:
        guest = guest.on(new.port)
        assert guest.look().data("seq") == "40"
        assert guest.act(" ".join(LINE[40:])).data("status") == "won"
        assert int(account.on(new.port).look().data("seq")) > 0
        assert "No faults." in new.manage("audit")


def test_a_damaged_file_is_refused_and_changes_nothing(new_site, tmp_path):
    file, new = Path(new_site("old").store_known_deals().manage("backup").strip()), new_site("new")
    whole, damaged = file.read_bytes(), tmp_path / "damaged.zip"
    at = random.Random(1).randrange(100, len(whole) // 2)
    flipped = bytes(byte ^ 1 for byte in whole[at : at + 16])  # one bit can leave the data as it was, in a run of zeros
    for content in [b"", whole[:-30], whole[:at] + flipped + whole[at + 16 :]]:
        damaged.write_bytes(content)
        assert "damaged" in fails(new, "restore", damaged)
    assert "No such file" in fails(new, "restore", tmp_path / "missing.zip")
    assert list(new.data.iterdir()) == []
    new.manage("restore", file)


def test_a_full_disk_or_a_kill_leaves_nothing_that_looks_whole(new_site, tmp_path):
    site, folder = new_site("site").store_known_deals(), tmp_path / "backups"
    site.manage("shell", "--command", BALLAST)

    def little_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (1_000_000, 1_000_000))

    assert "No backup was made" in fails(site, "backup", "--to", folder, preexec_fn=little_room)
    with Process([*MANAGE, "backup", "--to", folder], site.env, tmp_path / "killed.log") as killed:
        wait_for(lambda: list(folder.glob(".unfinished-*/draft")), "a half-written backup")
        killed.signal(signal.SIGKILL)
    assert list(folder.glob("[!.]*")) == []
    file = site.manage("backup", "--to", folder).strip()
    assert [str(path) for path in folder.iterdir() if path.suffix != ".lock"] == [file]


def test_one_is_made_before_a_migration_or_nothing_is_migrated(new_site, tmp_path):
    site, new = new_site("site").store_known_deals(), new_site("new")
    site.manage("migrate", "games", "0008")
    (tmp_path / "a file").touch()
    site.env |= {"SOLITAIRE_BACKUPS_KEPT": "7", "SOLITAIRE_BACKUPS": str(tmp_path / "a file")}
    assert "Nothing was migrated" in fails(site, "migrate")
    del site.env["SOLITAIRE_BACKUPS"]
    with site:
        wait_for(lambda: list(site.backups.glob("*-nightly.zip")), "the night's backup")
    site.manage("migrate")
    (file,) = site.backups.glob("*-before-migration-*.zip")
    new.manage("restore", file)
    assert "[ ] 0009" in new.manage("showmigrations", "games")


def test_each_night_has_one_and_only_so_many_are_kept_and_status_says_when_they_stop(new_site):
    site = new_site("site", SOLITAIRE_BACKUPS_KEPT="2").store_known_deals()
    start = datetime.now(UTC).replace(hour=23, minute=0) + timedelta(days=2)  # 04:45 in Kathmandu

    def after(hours, code):
        clock = f"import time_machine\nwith time_machine.travel({(start + timedelta(hours=hours)).timestamp()}):\n"
        imports = "from solitaire_site.ops.backups.schedule import back_up\n"
        return site.run(f"{imports}from solitaire_site.ops.monitoring.status import read_status\n{clock} {code}")

    def is_stale(hours):
        return "No backup" in after(hours, "print(read_status().problems)")

    try:
        assert [is_stale(-72), is_stale(0)] == [False, True]
        asked_for = Path(site.manage("backup").strip())
        for hours in [-48, 0, 1, 23, 24, 48, 60]:
            after(hours, "back_up()")
        nightly = sorted(path.name[10:20] for path in site.backups.glob("*-nightly.zip"))
        assert nightly == [f"{start + timedelta(days=days):%F}" for days in (2, 3)]
        assert asked_for.exists()
        assert [is_stale(73), is_stale(75)] == [False, True]
        before = set(site.backups.glob("*.zip"))
        site.run(f"from django.db import connection; connection.cursor().execute({MADE_ANEW!r})")
        for hours in [72, 96, 120]:
            after(hours, "back_up()")
        assert before < set(site.backups.glob("*.zip"))
    finally:
        site.kill()


def test_a_backup_that_would_fill_the_disk_is_not_begun(new_site):
    site = new_site("site").store_known_deals()
    site.manage("shell", "--command", BALLAST)
    with_room = (
        "import shutil; from django.core.management import call_command; usage = shutil.disk_usage('.')\n"
        "shutil.disk_usage = lambda path: usage._replace(free={} << 20); call_command('backup')"
    )
    assert "which has 70 MB" in fails(site, "shell", "--command", with_room.format(70))
    assert list(site.backups.glob("*.zip")) == []
    assert site.manage("shell", "--command", with_room.format(150)).endswith("manual.zip\n")


def test_backups_inside_the_data_folder_move_beside_it(new_site):
    site = new_site("site").store_known_deals()
    file = Path(site.manage("backup", "--to", site.data / "backups").strip())
    content = file.read_bytes()
    site.manage("migrate")
    assert (file.exists(), (site.backups / file.name).read_bytes()) == (False, content)


def test_a_backup_is_not_restored_under_another_secret_key(new_site):
    file = new_site("old", SECRET_KEY="the first").store_known_deals().manage("backup").strip()
    new = new_site("new", SECRET_KEY="another")
    assert "SECRET_KEY is not the backup's" in fails(new, "restore", file)
    del new.env["SECRET_KEY"]
    (new.data / "secret-key").write_text("of some other database")
    new.manage("restore", file)
    assert [key.read_text() for key in sorted(new.data.glob("secret-key*"))] == ["the first", "of some other database"]


@pytest.mark.parametrize("moment", ["unpacking", "storing the key", "committing"])
def test_a_killed_restore_leaves_no_dump_and_a_second_try_finishes(new_site, moment):
    old, new = new_site("old").store_known_deals(), new_site("new")
    old.manage("shell", "--command", BALLAST)
    file = old.manage("backup").strip()
    opened = {"unpacking": "zipfile.ZipExtFile.read", "storing the key": "os.replace", "committing": "os.rmdir"}[moment]
    killed = subprocess.run([sys.executable, "-c", KILLED_AT.format(opened), "restore", file], env=new.env, cwd=ROOT)
    assert killed.returncode == -signal.SIGKILL
    assert sum(path.stat().st_size for path in new.data.rglob("*") if path.is_file()) < 1000
    new.manage("restore", file)
    assert (new.data / "secret-key").read_text() == (old.data / "secret-key").read_text()
    assert new.manage("shell", "--verbosity=0", "--command", "print(User.objects.count())") == "1\n"
    assert list(new.data.glob(".*")) == []


def test_a_backup_by_a_newer_pg_dump_than_the_server_is_restored(postgres, tmp_path):
    if not (folder := os.environ.get("NEWER_POSTGRESQL")):
        pytest.skip("NEWER_POSTGRESQL does not name the bin folder of a PostgreSQL that is newer than the server")
    newer = os.pathsep.join([folder, os.environ["PATH"]])
    old, new = (Site(tmp_path / name, DATABASE_URL=new_database(postgres.url), PATH=newer) for name in ("old", "new"))
    file = old.store_known_deals().manage("backup").strip()
    same = os.pathsep.join([str(Path(postgres_program("postgres")).parent), os.environ["PATH"]])
    assert "as new as the pg_dump" in fails(Site(new.data, **new.env | {"PATH": same}), "restore", file)
    new.manage("restore", file)
    assert new.manage("dumpdata", "games") == old.manage("dumpdata", "games")


def test_a_script_that_fails_half_way_restores_nothing(postgres, tmp_path):
    old, new = (Site(tmp_path / name, DATABASE_URL=new_database(postgres.url)) for name in ("old", "new"))
    file = old.store_known_deals().manage("backup").strip()
    with psycopg.connect(new.env["DATABASE_URL"], autocommit=True) as database:
        database.execute("CREATE TYPE games_game AS ENUM ()")
        assert "already exists" in fails(new, "restore", file)
        database.execute("DROP TYPE games_game")
    new.manage("restore", file)


def test_a_backup_does_not_go_through_pgbouncer(postgres, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(Path(postgres_program("pg_dump")).parent), prepend=os.pathsep)
    site = Site(tmp_path, DATABASE_URL=(direct := new_database(postgres.url))).store_known_deals()
    with PgBouncer(postgres) as bouncer:
        site.env["DATABASE_URL"] = bouncer.before(direct)
        assert "SOLITAIRE_BACKUP_DATABASE_URL" in fails(site, "backup")
        site.env["SOLITAIRE_BACKUP_DATABASE_URL"] = direct
        file = site.manage("backup").strip()
    assert "backup of PostgreSQL" in fails(Site(tmp_path / "other", DATABASE_URL=""), "restore", file)

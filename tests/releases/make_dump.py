"""Plays on a release and dumps what it stored. It runs in a copy of that release, with the release's own helpers:

mkdir /tmp/release && git archive COMMIT | tar -x -C /tmp/release && cp tests/releases/make_dump.py /tmp/release
(cd /tmp/release && DUMP="$OLDPWD/tests/releases/COMMIT.json" "$OLDPWD/.venv/bin/python" -m pytest make_dump.py)
"""

import json
import os
from io import StringIO
from pathlib import Path

import pytest
from django.core.management import call_command
from django.db import OperationalError, connection
from django.db.migrations.loader import MigrationLoader

from accounts.signals import guest_joined
from leaderboards.models import Result
from tests.friends import circle_of, invite_to, race_of
from tests.players import AT_NOON, Player, winner, winning_line

pytestmark = AT_NOON
SECRET_KEY = "signs the sessions of this dump"


def test_make_dump(settings, time_machine):
    settings.SECRET_KEY = SECRET_KEY
    sita, ram, guest = winner("सीता", 60, "freecell"), winner("ram", 90, "freecell"), winner(None, 75, "freecell")
    links = {"won": sita.url, "result": f"/result/{Result.objects.get(ms=60_000).key}/"}
    time_machine.shift(100)
    links["circle"] = circle_of(sita, "Family", ram)
    links["invite"] = invite_to(sita, links["circle"])
    sita.new("freecell"), sita.win(45)
    links["challenge"] = sita.post(f"{sita.url}challenge/").response.url
    time_machine.shift(100)
    ram.start(links["challenge"]).look(), ram.press("give-up")
    links["given up"] = ram.url
    links["race"] = race_of(sita, ram, variant="freecell")
    time_machine.shift(8)
    sita.win(50), ram.act(*winning_line("freecell")[:5])
    links["racing"] = ram.url
    time_machine.shift(100)
    guest.today("klondike-1")
    piles = guest.act(*winning_line()[:12]).piles
    links["in play"] = guest.url
    _strand_two_guests()

    dump = StringIO()
    call_command("dumpdata", "accounts", "account", "games", "leaderboards", "sessions", stdout=dump)
    players = {"sita": sita, "ram": ram, "guest": guest}
    facts = {
        "migrations": MigrationLoader(connection).graph.leaf_nodes(),
        "secret_key": SECRET_KEY,
        "sessions": {name: player.client.cookies["sessionid"].value for name, player in players.items()},
        "links": links,
        "piles": piles,
    }
    lines = [f"{json.dumps(name)}: {json.dumps(value)}" for name, value in facts.items()]
    rows = ",\n".join(json.dumps(row, ensure_ascii=False) for row in json.loads(dump.getvalue()))
    Path(os.environ["DUMP"]).write_text("{\n" + ",\n".join([*lines, f'"rows": [\n{rows}\n]']) + "\n}\n", "utf-8")


def _strand_two_guests():
    def fail(**kwargs):
        raise OperationalError

    guest_joined.connect(fail)
    for enter in (lambda guest: guest.sign_in("ram"), lambda guest: guest.sign_up("hari")):
        guest = Player()
        guest.new(), guest.act("s")
        with pytest.raises(OperationalError):
            enter(guest)
    guest_joined.disconnect(fail)

"""A crowd that keeps a real site's solver busy, and a monitor that watches it."""

import json
from contextlib import closing
from http.client import HTTPConnection

from tests.http_player import HttpPlayer

TOKEN = "for-the-monitor"


def monitor(site, path):
    with closing(HTTPConnection("127.0.0.1", site.port, timeout=30)) as connection:
        connection.request("GET", path, headers={"Authorization": f"Bearer {TOKEN}"})
        return connection.getresponse().read().decode()


def status_of(site):
    return json.loads(monitor(site, "/status"))


def queue_rewinds(site, count=28):
    """Four-suit Spider with the whole stock dealt at once, which the solver can neither win nor prove lost quickly."""
    players = [HttpPlayer(site.port) for _ in range(count)]
    for player in players:
        player.start("spider-4")
        assert player.act("s s s s s").status == 200
    for player in players:
        player.press("rewind")

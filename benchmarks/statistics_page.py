"""The staff page of statistics, and its job, with a million games. With DATABASE_URL it runs on PostgreSQL.

python -m benchmarks.statistics_page [--games 1000000]
"""

import argparse
import sys
import tempfile

from tests.http_player import PASSWORD, HttpPlayer
from tests.servers import Site

WITHIN = 1.5  # seconds
FILL = """
import random, time
from django.utils import timezone
from datetime import timedelta
from leaderboards.tasks import count_days
dice, now, deal = random.Random(1), timezone.now(), DailyDeal.objects.first()
joined = (now - timedelta(days=dice.random() * 60) for _ in range({games} // 10))
players = User.objects.bulk_create(User(date_joined=when) for when in joined)
for _ in range({games} // 10_000):
    Game.objects.bulk_create(
        Game(player=player, variant=deal.variant, kind="new", deck=deal.deck, piles=deal.deck, moves=dice.randrange(99),
             status=dice.choice(Game.Status.values), packed=True,
             created_at=player.date_joined + (now - player.date_joined) * dice.random() ** 3)
        for player in dice.choices(players, k=10_000)
    )
User.objects.create_superuser("keeper", {password!r})
from django.db import connection
if connection.vendor == "postgresql":
    connection.cursor().execute("ANALYZE")
for run in ("first", "next"):
    began = time.perf_counter()
    count_days()
    print(f"the job's {{run}} run: {{time.perf_counter() - began:.1f}} s")
"""


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("--games", type=int, default=1_000_000)
    with tempfile.TemporaryDirectory() as data:
        site = Site(data).store_known_deals()
        print(site.run(FILL.format(games=parser.parse_args().games, password=PASSWORD)))
        with site:
            (staff := HttpPlayer(site.port)).sign_in("keeper")
            pages = [staff.request("/admin/statistics/") for _ in range(9)]
    median = sorted(page.seconds for page in pages)[4]
    print(f"the page: {median:.2f} s")
    if median > WITHIN or {page.status for page in pages} != {200}:
        sys.exit(f"The aim is {WITHIN} s.")


if __name__ == "__main__":
    main()

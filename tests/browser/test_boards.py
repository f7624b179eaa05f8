from tests.browser.chromium import PHONE

NAMES = ["Krishnaprasad", "laxmi_adhikari9"]
SEED = """
from datetime import date
from django.utils import timezone
from games.engine import VARIANTS
from games.play.new_games import start_new
from leaderboards.results.storage import store
for name in {names!r}:
    player = User.objects.create_user(name)
    game = start_new(player, VARIANTS["accordion"])
    figures = dict(day=date(2020, 1, 1), ended_at=timezone.now(), piles=12, ms=1_500_000, moves=100)
    store(Result(game=game, player=player, variant="accordion", **figures))
"""


def test_accordions_board_keeps_names_whole_on_a_phone(site, visit):
    site.run(SEED.format(names=NAMES))
    page = visit(PHONE).page
    page.goto("/leaderboard/accordion/2020-01-01/")
    lines = page.locator("[data-player] bdi").evaluate_all("all => all.map((name) => name.getClientRects().length)")
    assert lines == [1] * len(NAMES)

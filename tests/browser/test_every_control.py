"""Every button and link that a table shows either works with no connection, or says why not."""

from pathlib import Path

import pytest
from playwright.sync_api import TimeoutError

from tests.browser.chromium import PHONE
from tests.browser.table import line_of
from tests.games.play.test_chores import dead_end
from tests.servers import wait_for
from tests.won_deals import WON_DEALS

BEGUN = "klondike-1", WON_DEALS["klondike-1"]["deck"], [*line_of("klondike-1")[:3], "undo"]
STUCK = "klondike-3", dead_end()[0], [*dead_end()[1], *["s"] * 9]
# For each: the game, its kind, what ends or pauses it, where its controls are, and how many there are at least.
TABLES = {
    "playing": (BEGUN, "new", "", "#table", 28),
    "paused": (BEGUN, "new", "pause", ".felt", 1),
    "stuck": (STUCK, "new", "", ".tray", 10),
    "over": (BEGUN, "new", "give-up", ".felt", 6),
    "kept deal": (BEGUN, "offline", "", ".controls", 24),
}
START = """
from games.engine import VARIANTS, read_actions
from games.play.locked_game import lock_game
from games.play.new_games import start_game
game = start_game(Game.objects.get(pk={first!r}).player, VARIANTS[{variant!r}], {deck!r}, {kind!r})
with lock_game(game.pk) as locked:
    locked.act(0, read_actions({actions!r}))
print(game.get_absolute_url())
"""
IS_KEPT = "async () => Boolean(await caches.match(location.pathname))"


class Trial:
    """Presses one control after another, with a new game whenever one has changed the table."""

    def __init__(self, table, site, link, game, kind, last, scope):
        self.table, self.page, self.site, self.link, self.last, self.scope = table, table.page, site, link, last, scope
        variant, deck, actions = game
        table.open_deck(variant, deck).page.wait_for_function("() => navigator.serviceWorker.controller")
        actions = " ".join(map(str, actions))
        self.start = START.format(first=table.game_id, variant=variant, deck=deck, kind=kind, actions=actions)
        self.laid = None

    def lay(self):
        if self.page.evaluate("shown()") == self.laid:
            self.link.down = False
            self.page.evaluate("line = 'good'; dispatchEvent(new Event('online'))")
            return self.table.settled()
        self.page.goto("about:blank")  # the offline page would reload itself
        self.link.down = False
        self.page.goto(self.site.run(self.start))
        self.table.ready().settled()
        if self.last == "give-up":
            self.page.dispatch_event('[data-confirm="give-up"]', "click")
        else:
            wait_for(lambda: self.page.evaluate(IS_KEPT), "the copy")
        if self.last == "pause":
            self.table.control("pause").click()
        self.laid = self.table.settled().page.evaluate("shown()")

    def is_answered(self, path, press):
        self.page.evaluate(f"([path, scope]) => {{ {press} }}", [path, self.scope])
        try:
            return self.page.wait_for_function("() => hasAnswered()")
        except TimeoutError:
            return False

    def lost_before(self, path):
        self.link.down = True
        return self.is_answered(path, "press(path, scope, true)")

    def lost_during(self, path):
        self.link.down = True
        return self.is_answered(path, "press(path, scope)")

    def hanging(self, path):
        return self.is_answered(path, "line = 'hanging'; stayOnThePage(); press(path, scope)")

    def lost_after(self, path):
        """What it did to a game in play is still so after a reload."""
        if self.page.evaluate("([path, scope]) => leaves(path, scope)", [path, self.scope]):
            return True
        self.page.evaluate("([path, scope]) => press(path, scope)", [path, self.scope])
        shown, self.laid = self.table.settled().page.evaluate("shown()"), None
        if self.table.table.get_attribute("data-status") != "playing":
            return True
        self.link.down = True
        self.page.reload()
        return self.table.ready().page.evaluate("shown()") == shown


@pytest.mark.parametrize("name", TABLES)
def test_each_works_or_says_why_not(visit, site, link, name):
    *table, scope, least = TABLES[name]
    phone = visit(PHONE, base_url=link.url, reduced_motion="reduce")
    phone.page.add_init_script(path=Path(__file__).with_name("controls.js"))
    trial, silent = Trial(phone, site, link, *table, scope), []
    trial.lay()
    paths = phone.page.evaluate("(scope) => pathsIn(scope)", scope)
    assert len(paths) >= least
    for path, is_local in sorted(paths, key=lambda found: not found[1]):  # only a first game has a lesson to skip
        for lose in [trial.lost_before, trial.lost_during, trial.hanging, trial.lost_after][: 1 if is_local else 4]:
            trial.lay()
            if not lose(path):
                silent.append((lose.__name__, path))
    assert silent == []

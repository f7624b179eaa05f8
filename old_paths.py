"""Where released modules and names are now, so that programs written against a release still import them.

Each of the site's packages imports this first. It imports none of them until an old path is asked for.
"""

import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder
from pkgutil import resolve_name
from types import ModuleType
from typing import Any

# An old path, and the modules that have its names.
MOVED = {
    "accounts.addresses": "accounts.mail.addresses",
    "accounts.borrowed": "accounts.sign_in.library_messages",
    "accounts.confirming": "accounts.sign_in.confirmation",
    "accounts.email": "accounts.mail.views",
    "accounts.joining": "accounts.guests.merge",
    "accounts.language": "accounts.common.language",
    "accounts.leaving": "accounts.personal_data",
    "accounts.limits": "accounts.common.limits",
    "accounts.links": "accounts.mail.links",
    "accounts.locks": "accounts.common.locks",
    "accounts.mailing": "accounts.mail.outbox",
    "accounts.nicknames": "accounts.guests.nicknames",
    "accounts.paging": "accounts.common.batches",
    "accounts.passwords": "accounts.sign_in.passwords",
    "accounts.preferences": "accounts.preferences.choices",
    "accounts.resetting": "accounts.sign_in.password_reset",
    "accounts.returning": "accounts.common.redirects",
    "accounts.rows": "accounts.common.rows",
    "accounts.signing_in": "accounts.sign_in.forms",
    "accounts.streaming": "accounts.common.downloads",
    "accounts.unsent_preferences": "accounts.preferences.unsent",
    "games.clearing": "games.cleanup",
    "games.converters": "games.views.converters",
    "games.daily": "games.deals.calendar",
    "games.decks": "games.deals.shuffle",
    "games.engine.accordion": "games.catalogue.accordion.rules",
    "games.engine.freecell": "games.catalogue.freecell.rules",
    "games.engine.hint": "games.engine.habits",
    "games.engine.klondike": "games.catalogue.klondike.rules",
    "games.engine.numbers": "games.catalogue.freecell.numbers",
    "games.engine.spider": "games.catalogue.spider.rules",
    "games.examples": "games.render.examples games.former_names",
    "games.exporting": "games.play.export",
    "games.frame": "games.render.table",
    "games.help": "games.hints",
    "games.help.answering": "games.hints.answers games.former_names",
    "games.help.asking": "games.hints.questions",
    "games.help.knowledge": "games.hints.knowledge",
    "games.help.lanes": "games.lanes",
    "games.help.queue": "games.hints.queue",
    "games.help.rewinding": "games.hints.rewind",
    "games.history": "games.play.history",
    "games.joining": "games.play.guest_games",
    "games.locks": "games.play.locks",
    "games.log_format": "games.play.log_format",
    "games.log_manager": "games.play.log_manager",
    "games.markup": "games.render.board",
    "games.narration": "games.render.narration",
    "games.overview": "games.play.overview",
    "games.packing": "games.play.packed_logs",
    "games.preparing": "games.deals.supply games.deals.finding games.former_names",
    "games.scene": "games.render.scene",
    "games.sitting": "games.play.locked_game",
    "games.solver.accordion": "games.catalogue.accordion.solver",
    "games.solver.accordion.driver": "games.catalogue.accordion.solver.driver",
    "games.solver.accordion.kernels": "games.catalogue.accordion.solver.kernels",
    "games.solver.accordion.packing": "games.catalogue.accordion.solver.packing",
    "games.solver.freecell": "games.catalogue.freecell.solver",
    "games.solver.freecell.driver": "games.catalogue.freecell.solver.driver",
    "games.solver.freecell.kernels": "games.catalogue.freecell.solver.kernels",
    "games.solver.freecell.packing": "games.catalogue.freecell.solver.packing",
    "games.solver.klondike": "games.catalogue.klondike.solver",
    "games.solver.klondike.driver": "games.catalogue.klondike.solver.driver",
    "games.solver.klondike.kernels": "games.catalogue.klondike.solver.kernels",
    "games.solver.klondike.packing": "games.catalogue.klondike.solver.packing",
    "games.solver.klondike.searches": "games.catalogue.klondike.solver.searches",
    "games.solver.klondike.shortening": "games.catalogue.klondike.solver.shortening",
    "games.solver.spider": "games.catalogue.spider.solver",
    "games.solver.spider.beam": "games.catalogue.spider.solver.beam",
    "games.solver.spider.driver": "games.catalogue.spider.solver.driver",
    "games.solver.spider.kernels": "games.catalogue.spider.solver.kernels",
    "games.solver.spider.packing": "games.catalogue.spider.solver.packing",
    "games.solver.spider.scoring": "games.catalogue.spider.solver.scoring",
    "games.starting": "games.play.new_games games.deals.pool",
    "games.storing": "games.engine.stored_forms",
    "games.words": "games.render.words games.render.game_words games.former_names",
    "leaderboards.archive": "leaderboards.boards.archive",
    "leaderboards.asking": "leaderboards.friends.question",
    "leaderboards.attempts": "leaderboards.boards.attempts",
    "leaderboards.auditing": "leaderboards.results.audit",
    "leaderboards.boards": "leaderboards.boards.board",
    "leaderboards.challenges": "leaderboards.friends.challenges",
    "leaderboards.challenges.models": "leaderboards.friends.challenges.models",
    "leaderboards.challenges.sides": "leaderboards.friends.challenges.sides",
    "leaderboards.challenges.urls": "leaderboards.friends.challenges.urls",
    "leaderboards.challenges.views": "leaderboards.friends.challenges.views",
    "leaderboards.charts": "leaderboards.boards.charts",
    "leaderboards.circles": "leaderboards.friends.circles",
    "leaderboards.circles.models": "leaderboards.friends.circles.models",
    "leaderboards.circles.tables": "leaderboards.friends.circles.tables",
    "leaderboards.circles.urls": "leaderboards.friends.circles.urls",
    "leaderboards.circles.views": "leaderboards.friends.circles.views leaderboards.friends.circles.forms",
    "leaderboards.comparing": "leaderboards.friends.comparison",
    "leaderboards.excerpts": "leaderboards.boards.excerpts",
    "leaderboards.exporting": "leaderboards.friends.export",
    "leaderboards.friends": "leaderboards.friends.page",
    "leaderboards.markup": "leaderboards.boards.markup",
    "leaderboards.my_games": "leaderboards.profile.my_games",
    "leaderboards.placing": "leaderboards.boards.places",
    "leaderboards.profile": "leaderboards.profile.page",
    "leaderboards.races": "leaderboards.friends.races",
    "leaderboards.races.models": "leaderboards.friends.races.models",
    "leaderboards.races.running": "leaderboards.friends.races.stages",
    "leaderboards.races.standings": "leaderboards.friends.races.standings",
    "leaderboards.races.urls": "leaderboards.friends.races.urls",
    "leaderboards.races.views": "leaderboards.friends.races.views",
    "leaderboards.races.waiting": "leaderboards.friends.races.timeouts",
    "leaderboards.records": "leaderboards.profile.records",
    "leaderboards.replays": "leaderboards.results.replays",
    "leaderboards.results": "leaderboards.results.storage",
    "leaderboards.sharing": "leaderboards.results.share",
    "leaderboards.stranded": "leaderboards.results.lost_guests",
    "leaderboards.streaks": "leaderboards.profile.streaks",
    "leaderboards.views": "leaderboards.boards.views",
    "solitaire_site.installing": "solitaire_site.home_screen",
}
# Names that changed, by the old path of their module.
RENAMED = {
    "games.engine.notation": {"pile_name": "games.engine.notation:read_pile"},
    "games.markup": {"Board": "games.render.board:BoardMarkup"},
    "games.sitting": {"Sitting": "games.play.locked_game:LockedGame", "sit_at": "games.play.locked_game:lock_game"},
    "leaderboards.circles.tables": {"Standing": "leaderboards.friends.circles.tables:WeekRow"},
}


class _OldPaths(MetaPathFinder):
    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        if name not in MOVED and name not in RENAMED:
            return None
        real = PathFinder.find_spec(name, path)
        # A folder that an upgrade left holding only caches has no loader, and is no module.
        if real and real.loader:
            real.loader = _Forwarding(real.loader)
            return real
        return ModuleSpec(name, _Forwarding(None), is_package=any(old.startswith(f"{name}.") for old in MOVED))


class _Forwarding(Loader):
    """`own` loads what is at the old path today, such as a package that has taken the name of a module."""

    def __init__(self, own: Loader | None) -> None:
        self.own = own

    def exec_module(self, module: ModuleType) -> None:
        old = module.__name__
        homes, renamed = MOVED.get(old, "").split(), RENAMED.get(old, {})
        if self.own:
            self.own.exec_module(module)
        elif len(homes) == 1 and not renamed and not hasattr(module, "__path__"):
            sys.modules[old] = import_module(homes[0])  # the very module, so that setting a name in it still works
            return

        def find(name: str) -> Any:
            if name in renamed:
                return resolve_name(renamed[name])
            if f"{old}.{name}" in MOVED and not self.own:
                return import_module(f"{old}.{name}")
            if name == "__all__":
                spaces = [vars(module), renamed, *(vars(import_module(home)) for home in homes)]
                return [each for names in spaces for each in names if not each.startswith("_")]
            # Importing a package's own module asks for it here first, and must not load the others.
            if not name.startswith("__") and not PathFinder.find_spec(name, vars(module).get("__path__", [])):
                for home in map(import_module, homes):
                    if hasattr(home, name):
                        return getattr(home, name)
            raise AttributeError(f"module {old!r} has no attribute {name!r}")

        vars(module)["__getattr__"] = find


sys.meta_path.insert(0, _OldPaths())

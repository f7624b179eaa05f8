"""What a table shows of the solver's help, until its position changes."""

from games.engine import Advice, Verdict
from games.fairness.hint_trails import note_shown
from games.models import THINKING
from games.play.locked_game import LockedGame

BUSY = "busy"  # a game's verdict when its search never ran or was cut short. The markup says "unknown"


def think(locked: LockedGame, rewinding: bool = False) -> None:
    locked.game.verdict, locked.game.hint, locked.game.rewound = THINKING, "", 0 if rewinding else None


def tell(locked: LockedGame, advice: Advice, rewound: int | None = None) -> None:
    game, shown = locked.game, locked.game.hint
    game.verdict, game.hint, game.rewound = advice.verdict, str(advice.action or ""), rewound
    if game.hint not in ("", shown):
        note_shown(game, locked.position)


def tell_busy(locked: LockedGame, rewinding: bool = False) -> None:
    locked.game.verdict, locked.game.hint, locked.game.rewound = BUSY, "", 0 if rewinding else None


def tell_guess(locked: LockedGame, advice: Advice) -> None:
    """A hint that had no full search. Unless it is certain, the table says that the solver is busy."""
    tell(locked, advice)
    if advice.verdict == Verdict.UNKNOWN:
        locked.game.verdict = BUSY

"""What a locked game keeps of the solver's help."""

from games.engine import Advice, Verdict
from games.models import THINKING, Entry

from .stored_game import StoredGame

BUSY = "busy"  # a game's verdict when its search never ran or was cut short. The markup says "unknown"


class Verdicts(StoredGame):
    def mark_hinted(self) -> None:
        if self.game.in_play and not self.game.hinted:
            self.game.hinted = True
            self._log.add(Entry.Event.HINT, self.now)

    def think(self, rewinding: bool = False) -> None:
        self.game.verdict, self.game.hint, self.game.rewound = THINKING, "", 0 if rewinding else None

    def tell(self, advice: Advice, rewound: int | None = None) -> None:
        """Keep an answer on the table until the position changes."""
        self.game.verdict, self.game.hint, self.game.rewound = advice.verdict, str(advice.action or ""), rewound

    def tell_busy(self, rewinding: bool = False) -> None:
        self.game.verdict, self.game.hint, self.game.rewound = BUSY, "", 0 if rewinding else None

    def tell_guess(self, advice: Advice) -> None:
        """A hint that had no full search. Unless it is certain, the table says that the solver is busy."""
        self.tell(advice)
        if advice.verdict == Verdict.UNKNOWN:
            self.game.verdict = BUSY

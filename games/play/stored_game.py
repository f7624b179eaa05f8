"""What the parts of a `LockedGame` share: its row, its log, the time of the request, and storing what has changed."""

from django.utils import timezone

from accounts.common import rows
from games.engine import Refusal
from games.engine.errors import gettext_noop
from games.models import Game
from games.signals import game_ended

from .hint_trails import note_shown
from .log_writer import LogWriter


class StoredGame:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.now = timezone.now()
        self.position = game.position
        self._log = LogWriter(game)
        self._loaded = dict(vars(game))

    def check_in_play(self) -> None:
        if not self.game.in_play:
            raise Refusal(gettext_noop("This game is over."))
        if self.game.starts_in_ms(self.now):
            raise Refusal(gettext_noop("The race has not started yet."))

    def store(self) -> None:
        now = vars(self.game)
        changed = [name for name, was in self._loaded.items() if now[name] != was]
        rows.write(self.game, changed, self._log.unstored)
        if self.game.hint and {"hint", "piles"}.intersection(changed):
            note_shown(self.game, self.position)
        if "status" in changed:
            game_ended.send(Game, game=self.game)

"""The one path by which a game changes: lock it, apply through the engine, log, store."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime, timedelta
from functools import lru_cache, partial
from typing import Any
from uuid import UUID

from django.db import connection, transaction
from django.utils import timezone

from accounts.common import rows
from games.deals.calendar import today
from games.engine import (
    FINISH,
    STOCK,
    UNDO,
    Action,
    Advice,
    Move,
    Play,
    Position,
    Refusal,
    Verdict,
    finishing_moves,
    is_won,
)
from games.engine.cards import is_down
from games.engine.errors import Reason, gettext_noop
from games.engine.notation import read_action
from games.engine.play import Step, kept_at
from games.engine.stored_forms import (
    dump_kept,
    dump_position,
    dump_takeback,
    dump_tour,
    load_kept,
    load_tour,
    take_back,
)
from games.engine.tap import Tour
from games.models import THINKING, Entry, Game
from games.signals import game_ended

from .hint_trails import note_shown

BUSY = "busy"  # a game's verdict when its search never ran or was cut short. The markup says "unknown"
MOST_ACTIONS_IN_A_GAME = 20_000
MOST_REDOS = 500
TIME_TO_OPEN = timedelta(minutes=1)  # for a deal begun just before midnight on a slow connection
CLOCKS_AGREE_MS = 1000
# Any change to a game that a move must not overlook changes one of these.
_SIGNS_OF_CHANGE = ("player_id", "kind", "entries", "seq", "verdict", "hint", "paused")
_MS = timedelta(milliseconds=1)
_read_logged = lru_cache(4096)(read_action)  # each of a run of undos reads all that were undone before it


class Conflict(Reason):
    """The player acted on a table that has changed since."""

    def __init__(self) -> None:
        super().__init__(gettext_noop("This game has moved on, perhaps in another tab. Here is how it stands."))


class PastLimit(Reason):
    """More was asked for than the site allows."""


class TooOften(Reason):
    """The player must wait before asking again. `why` is in their language already."""

    def __init__(self, why: str) -> None:
        super().__init__("%(why)s", why=why)


class LockedGame:
    """A game that nobody else can change meanwhile. Get one from `lock_game`, which stores what was done."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.now = timezone.now()
        self.position = game.position
        self.steps: list[Step] = []
        self._loaded = dict(vars(game))
        self._written: dict[int, Entry] = {}

    def show(self) -> None:
        """The player can see the cards, so the clock runs."""
        if self.game.in_play and self.game.running_since is None:
            if self._is_overdue():
                self.game.kind = Game.Kind.PRACTICE
            self.game.paused = False
            self._start_clock(self.now)

    def _is_overdue(self) -> bool:
        """Left unopened until its day's replays are out, an attempt could be copied from them on a fresh clock."""
        day = self.game.day
        return day is not None and day < today() and self.now - self.game.created_at > TIME_TO_OPEN

    def start_at(self, when: datetime) -> None:
        """For a race, whose clocks all start together."""
        self.now = when
        self.show()

    def open(self) -> None:
        """The player has come to the table. It stays covered if they paused it."""
        self.game.visit += 1
        self.discount_absence()
        if not self.game.paused:
            self.show()

    def discount_absence(self) -> None:
        """The player has been away, and may not have been able to say so. Stop the clock where they were last seen."""
        game = self.game
        if game.can_pause and game.running_since is not None:
            self._stop_clock(max(game.running_since, game.played_at))

    def note_seen(self) -> None:
        if self.game.can_pause:
            self.game.played_at = self.now

    def note_played(self, ms: int) -> None:
        """The page's own clock has run this far. Only it knows of play that was offline, and it can only add time."""
        game = self.game
        running = game.running_since is not None
        missing = min(ms, (self.now - game.created_at) // _MS) - game.clock_ms(self.now)
        if missing > -CLOCKS_AGREE_MS:  # so the player has been here all along
            self.note_seen()
        if game.can_pause and missing > (CLOCKS_AGREE_MS if running else 0) and self._log_has_room():
            self._stop_clock(self.now)
            self._start_clock(self.now - missing * _MS)
            if not running:
                self._stop_clock(self.now)

    def leave(self, visit: int) -> None:
        """A page was closed or hidden. On a reload this arrives after the next page has opened, and is ignored."""
        if self.game.can_pause and visit == self.game.visit:
            self._stop_clock(self.now)

    def pause(self) -> None:
        self.check_in_play()
        if not self.game.can_pause:
            raise Refusal(gettext_noop("The clock of a daily deal or a race never stops."))
        self._stop_clock(self.now)
        self.game.paused = self.game.running_since is None

    def act(self, seq: int, actions: Sequence[Action]) -> None:
        """Apply actions in order. Those before a refused one stay."""
        game = self.game
        request = " ".join(map(str, (seq, *actions)))
        if seq != game.seq:
            if request != game.last_request:
                raise Conflict
            # The answer was lost. Whatever is left was refused then, and is refused again.
            if not (actions := actions[game.seq - seq :]):
                return
        self.check_in_play()
        self._check_room(len(actions))
        self.show()
        for action in actions:
            self._apply(action)
            game.last_request = request

    def finish_if_offered(self) -> None:
        """As part of the request before it, which may be sent again."""
        if self.game.in_play and (request := self.game.last_request) and finishing_moves(self.position):
            self._apply(FINISH)
            self.game.last_request = request

    def undo_card_move(self) -> None:
        """Takes back the last move of cards, and the taps on the stock since."""
        self.check_in_play()
        self._check_room(1)
        self.show()
        self._apply(UNDO)
        while self.game.depth and self.game.undone.split()[-1].removesuffix("*") == str(STOCK):
            self._check_room(1)
            self._apply(UNDO)

    def restart(self) -> None:
        """Back to the deal. The clock and the count go on, unless this is practice: the cards have been seen."""
        self.check_in_play()
        self._check_room(1)
        game = self.game
        self.show()
        if game.kind == Game.Kind.PRACTICE:
            game.banked_ms, game.running_since, game.moves = 0, self.now, 0
        game.top = game.depth = 0
        self._log(Entry.Event.RESTART)
        self._jump(game.dealt)

    def give_up(self) -> None:
        if self.game.status != Game.Status.GIVEN_UP:
            self.check_in_play()
            self._log(Entry.Event.GIVE_UP)
            self._advance(self.position, Tour())
            self._end(Game.Status.GIVEN_UP)

    def mark_hinted(self) -> None:
        if self.game.in_play and not self.game.hinted:
            self.game.hinted = True
            self._log(Entry.Event.HINT)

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

    def go_back(self, moves: int, position: Position, top: int) -> None:
        """As `take_back`, for a caller who knows where that leads. Thousands of moves take milliseconds."""
        self.check_in_play()
        game = self.game
        _log_undos(game, moves, self.now)
        game.top, game.depth = top, game.depth - moves
        game.entries, game.seq = game.entries + moves, game.seq + moves - 1
        self._jump(position)

    def take_back(self, moves: int) -> None:
        for _ in range(moves):
            self._apply(UNDO)

    def check_in_play(self) -> None:
        if not self.game.in_play:
            raise Refusal(gettext_noop("This game is over."))
        if self.game.starts_in_ms(self.now):
            raise Refusal(gettext_noop("The race has not started yet."))

    def _check_room(self, actions: int) -> None:
        if self.game.seq + actions > MOST_ACTIONS_IN_A_GAME:
            message = gettext_noop("A game can have at most %(most)s actions. Give up, and start another.")
            raise PastLimit(message, most=MOST_ACTIONS_IN_A_GAME)

    def _apply(self, action: Action) -> None:
        self.check_in_play()
        game, before = self.game, self.position
        undone = list(map(_read_logged, game.undone.split()))
        recall = partial(self._recall, undone)
        play = Play(before, load_tour(game.tour), [], recall, undone, game.depth, load_kept(game.kept_down))
        moves = play.act(action)
        if action == UNDO:
            self._log(UNDO)
            self.steps.append(Step(before, UNDO, play.position))
        else:
            made = play.made[-1]
            self._log_move(str(made), dump_takeback(before, play.position))
            game.moves += len(moves)
            game.finish_moves += len(moves) if made == FINISH else 0
            self.steps.append(Step(before, made if isinstance(made, str) else moves[0], play.position))
        if (step := self.steps[-1]).action != STOCK:
            game.last_moved = _where_it_landed(step)
        game.undone, game.kept_down = " ".join(map(str, undone[-MOST_REDOS:])), dump_kept(play.kept_down)
        game.stock_seen = game.stock_seen or not any(map(is_down, play.position.piles.get("s", ())))
        self._advance(play.position, play.tour)
        if is_won(play.position):
            self._end(Game.Status.WON)

    def _recall(self, undone: list[Action], position: Position) -> Position | None:
        game = self.game
        if not game.top:
            return None
        entry = self._written.get(game.top) or game.log.get(number=game.top)
        game.top, game.depth = entry.below, game.depth - 1
        undone.append(read_action(entry.action))
        return take_back(position, entry.takeback)

    def _jump(self, position: Position) -> None:
        """Back to the position at the game's depth, with nothing to redo."""
        game = self.game
        game.undone = game.last_moved = ""
        game.kept_down = dump_kept(kept_at(load_kept(game.kept_down), game.depth))
        self._advance(position, Tour())

    def _advance(self, position: Position, tour: Tour) -> None:
        game = self.game
        self.position = position
        game.piles, game.tour = dump_position(position), dump_tour(tour)
        game.seq += 1
        game.played_at = self.now
        game.hint = game.verdict = game.last_request = ""
        game.rewound = None

    def _end(self, status: Game.Status) -> None:
        game = self.game
        game.banked_ms, game.running_since = game.clock_ms(self.now), None
        game.status, game.paused = status, False

    def _start_clock(self, at: datetime) -> None:
        self.game.running_since = at
        self._log(Entry.Event.START, at)

    def _stop_clock(self, at: datetime) -> None:
        game = self.game
        if game.running_since is not None and self._log_has_room():
            game.banked_ms, game.running_since = game.clock_ms(at), None
            self._log(Entry.Event.STOP, at)

    def _log_has_room(self) -> bool:
        """Stopping the clock is no action, so the limit on actions does not bound the log."""
        return self.game.entries < 2 * MOST_ACTIONS_IN_A_GAME

    def _log_move(self, move: str, takeback: str) -> None:
        game = self.game
        self._log(move, below=game.top, takeback=takeback)
        game.top, game.depth = game.entries, game.depth + 1

    def _log(self, action: str, at: datetime | None = None, **fields: Any) -> None:
        self.game.entries += 1
        number = self.game.entries
        self._written[number] = Entry(game_id=self.game.pk, number=number, action=action, at=at or self.now, **fields)

    def store(self) -> None:
        changed = self._changed()
        rows.write(self.game, changed, list(self._written.values()))
        if self.game.hint and {"hint", "piles"}.intersection(changed):
            note_shown(self.game, self.position)
        if "status" in changed:
            game_ended.send(Game, game=self.game)

    def store_unlocked(self) -> bool:
        """False, with nothing stored, unless moves were made, the game goes on, and nobody else has changed it."""
        expected = {name: self._loaded[name] for name in _SIGNS_OF_CHANGE}
        entries = list(self._written.values())
        return bool(entries) and self.game.in_play and rows.write_if(self.game, expected, self._changed(), entries)

    def _changed(self) -> list[str]:
        now = vars(self.game)
        return [name for name, was in self._loaded.items() if now[name] != was]


def _where_it_landed(step: Step) -> str:
    """For `Game.last_moved`. Empty if the card has left the table, or there was no one card."""
    before, move, after = step
    if not isinstance(move, Move) or len(landed := after[move.target]) <= len(before[move.target]):
        return ""
    card = before[move.source][-move.size]
    return f"{move.target} {len(landed) - 1 - landed[::-1].index(card)} {card}" if card in landed else ""


def _log_undos(game: Game, count: int, at: datetime) -> None:
    """The database makes the rows: building them in Python would hold the lock twenty times as long."""
    game_id, when = Game._meta.pk.get_db_prep_value(game.pk, connection), connection.ops.adapt_datetimefield_value(at)
    with connection.cursor() as cursor:
        cursor.execute(
            f"INSERT INTO {Entry._meta.db_table} (game_id, number, action, at, below, takeback) "
            "WITH RECURSIVE numbers (number) AS "
            "(SELECT CAST(%s AS integer) UNION ALL SELECT number + 1 FROM numbers WHERE number < %s) "
            "SELECT %s, number, %s, %s, 0, '' FROM numbers",
            [game.entries + 1, game.entries + count, game_id, UNDO, when],
        )


def try_unlocked(pk: UUID, player_id: int | None, play: Callable[[LockedGame], None]) -> LockedGame | None:
    """Play with no transaction, which saves PostgreSQL two round trips. `play` must change only the locked game.

    None means that nothing was done, and that it needs `lock_game`.
    """
    game = rows.fetch(Game, pk) if connection.vendor == "postgresql" else None
    if game is None or game.player_id != player_id:
        return None
    locked = LockedGame(game)
    try:
        play(locked)
    except (Reason, Entry.DoesNotExist):  # a log is packed once its game has ended
        return None
    return locked if locked.store_unlocked() else None


@contextmanager
def lock_game(pk: UUID, **required: Any) -> Iterator[LockedGame]:
    """Lock one game, or raise Game.DoesNotExist. What was done before a refusal or conflict is stored too."""
    stopped_by = None
    with transaction.atomic():
        game = rows.fetch(Game, pk, lock=True)
        if game is None or any(getattr(game, name) != value for name, value in required.items()):
            raise Game.DoesNotExist
        locked = LockedGame(game)
        try:
            yield locked
        except Reason as reason:
            stopped_by = reason
        locked.store()
    if stopped_by:
        raise stopped_by

"""What searches have found, stored by deal and position so that everybody on a deal shares it."""

import hashlib
from collections.abc import Sequence
from uuid import UUID

from games.engine import FINISH, Advice, Move, Position, Verdict, finishing_moves, is_won, make_move
from games.engine.notation import read_action, read_moves
from games.engine.stored_forms import dump_position
from games.models import StoredHint


def _digest(text: str) -> UUID:
    return UUID(bytes=hashlib.blake2b(text.encode(), digest_size=16).digest())


class Knowledge:
    def __init__(self, variant: str, deck: str) -> None:
        self.deal = _digest(f"{variant} {deck}")
        self._hints = StoredHint.objects.filter(deal=self.deal)

    def advice(self, position: Position) -> Advice | None:
        if finishing_moves(position):
            return Advice(Verdict.WINNABLE, FINISH)
        hint = self._hints.filter(position=_digest(dump_position(position))).first()
        if hint is None:
            return None
        return Advice(Verdict.WINNABLE, read_action(hint.move)) if hint.move else Advice(Verdict.LOST)

    def latest_winnable(self, positions: Sequence[Position]) -> int | None:
        keys = [_digest(dump_position(position)) for position in positions]
        winnable = set(self._hints.filter(position__in=keys).exclude(move="").values_list("position", flat=True))
        return max((at for at, key in enumerate(keys) if key in winnable), default=None)

    def way_to_win(self, position: Position) -> list[Move]:
        """The moves that Hint would give, from a position known to be winnable."""
        line: list[Move] = []
        while not is_won(position) and not (rest := finishing_moves(position)):
            line += read_moves(self._hints.get(position=_digest(dump_position(position))).move)
            position = make_move(position, line[-1])
        return line if is_won(position) else line + rest

    def store_win(self, position: Position, line: Sequence[Move]) -> None:
        """A position keeps its first move, so hints only ever cross to an older line, and cannot loop."""
        moves = {}
        for move in line:
            moves[_digest(dump_position(position))] = str(move)
            position = make_move(position, move)
        self._store(moves)

    def store_loss(self, position: Position) -> None:
        self._store({_digest(dump_position(position)): ""})

    def _store(self, moves: dict[UUID, str]) -> None:
        # In one order, so that two workers storing lines that cross cannot deadlock.
        hints = [StoredHint(deal=self.deal, position=key, move=move) for key, move in sorted(moves.items())]
        StoredHint.objects.bulk_create(hints, ignore_conflicts=True)

"""What searches have found, stored by deal and position so that everybody on a deal shares it."""

from collections.abc import Sequence
from typing import NamedTuple
from uuid import UUID

from games.engine import FINISH, STOCK, Advice, Move, Position, Verdict, finishing_moves, is_won, make_move
from games.engine.notation import read_action, read_moves
from games.engine.stored_forms import dump_position
from games.models import CoachedHint, StoredHint
from games.play.digests import digest

AHEAD = 12  # moves of cards kept with a coached hint, from which its reason is told


def _key(position: Position) -> UUID:
    return digest(dump_position(position))


def _ahead(line: Sequence[Move]) -> str:
    """Taps are not counted, so that a hint can say which card they are heading for."""
    of_cards = [at for at, move in enumerate(line) if move != STOCK]
    return " ".join(map(str, line[: of_cards[AHEAD - 1] + 1] if of_cards[AHEAD:] else line))


class CoachedLine(NamedTuple):
    line: list[Move]  # a hint's move, and what it prepares
    peeked: bool = False


class HintStore:
    def __init__(self, variant: str, deck: str) -> None:
        self.deal = digest(f"{variant} {deck}")
        self._hints = StoredHint.objects.filter(deal=self.deal)
        self._coached = CoachedHint.objects.filter(deal=self.deal)
        self._wins: dict[UUID, Sequence[Move]] = {}  # those stored through this object

    def coached(self, position: Position) -> CoachedLine | None:
        hint = self._coached.filter(position=_key(position)).first()
        return CoachedLine(read_moves(hint.line), hint.peeked) if hint else None

    def advice(self, position: Position) -> Advice | None:
        if finishing_moves(position):
            return Advice(Verdict.WINNABLE, FINISH)
        if coached := self.coached(position):
            return Advice(Verdict.WINNABLE, coached.line[0])
        hint = self._hints.filter(position=_key(position)).first()
        if hint is None:
            return None
        return Advice(Verdict.WINNABLE, read_action(hint.move)) if hint.move else Advice(Verdict.LOST)

    def wants_coaching(self, position: Position) -> bool:
        """Whether the only winning move known is the solver's."""
        known = self.advice(position)
        return known is not None and isinstance(known.action, Move) and not self.coached(position)

    def latest_winnable(self, positions: Sequence[Position]) -> int | None:
        keys = [_key(position) for position in positions]
        winnable = set(self._hints.filter(position__in=keys).exclude(move="").values_list("position", flat=True))
        return max((at for at, key in enumerate(keys) if key in winnable), default=None)

    def way_to_win(self, position: Position) -> list[Move]:
        """The moves that Hint would give, from a position known to be winnable."""
        line: list[Move] = []
        while not is_won(position) and not (rest := finishing_moves(position)):
            coached = self.coached(position)
            line += coached.line[:1] if coached else read_moves(self._hints.get(position=_key(position)).move)
            position = make_move(position, line[-1])
        return line if is_won(position) else line + rest

    def any_win(self, position: Position) -> list[Move]:
        """From a position known to be winnable. One that has just been stored spares two queries for each move."""
        return list(self._wins.get(_key(position)) or self.way_to_win(position))

    def first_that_loses(self, position: Position, moves: Sequence[Move]) -> Move | None:
        """Of these legal moves, as far as searches have proved."""
        keys = {move: _key(make_move(position, move)) for move in moves}
        lost = set(self._hints.filter(position__in=keys.values(), move="").values_list("position", flat=True))
        return next((move for move, key in keys.items() if key in lost), None)

    def store_win(self, position: Position, line: Sequence[Move]) -> None:
        """A position keeps its first move, so hints only ever cross to an older line, and cannot loop."""
        moves = {}
        for move in line:
            moves[_key(position)] = str(move)
            position = make_move(position, move)
        if is_won(position) and len(moves) == len(line):
            self._wins |= {key: line[at:] for at, key in enumerate(moves)}
        self._store(moves)

    def store_coached(self, position: Position, line: Sequence[Move], peeked_at: int | None = None) -> None:
        """The line must end in a win, or at a winnable position from which no move leads back. Then no hints loop."""
        hints = []
        self.store_win(position, line)
        for at, move in enumerate(line):
            ahead = _ahead(line[at:])
            hints.append(CoachedHint(deal=self.deal, position=_key(position), line=ahead, peeked=at == peeked_at))
            position = make_move(position, move)
        CoachedHint.objects.bulk_create(sorted(hints, key=lambda hint: hint.position), ignore_conflicts=True)

    def store_loss(self, position: Position) -> None:
        self._store({_key(position): ""})

    def _store(self, moves: dict[UUID, str]) -> None:
        # In one order, so that two workers storing lines that cross cannot deadlock.
        hints = [StoredHint(deal=self.deal, position=key, move=move) for key, move in sorted(moves.items())]
        StoredHint.objects.bulk_create(hints, ignore_conflicts=True)

"""The reasons for hints that games share in which cards are built in columns and end at home."""

from itertools import chain

from games.engine import STOCK, Move, Position
from games.engine.cards import is_down
from games.engine.errors import gettext_noop
from games.engine.piles import Role, role_of

from .claims import Claim, Later, Plan, empties_a_column, spot_at, turns_up
from .game_words import GameWords

# What a move is for: when that is the next move, and when it comes later.
_TO_TURN_UP = (
    gettext_noop("so that the %(card)s can move and turn up a card"),
    gettext_noop("so that the %(card)s can soon move and turn up a card"),
)
_TO_GO_HOME = (
    gettext_noop("so that the %(card)s can go home"),
    gettext_noop("so that the %(card)s can soon go home"),
)
_TO_EMPTY = (
    gettext_noop("so that the %(card)s can move and empty a column"),
    gettext_noop("so that the %(card)s can soon move and empty a column"),
)
_TO_BUILD = (
    gettext_noop("so that the %(card)s can go on the %(other)s"),
    gettext_noop("so that the %(card)s can soon go on the %(other)s"),
)
_TO_FILL = (
    gettext_noop("so that the %(card)s can go to an empty column"),
    gettext_noop("so that the %(card)s can soon go to an empty column"),
)


def aim_at(later: Later, messages: tuple[str, str]) -> Claim:
    message = messages[not later.is_next]
    return Claim(message, later.card, later.onto if "%(other)s" in message else None, is_aim=True)


class ColumnWords(GameWords):
    def result(self, position: Position, move: Move) -> Claim | None:
        if turns_up(position, move):
            hidden = {column: sum(map(is_down, position[column])) for column in position.having(Role.COLUMN)}
            if hidden.pop(move.source) > max(hidden.values()) > 0:
                return Claim(gettext_noop("it turns up a card in the column with the most face-down cards"))
            return Claim(gettext_noop("it turns up a card"))
        return None

    def aim(self, plan: Plan) -> Claim | None:
        if plan.move == STOCK:
            return None
        prepared = plan.prepared()
        if plan.move in plan.position.variant.rules.safe_moves(plan.position):  # which needs no far-off reason
            prepared = [later for later in prepared if later.is_next]
        movable = plan.movable() if prepared else set()
        blocked = [later for later in prepared if later.card not in movable]
        aims = chain(
            map(self.chief_aim, blocked),
            (self.lesser_aim(later) or (_to_empty(later) if later in blocked else None) for later in prepared),
            map(_to_place, prepared),
        )
        return next(filter(None, aims), None)

    def chief_aim(self, later: Later) -> Claim | None:
        """What a whole plan may be for, if a card that cannot move yet does it."""
        return aim_at(later, _TO_TURN_UP) if turns_up(later.before, later.move) else None

    def lesser_aim(self, later: Later) -> Claim | None:
        return aim_at(later, _TO_GO_HOME) if role_of(later.move.target) is Role.HOME else None

    def small_result(self, position: Position, move: Move) -> Claim | None:
        if move == STOCK:
            return None
        if move in position.variant.rules.safe_moves(position):
            return Claim(gettext_noop("no card needs to be built on it"))
        if empties_a_column(position, move):
            return Claim(gettext_noop("it empties a column"))
        if role_of(move.source) is Role.CELL and role_of(move.target) is not Role.CELL:
            return Claim(gettext_noop("it empties a cell"))
        return _uncovers(position, move)


def _uncovers(position: Position, move: Move) -> Claim | None:
    """It is no gain to leave a card that it was built on."""
    if role_of(move.source) is not Role.COLUMN or len(position[move.source]) == move.size:
        return None
    under, card = spot_at(position, move.source, move.size + 1), position[move.source][-move.size]
    if is_down(under.card) or card in position.variant.rules.takes(move.source, under.card):
        return None
    return Claim(gettext_noop("it uncovers the %(card)s"), under)


def _to_empty(later: Later) -> Claim | None:
    return aim_at(later, _TO_EMPTY) if empties_a_column(later.before, later.move) else None


def _to_place(later: Later) -> Claim | None:
    if role_of(later.move.target) is not Role.COLUMN:
        return None
    if not later.before[later.move.target]:
        return aim_at(later, _TO_FILL)
    return aim_at(later, _TO_BUILD) if later.onto else None

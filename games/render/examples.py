"""The examples on the rules pages. The engine plays each one, so a page cannot disagree with the game."""

import random
from dataclasses import dataclass, field
from itertools import groupby

from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from games.engine import VARIANTS, Move, Play, Position, Refusal, deal, read_actions
from games.engine.moves import after_moves, rules_of
from games.engine.notation import read_moves
from games.engine.piles import Role, role_of

from .board import picture
from .game_words import pointed_move
from .words import pile_name, reason_text


@dataclass(frozen=True)
class Drawn:
    name: str
    role: Role
    cards: SafeString

    @property
    def label(self) -> str:
        """For the piles that a picture does not tell apart by their shape."""
        return {Role.HOME: _("home"), Role.STOCK: _("stock"), Role.WASTE: _("waste"), Role.CELL: _("cell")}.get(
            self.role, ""
        )


def _draw(position: Position, piles: list[str]) -> list[Drawn]:
    shown = [pile for pile in piles if pile in position.piles]
    return [Drawn(pile_name(pile), role_of(pile), mark_safe("".join(map(picture, position[pile])))) for pile in shown]


@dataclass(frozen=True)
class Example:
    """An action on a corner of a table. `others` are piles that matter but are not drawn."""

    variant: str
    piles: dict[str, str]
    action: str
    others: dict[str, str] = field(default_factory=dict)

    def play(self) -> Play:
        variant = VARIANTS[self.variant]
        piles = dict.fromkeys(rules_of(variant).layout, "") | self.others | self.piles
        return Play(Position(variant, {pile: tuple(cards.split()) for pile, cards in piles.items()}))

    def before(self) -> list[Drawn]:
        return _draw(self.play().position, list(self.piles))

    def outcome(self) -> dict[str, object]:
        play = self.play()
        try:
            play.act(*read_actions(self.action))
        except Refusal as refusal:
            return {"refusal": reason_text(refusal)}
        return {"after": _draw(play.position, list(self.piles))}


@dataclass(frozen=True)
class Misstep(Example):
    """An example whose action is a mistake, with a better line."""

    better: str = field(kw_only=True)

    def mistake(self) -> tuple[Position, Move, list[Move]]:
        return self.play().position, read_moves(self.action)[0], read_moves(self.better)

    def start(self) -> list[list[Drawn]]:
        return self._rows([])

    def ways(self) -> list[dict[str, object]]:
        """The mistake and then the better line: the moves in words, and the piles after them."""
        position, move, better = self.mistake()
        return [
            {
                "moves": [pointed_move(after_moves(position, line[:at]), each) for at, each in enumerate(line)],
                "rows": self._rows(line),
            }
            for line in ([move], better)
        ]

    def _rows(self, line: list[Move]) -> list[list[Drawn]]:
        """Places lie in tiers, each one longer than the last, above the other piles."""
        position = after_moves(self.play().position, line)
        covers = position.variant.rules.covers

        def tier(pile: str) -> int:
            return 1 + tier(covers[pile][0]) if pile in covers else int(role_of(pile) is Role.PLACE)

        # A deal lengthens a row, so all its piles are drawn.
        piles = position.having(Role.ROW) + [pile for pile in self.piles if role_of(pile) is not Role.ROW]
        rows = [(height, list(row)) for height, row in groupby(piles, tier)]
        return [_draw(position, row) for height, row in rows if not height or any(position[place] for place in row)]


@dataclass(frozen=True)
class Dealt:
    """The columns, the row or the places of a fresh deal."""

    variant: str

    @property
    def area(self) -> str:
        """The class by which a game's style sheet lays out its places."""
        return "places" if VARIANTS[self.variant].rules.by_role[Role.PLACE] else ""

    def piles(self) -> list[Drawn]:
        variant = VARIANTS[self.variant]
        position = deal(variant, random.Random(1).sample(variant.pack, len(variant.pack)))
        return _draw(position, [pile for role in (Role.COLUMN, Role.ROW, Role.PLACE) for pile in position.having(role)])

"""The examples on the rules pages. The engine plays each one, so a page cannot disagree with the game."""

import random
from dataclasses import dataclass, field

from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from games.engine import VARIANTS, Play, Position, Refusal, deal, read_actions
from games.engine.moves import rules_of
from games.engine.piles import Role, role_of

from .board import picture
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
        piles = dict.fromkeys(rules_of(variant).layout, "") | self.piles | self.others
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

"""Cards and piles as HTML.

Written in Python because a template loop over the cards costs more than all the rest of a move.
The attributes that the table's script reads are listed in games/catalogue/README.md.
"""

from collections.abc import Container, Iterable, Sequence
from functools import cache

from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from common.language import digits
from games.engine import STOCK, VARIANTS, Card, Move, Position, Tap, legal_moves
from games.engine.cards import face_up, is_down
from games.engine.piles import Role, role_of
from games.engine.tap import Tour, in_tap_order

from .claims import Spot
from .game_words import words_of
from .layout import Marks, layout_of, listed
from .words import card_name, pile_name

BACK = '<span data-card="#"><i></i></span>'
_AREAS = {
    Role.HOME: "homes",
    Role.STOCK: "spare",
    Role.WASTE: "spare",
    Role.CELL: "spare",
    Role.COLUMN: "columns",
    Role.ROW: "row",
    Role.PLACE: "places",
}
_TURNS = 'data-turns name="actions" value="s"'


def face(card: Card) -> str:
    """faces.css draws it."""
    return f'<b class="r{card[0]} {card[1]}"></b>'


def picture(card: Card) -> SafeString:
    """A card that is only looked at."""
    if is_down(card):
        name = escape(_("face-down card"))
        return mark_safe(f'<span class="card back" role="img" aria-label="{name}"><i></i></span>')
    return mark_safe(f'<span class="card" role="img" aria-label="{escape(card_name(card))}">{face(card)}</span>')


def _marked(marks: Marks) -> str:
    return "".join(f' data-{name}="{escape(value)}"' for name, value in marks.items())


def _filled(marks: Marks) -> str:
    return _marked({name: value for name, value in marks.items() if value})


@cache
def _button(pile: str, size: int) -> str:
    """The start of the button of the card that is `size` from the top."""
    if size > 1 and role_of(pile) is not Role.COLUMN:
        return "<button inert"
    return f'<button name="actions" value="{Tap(pile, size)}"'


@cache
def _card(game: str, card: Card, language: str) -> str:
    """The end of a face-up card's button: all that does not depend on where it lies."""
    marks = _filled(layout_of(game).card_marks(card))
    return f' data-card="{card}"{marks} aria-label="{escape(card_name(card))}">{face(card)}</button>'


@cache
def _pile_rules(variant: str, pile: str) -> str:
    """A pile's attributes that never change."""
    layout, role = layout_of(VARIANTS[variant].game), role_of(pile)
    marks = {
        "pile": pile,
        "role": role,
        "lifts": layout.lifts(pile),
        "takes": listed(layout.rules.takes(pile, None)),
        "accepts": layout.accepts[pile],
        "effect": layout.effect(pile),
        "under": " ".join(layout.rules.covers.get(pile, ())),
    }
    if role is not Role.STOCK:
        return _filled(marks)
    marks["deals"] = " ".join(layout.deals(VARIANTS[variant]))
    marks["refill"] = layout.rules.by_role[Role.WASTE][0] if layout.rules.stock_comes_round else ""
    return _filled(marks) + _marked(layout.stock_marks)


@cache
def _pile(variant: str, pile: str, face_down: int, empty: bool, language: str) -> str:
    name = pile_name(pile)
    if empty:
        name = _("%(pile)s, empty") % {"pile": name}
    elif face_down:
        name = _("%(pile)s, %(count)s face down") % {"pile": name, "count": digits(face_down)}
    return f'<div{_pile_rules(variant, pile)} role="group" aria-label="{escape(name)}"'


class BoardMarkup:
    """A position's piles, with where each card may go. `held` is for the layout's `top_button`.

    `last_moved` is as in `Game`, and `kept_down` has the cards that do not go home by themselves.
    `aims` are the cards that the hint's reason is about. `deck` is for the layout's `deal_marks`.
    """

    def __init__(
        self,
        position: Position,
        tour: Tour,
        hint: Move | None,
        playable: bool,
        held: str = "",
        last_moved: str = "",
        kept_down: Container[Card] = (),
        aims: Iterable[Spot] = (),
        deck: Sequence[Card] = (),
    ) -> None:
        self.position, self.hint, self.playable, self.held = position, hint, playable, held
        self.last_moved, self.kept_down = last_moved, kept_down
        self.aims = {(spot.pile, len(position[spot.pile]) - spot.height) for spot in aims}
        self.variant, self.language = position.variant.name, get_language() or ""
        self.game, self.rules = position.variant.game, position.variant.rules
        self.layout = layout_of(self.game)
        self.deal_marks = self.layout.deal_marks(position, deck) if deck else {}
        self.moves = legal_moves(position) if playable else []
        by_run: dict[str, dict[int, list[Move]]] = {}
        for legal in self.moves:
            for move in self.rules.spellings(legal) if legal.target else ():
                by_run.setdefault(move.source, {}).setdefault(move.size, []).append(move)
        self.runs = {
            source: {size: in_tap_order(position, moves, tour) if moves[1:] else moves for size, moves in runs.items()}
            for source, runs in by_run.items()
        }

    def html(self) -> SafeString:
        areas: dict[str, list[str]] = {area: [] for area in _AREAS.values()}
        for pile in self.position.piles:
            role = role_of(pile)
            areas[_AREAS[role]].append(self._stock(pile) if role is Role.STOCK else self._pile(pile))
        inside = "".join(f'<div class="{area}">{"".join(piles)}</div>' for area, piles in areas.items() if piles)
        collects = _filled(self.layout.collect_marks(self.position.variant))
        extra = _marked({**self.layout.board_marks, **self.deal_marks}) + collects + ("" if self.playable else " inert")
        return mark_safe(f'<div class="board"{extra}>{inside}</div>')

    def _back(self, card: Card) -> str:
        return BACK

    def _pile(self, pile: str, state: str = "") -> str:
        cards, runs, hint = self.position[pile], self.runs.get(pile, {}), self.hint
        covered = pile in self.rules.covers and self.rules.is_covered(self.position.piles, pile)
        lit = self.layout.lit(hint).get(pile, 0) if hint and hint.target else 0
        html = [_pile(self.variant, pile, "".join(cards).count("#"), not cards, self.language), state]
        if hint and hint.target == pile:
            html.append(" data-lit")
        if covered:
            html.append(" data-covered")
        if 1 in runs and (marks := self.layout.open_marks(runs[1])):
            html.append(_marked(marks))
        html.append(">")
        size, movable = len(cards), self.layout.undimmed(self.position, pile)
        last = len(cards) - int(self.last_moved.split()[1]) if self.last_moved.startswith(pile + " ") else 0
        for card in cards:
            if is_down(card):
                html.append(self._back(card))
            else:
                own = size == 1 and self.layout.top_button(self.position, pile, runs.get(1, ()), self.held)
                html.append(own or _button(pile, size))
                if covered:
                    html.append(' aria-disabled="true"')
                if size in runs:
                    html.append(f' data-to="{" ".join([move.target for move in runs[size]])}"')
                if size <= lit:
                    html.append(" data-lit")
                elif self.aims and (pile, size) in self.aims and (size == 1 or role_of(pile) is Role.COLUMN):
                    html.append(' data-lit="aim"')
                if size > movable:
                    html.append(" data-dim")
                if size == last and self.last_moved.endswith(card):
                    html.append(" data-last")
                if card in self.kept_down:
                    html.append(" data-kept")
                html.append(_card(self.game, card, self.language))
            size -= 1
        html.append("</div>")
        return "".join(html)

    def _stock(self, pile: str) -> str:
        is_open, lit = " data-open" if STOCK in self.moves else "", " data-lit" if self.hint == STOCK else ""
        if self.layout.lifts(pile):
            icon = '<svg class="icon" aria-hidden="true"><use href="#on"/></svg>'
            label = escape(_("Turn the stock"))
            return f'{self._pile(pile, is_open)}<button class="turn" {_TURNS}{lit} aria-label="{label}">{icon}</button>'
        label = escape(words_of(self.game).stock(self.position))
        backs = "".join(map(self._back, self.position[pile]))
        return f'<button{_pile_rules(self.variant, pile)} {_TURNS}{is_open}{lit} aria-label="{label}">{backs}</button>'


class DealtMarkup(BoardMarkup):
    """An offline deal as it was dealt. Its backs name their cards, so no other game may be drawn with this."""

    def __init__(self, dealt: Position) -> None:
        super().__init__(dealt, Tour(), None, playable=True)

    def _back(self, card: Card) -> str:
        return f'<span data-card="#" data-face="{face_up(card)}"><i></i></span>'

    def faces(self) -> SafeString:
        """What each back turns into."""
        unseen = sorted({face_up(card) for cards in self.position.piles.values() for card in cards if is_down(card)})
        return mark_safe("".join(f"<button{_card(self.game, card, self.language)}" for card in unseen))

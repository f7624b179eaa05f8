"""Cards and piles as HTML.

Written in Python because a template loop over the cards costs more than all the rest of a move.
The attributes that the table's script reads are listed in docs/table.md.
"""

from collections.abc import Iterable
from functools import cache

from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from accounts.common.language import digits
from games.catalogue.accordion.rules import JUMPS
from games.engine import STOCK, VARIANTS, Card, Move, Position, Tap, legal_moves
from games.engine.cards import KING, is_down, suit
from games.engine.columns import ANY_CARD, ColumnRules
from games.engine.moves import rules_of
from games.engine.piles import role_of
from games.engine.tap import Tour, in_tap_order

from .game_words import words_of
from .words import card_name, pile_name

BACK = '<span data-card="#"><i></i></span>'
_AREAS = {"h": "homes", "c": "spare", "w": "spare", "s": "spare", "t": "columns", "p": "row"}
_BOARD_RULES = {
    "accordion": f' data-jumps="{" ".join(map(str, JUMPS))}"',
    "freecell": " data-limits-runs",
    "spider": f' data-clears="{KING}"',
}


def face(card: Card) -> str:
    """Rank and suit for the strip that stays visible, then a body for small cards and one for large."""
    parts = f"r{card[0]}", f"i{card[1]}", f"b{card[1]}", f"p{card[0]}"
    return "<svg>" + "".join(f'<use href="#{part}"/>' for part in parts) + "</svg>"


def picture(card: Card) -> SafeString:
    """A card that is only looked at."""
    if is_down(card):
        name = escape(_("face-down card"))
        return mark_safe(f'<span class="card back" role="img" aria-label="{name}"><i></i></span>')
    return mark_safe(
        f'<span class="card {suit(card)}" role="img" aria-label="{escape(card_name(card))}">{face(card)}</span>'
    )


def _listed(name: str, cards: Iterable[Card]) -> str:
    # Lower case, so that a card's own notation appears in a page only where that card lies.
    text = "*" if cards == ANY_CARD else " ".join(sorted(cards)).lower()
    return f' data-{name}="{text}"' if text else ""


@cache
def _button(pile: str, size: int) -> str:
    """The start of the button of the card that is `size` from the top."""
    return "<button inert" if size > 1 and pile[0] != "t" else f'<button name="actions" value="{Tap(pile, size)}"'


@cache
def _card(variant: str, card: Card, language: str) -> str:
    """The end of a face-up card's button: all that does not depend on where it lies."""
    rules, pack = rules_of(VARIANTS[variant]), set(VARIANTS[variant].pack)
    if isinstance(rules, ColumnRules):
        run = rules.run_takes(card)
        takes = _listed("takes", run) + _listed("bears", rules.takes("t1", card) & pack - run)
        takes += _listed("home", rules.takes("h" + suit(card), card))
    else:
        takes = ' data-takes="{} {}"'.format(*card.lower())  # any card of this rank, or of this suit
    return f' data-card="{card}"{takes} aria-label="{escape(card_name(card))}">{face(card)}</button>'


@cache
def _pile(variant: str, pile: str, face_down: int, empty: bool, language: str) -> str:
    name = pile_name(pile)
    if empty:
        name = _("%(pile)s, empty") % {"pile": name}
    elif face_down:
        name = _("%(pile)s, %(count)s face down") % {"pile": name, "count": digits(face_down)}
    rules = rules_of(VARIANTS[variant])
    keeps = " data-keeps" if isinstance(rules, ColumnRules) and role_of(pile) not in rules.sources else ""
    takes = _listed("takes", rules.takes(pile, None))
    return f'<div data-pile="{pile}"{takes}{keeps} role="group" aria-label="{escape(name)}"'


class BoardMarkup:
    """A position's piles, with where each card may go."""

    def __init__(self, position: Position, tour: Tour, hint: Move | None, playable: bool) -> None:
        self.position, self.hint, self.playable = position, hint, playable
        self.variant, self.language = position.variant.name, get_language() or ""
        self.moves = legal_moves(position) if playable else []
        by_run: dict[str, dict[int, list[Move]]] = {}
        for move in self.moves:
            by_run.setdefault(move.source, {}).setdefault(move.size, []).append(move)
        self.runs = {
            source: {size: in_tap_order(position, moves, tour) if moves[1:] else moves for size, moves in runs.items()}
            for source, runs in by_run.items()
        }

    def html(self) -> SafeString:
        areas: dict[str, list[str]] = {"homes": [], "spare": [], "columns": [], "row": []}
        for pile in self.position.piles:
            areas[_AREAS[pile[0]]].append(self._stock() if pile == "s" else self._pile(pile))
        inside = "".join(f'<div class="{area}">{"".join(piles)}</div>' for area, piles in areas.items() if piles)
        extra = _BOARD_RULES.get(self.position.variant.game, "") + ("" if self.playable else " inert")
        return mark_safe(f'<div class="board"{extra}>{inside}</div>')

    def _pile(self, pile: str) -> str:
        cards, runs, hint = self.position[pile], self.runs.get(pile, {}), self.hint
        lit = hint.size if hint and hint.source == pile else 0
        html = [_pile(self.variant, pile, "".join(cards).count("#"), not cards, self.language)]
        if hint and hint.target == pile:
            html.append(" data-lit")
        if pile[0] == "p" and runs:
            jumps = sorted(int(pile[1:]) - int(move.target[1:]) for move in runs[1])
            html.append(f' data-open="{" ".join(map(str, jumps))}"')
        html.append(">")
        size = len(cards)
        for card in cards:
            if is_down(card):
                html.append(BACK)
            else:
                html.append(_button(pile, size))
                if size in runs:
                    html.append(f' data-to="{" ".join([move.target for move in runs[size]])}"')
                if size <= lit:
                    html.append(" data-lit")
                html.append(_card(self.variant, card, self.language))
            size -= 1
        html.append("</div>")
        return "".join(html)

    def _stock(self) -> str:
        position, count = self.position, len(self.position["s"])
        if position.variant.game == "klondike":
            deals = 'data-deals="{}" data-refill="w"'.format(" ".join("w" * (position.variant.setting or 1)))
        else:
            deals = 'data-deals="{}"'.format(" ".join(position.named("t")) or "row")
        if position.variant.game == "spider":
            deals += " data-needs-cards"
        label = words_of(position.variant.game).stock(position)
        state = (" data-open" if STOCK in self.moves else "") + (" data-lit" if self.hint == STOCK else "")
        return (
            f'<button data-pile="s" name="actions" value="s" {deals}{state} aria-label="{escape(label)}">'
            f"{BACK * count}</button>"
        )

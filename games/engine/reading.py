"""Decks and positions from outside, checked against their variant."""

from collections import Counter
from collections.abc import Iterable, Mapping

from .boards import deck_of
from .cards import Card, Cards, face_up
from .errors import Unreadable, excerpt, gettext_noop
from .moves import deal
from .notation import read_cards, read_pile
from .numbers import is_number, read_numbered_deck
from .pasting import read_lines, shows_play
from .piles import Role
from .position import Position
from .variants import Variant, read_variant


def read_deck(variant: Variant, text: str) -> Cards:
    """The pack in dealing order, from a deck, a board as it was dealt, or the number of a deal."""
    if is_number(text):
        return read_numbered_deck(variant, text)
    lines = read_lines(text)
    if any(map(shows_play, lines)):
        raise Unreadable(
            gettext_noop("This board has cards at home, in a cell or on the waste. Give it as it was dealt.")
        )
    _check_pack(variant, (face_up(card) for line in lines for card in line.cards))
    return deck_of(variant, lines)


def read_position(variant: Variant, written: Mapping[str, str]) -> Position:
    """A position in notation. Stock cards lie face down, and a column's top card face up, however written."""
    given: dict[str, Cards] = {}
    for name, text in written.items():
        if (pile := read_pile(name)) in given:
            raise Unreadable(gettext_noop("Pile %(pile)s is given twice."), pile=excerpt(pile))
        if cards := tuple(read_cards(text)):
            given[pile] = cards
    rules = variant.rules
    row = rules.by_role[Role.ROW]
    names = rules.layout + row[: sum(pile in row for pile in given)]
    for pile in given:
        if pile not in names:
            raise Unreadable(
                gettext_noop("Pile “%(pile)s” is not one of %(names)s."), pile=excerpt(pile), names=" ".join(names)
            )
    _check_pack(variant, (face_up(card) for cards in given.values() for card in cards))
    piles = dict.fromkeys(names, ()) | given
    return Position(variant, {pile: rules.laid(pile, piles) for pile in names})


def read_start(question: Mapping[str, object]) -> Position:
    """The position named by `variant` and one of `deck` or `piles`."""
    if question.get("variant") is None:
        raise Unreadable("“variant” is missing.")
    variant = read_variant(question["variant"])
    match question.get("deck"), question.get("piles"):
        case str(deck), None:
            return deal(variant, read_deck(variant, deck))
        case int(number) | float(number), None if not isinstance(number, bool):
            return deal(variant, read_numbered_deck(variant, str(number)))
        case list(cards), None if len(cards) == len(variant.pack):
            return deal(variant, read_deck(variant, " ".join(map(str, cards))))
        case None, dict(piles) if all(isinstance(cards, str) for cards in piles.values()):
            return read_position(variant, piles)
    raise Unreadable(
        "Give either “deck”, as text, a number or a list of all the cards, "
        "or “piles”, as an object from pile names to text."
    )


def _check_pack(variant: Variant, cards: Iterable[Card]) -> None:
    found, pack = Counter(cards), Counter(variant.pack)
    missing, extra = _listed(pack - found), _listed(found - pack)
    if missing and extra:
        message = gettext_noop("These cards are missing: %(missing)s. There are too many of: %(extra)s.")
        raise Unreadable(message, missing=missing, extra=extra)
    if missing:
        raise Unreadable(gettext_noop("These cards are missing: %(missing)s."), missing=missing)
    if extra:
        raise Unreadable(gettext_noop("There are too many of: %(extra)s."), extra=extra)


def _listed(cards: Counter[Card]) -> str:
    return " ".join(list(cards)[:12]) + (" …" if len(cards) > 12 else "")

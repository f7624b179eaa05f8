"""TriPeaks' common mistakes."""

from games.engine.cards import Card, is_down
from games.engine.errors import gettext_noop
from games.engine.fork import Fork, Step
from games.engine.themes import Harm, Theme

from .rules import COVERS, PLACES, neighbours


def _longest(top: Card, cards: frozenset[Card]) -> int:
    """Suits do not matter, so one card of each rank is tried."""
    fitting = {card[0]: card for card in neighbours(top) & cards}
    return max((1 + _longest(card, cards - {card}) for card in fitting.values()), default=0)


def _chain(step: Step) -> int:
    """The longest that starts with its card, among those that were face up."""
    cards = frozenset(card for place in PLACES for card in step.after[place] if not is_down(card))
    return 1 + _longest(step.card, cards)


def _holds_down(step: Step) -> int:
    """How many cards lie under its card, however deep."""
    places = {step.move.source}
    for place in reversed(COVERS):
        if places.intersection(COVERS[place]):
            places.add(place)
    return len(places) - 1


def _is_choice_of_cards(fork: Fork) -> bool:
    return not (fork.played.is_tap or fork.better[0].is_tap)


def _turned_too_soon(fork: Fork) -> Harm | None:
    first = fork.better[0]
    if not fork.played.is_tap or first.is_tap:
        return None
    if (count := _chain(first)) > 1:
        message = gettext_noop("It spends a card of the stock, while the %(card)s would start a chain of %(count)s.")
        return Harm(message, card=first.card, count=count)
    return Harm(gettext_noop("It spends a card of the stock, while the %(card)s still fits."), card=first.card)


def _chain_cut_short(fork: Fork) -> Harm | None:
    played, first = fork.played, fork.better[0]
    if not _is_choice_of_cards(fork) or (count := _chain(played)) >= (most := _chain(first)):
        return None
    message = gettext_noop(
        "With the cards in sight, it makes a chain of only %(count)s, and the %(card)s makes one of %(most)s."
    )
    return Harm(message, count=count, card=first.card, most=most)


def _fewer_turned_up(fork: Fork) -> Harm | None:
    played, first = fork.played, fork.better[0]
    if not _is_choice_of_cards(fork) or played.shows >= first.shows:
        return None
    if played.shows:
        return Harm(gettext_noop("It turns up one card, where the %(card)s turns up two."), card=first.card)
    return Harm(gettext_noop("It turns up nothing, where the %(card)s does."), card=first.card)


def _wrong_of_two(fork: Fork) -> Harm | None:
    played, first = fork.played, fork.better[0]
    if not _is_choice_of_cards(fork):
        return None
    if _holds_down(first) <= _holds_down(played):
        return Harm()
    return Harm(gettext_noop("It leaves the %(card)s, which has more cards under it."), card=first.card)


def _played_too_soon(fork: Fork) -> Harm | None:
    played = fork.played
    if played.is_tap or not fork.better[0].is_tap:
        return None
    if played.shows or _chain(played) > 1:
        return Harm()
    return Harm(gettext_noop("The %(card)s turns up nothing, and no card can follow it."), card=played.card)


THEMES = (
    Theme(
        "turned-too-soon",
        gettext_noop("Turned with a card still to play"),
        gettext_noop("The stock goes through only once. Before you turn it, look one rank up and one rank down."),
        _turned_too_soon,
    ),
    Theme(
        "chain-cut-short",
        gettext_noop("A chain cut short"),
        gettext_noop("When you can go up or down, count both ways before you play."),
        _chain_cut_short,
    ),
    Theme(
        "fewer-turned-up",
        gettext_noop("A card left face down"),
        gettext_noop(
            "Each card that turns up may carry the chain on. Of two that fit, play the one that turns up more."
        ),
        _fewer_turned_up,
    ),
    Theme(
        "wrong-of-two",
        gettext_noop("The wrong one of two"),
        gettext_noop("The top of a peak can wait. Of two cards that fit, play the one with more under it."),
        _wrong_of_two,
    ),
    Theme(
        "played-too-soon",
        gettext_noop("A card played too soon"),
        gettext_noop("Now and then a card is worth more where it lies, as the only link between two others."),
        _played_too_soon,
    ),
)

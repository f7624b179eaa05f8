"""Pyramid's common mistakes."""

from functools import cache
from itertools import combinations

from games.engine import Position
from games.engine.cards import KING, Card, face_up, rank
from games.engine.errors import gettext_noop
from games.engine.fork import Fork, Step
from games.engine.themes import Harm, Theme

from .rules import COVERS, PLACES


@cache
def _lying_on(place: str) -> frozenset[str]:
    """The places that must be cleared before this one is free."""
    return frozenset(other for cover in COVERS.get(place, ()) for other in (cover, *_lying_on(cover)))


def _partners(position: Position) -> dict[Card, set[Card]]:
    """For each card of the pyramid but a king, those that could ever be free together with it and make 13."""
    places = {position[place][0]: place for place in PLACES if position[place]}
    # Which cards the stock holds is no secret: they are those that are nowhere else.
    left = places | dict.fromkeys(map(face_up, position["s"] + position["w"]), "s")
    return {
        card: {
            other
            for other, there in left.items()
            if rank(card) + rank(other) == KING and there not in _lying_on(here) and here not in _lying_on(there)
        }
        for card, here in places.items()
        if rank(card) != KING
    }


def _short_of_partners(position: Position) -> list[tuple[Card, ...]]:
    """Cards with no partner, and then two of a rank that have only one between them."""
    partners = _partners(position)
    ranks = [[card for card in partners if rank(card) == each] for each in range(1, KING)]
    groups = (group for size in (1, 2) for cards in ranks for group in combinations(cards, size))
    return [group for group in groups if len({other for card in group for other in partners[card]}) < len(group)]


def _locked(position: Position) -> list[Card]:
    """The cards that could not go even if a partner could be used again and again, nearest the player first."""
    partners = _partners(position)
    left = [place for place in reversed(PLACES) if position[place]]
    while True:
        covered = {position[place][0] for place in left if not _lying_on(place).isdisjoint(left)}
        stuck = covered | {card for card in partners if partners[card] <= covered}
        if all(position[place][0] in stuck for place in left):
            return [position[place][0] for place in left]
        left = [place for place in left if position[place][0] in stuck]


def _pair(step: Step) -> dict[Card, str]:
    """Its two cards with their piles; none for a tap or a king."""
    if step.is_tap or step.move.target == "h":
        return {}
    return {step.card: step.move.source, step.onto: step.move.target}


def _stuck(position: Position) -> tuple[Card, ...]:
    """Cards that cannot all go, if that is plain."""
    return next(iter(_short_of_partners(position)), tuple(_locked(position)[:1]))


def _stranded(fork: Fork) -> Harm | None:
    if not _pair(fork.played) or _stuck(fork.better[-1].after):
        return None
    match _stuck(fork.played.after):
        case (card,):
            return Harm(gettext_noop("It leaves the %(card)s with no partner that it can ever reach."), card=card)
        case (card, other):
            message = gettext_noop("It leaves the %(card)s and the %(other)s with one partner between them.")
            return Harm(message, card=card, other=other)
    return None


def _wrong_of_two(fork: Fork) -> Harm | None:
    pair = _pair(fork.played)
    rival = next((other for other in map(_pair, fork.better) if other.keys() & pair.keys()), pair)
    if rival.keys() == pair.keys():
        return None
    (shared,), (other,) = rival.keys() & pair.keys(), rival.keys() - pair.keys()
    if rival[other] not in PLACES:
        return None
    message = gettext_noop("It uses up the %(card)s, which could have taken the %(other)s off the pyramid.")
    return Harm(message, card=shared, other=other)


def _partner_lost(fork: Fork) -> Harm | None:
    pair, partners = _pair(fork.played), _partners(fork.position)
    wanted = [(card, other) for other in partners if other not in pair for card in pair if card in partners[other]]
    if not wanted:
        return None
    card, other = min(wanted, key=lambda cards: len(partners[cards[1]]))
    message = gettext_noop("It uses up the %(card)s, which was also a partner for the %(other)s in the pyramid.")
    return _stranded(fork) or Harm(message, card=card, other=other)


def _stock_pair(fork: Fork) -> Harm | None:
    return _partner_lost(fork) if set(_pair(fork.played).values()) == {"s", "w"} else None


def _partner_spent(fork: Fork) -> Harm | None:
    return None if _pair(fork.played).keys() & _pair(fork.better[0]).keys() else _partner_lost(fork)


def _passed_by(fork: Fork) -> Harm | None:
    first = fork.better[0]
    if not fork.played.is_tap or not _pair(first):
        return None
    message = gettext_noop("It turns the stock while the %(card)s and the %(other)s make a pair.")
    return Harm(message, card=first.card, other=first.onto)


THEMES = (
    Theme(
        "stock-pair",
        gettext_noop("A pair that clears nothing"),
        gettext_noop("Only the pyramid has to go. Pairing the stock with the waste spends two cards that it may need."),
        _stock_pair,
    ),
    Theme(
        "partner-spent",
        gettext_noop("A partner spent too soon"),
        gettext_noop(
            "Not every pair should be made at once. First see whether a covered card needs that partner more."
        ),
        _partner_spent,
    ),
    Theme(
        "stranded",
        gettext_noop("A card left with no partner"),
        gettext_noop(
            "A card can never pair with one that lies over it or under it. Save the partner that it can reach."
        ),
        _stranded,
    ),
    Theme(
        "wrong-of-two",
        gettext_noop("The wrong one of two"),
        gettext_noop("Of two partners, take the one in the pyramid. If both lie there, take the one that frees more."),
        _wrong_of_two,
    ),
    Theme(
        "passed-by",
        gettext_noop("A pair passed by"),
        gettext_noop("Before you turn the stock, try its card and the waste’s with every free card."),
        _passed_by,
    ),
)

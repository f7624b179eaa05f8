"""The hints that have been shown on a deck, and whether a win follows them."""

from collections.abc import Iterable

from django.db.models import Q
from django.utils import timezone

from games.engine import Move, Position, make_move
from games.engine.notation import read_action, read_moves
from games.engine.stored_forms import dump_position
from games.models import Game, HintTrail
from games.play.digests import digest

from .likeness import cards_of, choices_in, is_a_choice, share_in_order

LONGEST_TRAIL = 1000  # moves of cards
MOST_COMPARED = 200


def note_shown(game: Game, position: Position) -> None:
    if isinstance(move := read_action(game.hint), Move):
        _note(game, position, move)


def note_lines_shown(game: Game, lines: Iterable[tuple[Position, Iterable[Move]]]) -> None:
    """A review's better moves, which count as hints."""
    for position, line in lines:
        for move in line:
            _note(game, position, move)
            position = make_move(position, move)


def _note(game: Game, position: Position, move: Move) -> None:
    """A hint goes on the trail that leads to its position, whoever had those hints, or else on this game's own."""
    deck, asker = digest(game.deck), digest(str(game.pk))
    here, after = (digest(game.deck + dump_position(each)) for each in (position, make_move(position, move)))
    trail = HintTrail.objects.filter(Q(end=here) | Q(asker=asker)).order_by("-length").first() or HintTrail(deck=deck)
    if trail.end == after or trail.length >= LONGEST_TRAIL:
        return
    if is_a_choice(position, move):
        trail.cards, trail.length = f"{trail.cards} {cards_of(position, move)}", trail.length + 1
    trail.asker, trail.end, trail.shown_at = asker, after, timezone.now()
    trail.save()


def follows_hints(game: Game, choices: list[str]) -> bool:
    """Trails are compared one at a time: on a busy day, all of them together hold every sensible move."""
    rules = game.played_variant.rules
    if (least := rules.copied_share) is None:
        return False
    # Only the stored line was checked against honest wins. Hints that begin after a player's moves may be like them.
    if rules.wins_are_alike:
        stored = read_moves(game.daily.line) if game.daily else []
        if share_in_order(choices, choices_in(game.dealt, stored)) < least:
            return False
    trails = HintTrail.objects.filter(deck=digest(game.deck), length__gte=least * len(choices))
    different = trails.values_list("cards", "length").distinct().order_by("-length")[:MOST_COMPARED]
    return any(share_in_order(choices, cards.split()) >= least for cards, _ in different)

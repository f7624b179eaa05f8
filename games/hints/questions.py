"""Hint, Rewind and Review as a request sees them: answer from what is known, or queue a search."""

from collections.abc import Callable

from django.db.models import QuerySet

from games.deals.calendar import today
from games.engine import Refusal, advise
from games.engine.errors import gettext_noop
from games.models import THINKING, DailyDeal, Game, Review, Search
from games.play.copies import mark_originals, originals
from games.play.locked_game import LockedGame, lock_game
from games.play.watching import is_being_raced, note_watched, waits_for_players
from games.workers import worker_is_alive

from . import queue
from .knowledge import Knowledge
from .rewind import trail_of, way_back

LONGEST_TRAIL_IN_A_REQUEST = 1000  # actions from the deal


def knowledge_of(game: Game) -> Knowledge:
    return Knowledge(game.variant, game.deck)


def give_hint(locked: LockedGame, before_search: Callable[[], None]) -> None:
    _check_allowed(locked)
    knowledge = knowledge_of(locked.game)
    if not (known := knowledge.advice(locked.position)):
        before_search()  # which may refuse, so nothing is marked before it
    _mark(locked)
    if (not known or knowledge.wants_coaching(locked.position)) and queue.enqueue(locked.game, Search.Kind.HINT):
        locked.think()
    elif known:
        locked.tell(known)
    else:
        locked.tell_guess(advise(locked.position))


def rewind(locked: LockedGame) -> None:
    """With no worker this leaves the game stalled, for `answer_if_stalled` to rewind once the lock is let go."""
    _check_allowed(locked)
    _mark(locked)
    if queue.enqueue(locked.game, Search.Kind.REWIND) or not worker_is_alive():
        locked.think(rewinding=True)
    else:
        locked.tell_busy(rewinding=True)


def is_stalled(game: Game) -> bool:
    """A winning move that is known does not wait long for the coach to find a better."""
    if game.verdict != THINKING:
        return False
    return not queue.is_coming(game) or (queue.hint_is_late(game) and bool(knowledge_of(game).advice(game.position)))


def answer_if_stalled(game: Game) -> Game:
    """Nothing says "thinking" for ever: when no search is coming, answer without one."""
    if not is_stalled(game):
        return game
    # What is known may lie much further back than a search would go, so it is used only if there can be no search.
    no_search = game.rewound is not None and not worker_is_alive()
    way = way_back(game, trail_of(game, LONGEST_TRAIL_IN_A_REQUEST)) if no_search else None
    with lock_game(pk=game.pk) as locked:
        if way and (locked.game.seq, locked.game.verdict, locked.game.rewound) == (game.seq, THINKING, 0):
            way.take(locked)
        else:
            fall_back(locked)
    return locked.game


def fall_back(locked: LockedGame) -> None:
    if not is_stalled(locked.game):
        return
    if locked.game.rewound is None:
        locked.tell_guess(knowledge_of(locked.game).advice(locked.position) or advise(locked.position))
    else:
        locked.tell_busy(rewinding=True)


def _dailies_of(game: Game) -> QuerySet[DailyDeal]:
    """The deal of today or an earlier day that has this game's cards, if any."""
    return DailyDeal.objects.filter(date__lte=today(), variant=game.variant, deck=game.deck).order_by("-date")


def _refusal_for_others(game: Game) -> Refusal | None:
    day = _dailies_of(game).values_list("date", flat=True).first()
    if day == today():
        return Refusal(gettext_noop("Today’s deal can be reviewed after midnight in Kathmandu."))
    if day and waits_for_players(game.variant, day):
        return Refusal(gettext_noop("Somebody is still finishing this deal. Try again in a few minutes."))
    return None


def early_review_refusal(game: Game) -> Refusal | None:
    """Why not even its mistakes can be shown. Those of a lost game can, while others still play the deal."""
    if game.in_play:
        return Refusal(gettext_noop("A game can be reviewed once it is over."))
    if is_being_raced(game):
        return Refusal(gettext_noop("These cards can be reviewed once the race is over."))
    if game.won and (refusal := _refusal_for_others(game)):
        return refusal
    if originals(game.player_id, [game.deck]).exists():
        return Refusal(gettext_noop("You have a game in play with these cards. Finish it or give it up first."))
    return None


def review_refusal(game: Game) -> Refusal | None:
    """Why the whole review cannot be shown."""
    return early_review_refusal(game) or (None if game.won else _refusal_for_others(game))


def review_of(game: Game) -> Review | None:
    return Review.objects.filter(game=game).first()


def ask_for_review(game: Game) -> None:
    """A review from before there were accuracies is made again, and so is one whose search for a win ran out."""
    found = review_of(game)
    unfinished = found is None or found.accuracy is None or (found.depth is None and not found.proved)
    if unfinished and not early_review_refusal(game):
        queue.enqueue(game, Search.Kind.REVIEW)


def note_reviewed(game: Game) -> None:
    """The whole review has been shown."""
    note_watched(_dailies_of(game))


def _check_allowed(locked: LockedGame) -> None:
    locked.check_in_play()
    if locked.game.kind == Game.Kind.RACE:
        raise Refusal(gettext_noop("There are no hints in a race."))


def _mark(locked: LockedGame) -> None:
    locked.show()
    locked.mark_hinted()
    if locked.game.kind == Game.Kind.PRACTICE:
        mark_originals(locked.game.player_id, [locked.game.deck])


def game_at_stake(game: Game) -> Game | None:
    """The game whose time a hint on this one would put out of the running."""
    if game.hinted or not game.in_play or game.kind in (Game.Kind.RACE, Game.Kind.OFFLINE):
        return None
    return originals(game.player_id, [game.deck]).first() if game.kind == Game.Kind.PRACTICE else game

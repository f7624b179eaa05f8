"""Hint, Rewind and Review as a request sees them: answer from what is known, or queue a search."""

from collections.abc import Callable

from django.db.models import QuerySet

from games.daily import today
from games.engine import Refusal, advise
from games.engine.errors import gettext_noop
from games.models import THINKING, DailyDeal, Game, Review, Search
from games.sitting import Sitting, sit_at
from games.workers import worker_is_alive

from . import queue
from .knowledge import Knowledge
from .rewinding import trail_of, way_back


def knowledge_of(game: Game) -> Knowledge:
    return Knowledge(game.variant, game.deck)


def give_hint(sitting: Sitting, before_search: Callable[[], None]) -> None:
    _check_allowed(sitting)
    if not (known := knowledge_of(sitting.game).advice(sitting.position)):
        before_search()  # which may refuse, so nothing is marked before it
    _mark(sitting)
    if known:
        sitting.tell(known)
    elif queue.enqueue(sitting.game, Search.Kind.HINT):
        sitting.think()
    else:
        sitting.tell_guess(advise(sitting.position))


def rewind(sitting: Sitting) -> None:
    """With no worker this leaves the game stalled, for `answer_if_stalled` to rewind once the lock is let go."""
    _check_allowed(sitting)
    _mark(sitting)
    if queue.enqueue(sitting.game, Search.Kind.REWIND) or not worker_is_alive():
        sitting.think(rewinding=True)
    else:
        sitting.tell_busy(rewinding=True)


def rewind_to_known(sitting: Sitting) -> None:
    """Undo to the latest position known to be winnable, and light the way on from there."""
    way_back(sitting.game, trail_of(sitting.game)).take(sitting)


def is_stalled(game: Game) -> bool:
    return game.verdict == THINKING and not queue.is_coming(game)


def answer_if_stalled(game: Game) -> Game:
    """Nothing says "thinking" for ever: when no search is coming, answer without one."""
    if not is_stalled(game):
        return game
    # What is known may lie much further back than a search would go, so it is used only if there can be no search.
    way = way_back(game, trail_of(game)) if game.rewound is not None and not worker_is_alive() else None
    with sit_at(pk=game.pk) as sitting:
        if way and (sitting.game.seq, sitting.game.verdict, sitting.game.rewound) == (game.seq, THINKING, 0):
            way.take(sitting)
        else:
            fall_back(sitting)
    return sitting.game


def fall_back(sitting: Sitting) -> None:
    if not is_stalled(sitting.game):
        return
    if sitting.game.rewound is None:
        sitting.tell_guess(knowledge_of(sitting.game).advice(sitting.position) or advise(sitting.position))
    else:
        sitting.tell_busy(rewinding=True)


def review_refusal(game: Game) -> Refusal | None:
    if game.in_play:
        return Refusal(gettext_noop("A game can be reviewed once it is over."))
    if game.won:
        return Refusal(gettext_noop("You won this game, so no move of it lost."))
    if DailyDeal.objects.filter(date=today(), variant=game.variant, deck=game.deck).exists():
        return Refusal(gettext_noop("Today’s deal can be reviewed after midnight in Kathmandu."))
    if game.kind == Game.Kind.PRACTICE and _originals(game).exists():
        return Refusal(gettext_noop("You have a game in play with these cards. Finish it or give it up first."))
    return None


def review_of(game: Game) -> Review | None:
    """One that has neither a win nor a proof ran out of time, and does not count."""
    return Review.objects.filter(game=game).exclude(depth=None, proved=False).first()


def ask_for_review(game: Game) -> None:
    if not review_refusal(game) and not review_of(game):
        queue.enqueue(game, Search.Kind.REVIEW)


def _check_allowed(sitting: Sitting) -> None:
    sitting.check_in_play()
    if sitting.game.kind == Game.Kind.RACE:
        raise Refusal(gettext_noop("There are no hints in a race."))


def _mark(sitting: Sitting) -> None:
    sitting.show()
    sitting.mark_hinted()
    _mark_copies(sitting.game)


def game_at_stake(game: Game) -> Game | None:
    """The game whose time a hint on this one would put out of the running."""
    if game.hinted or not game.in_play or game.kind == Game.Kind.RACE:
        return None
    return _originals(game).first() if game.kind == Game.Kind.PRACTICE else game


def _originals(copy: Game) -> QuerySet[Game]:
    same = Game.objects.filter(player=copy.player_id, deck=copy.deck, status=Game.Status.PLAYING, hinted=False)
    return same.exclude(kind=Game.Kind.PRACTICE)


def _mark_copies(game: Game) -> None:
    """Help on a practice copy of a deal is help on the game that counts, too."""
    if game.kind != Game.Kind.PRACTICE:
        return
    for pk in _originals(game).values_list("pk", flat=True):
        with sit_at(pk=pk) as original:
            original.mark_hinted()

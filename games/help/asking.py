"""Hint, Rewind and Review as a request sees them: answer from what is known, or queue a search."""

from collections.abc import Callable

from django.db.models import QuerySet

from games.daily import today
from games.engine import Advice, Refusal, Verdict, advise
from games.engine.errors import gettext_noop
from games.history import history_of
from games.models import THINKING, DailyDeal, Game, Review, Search
from games.sitting import Sitting, sit_at

from . import queue
from .knowledge import Knowledge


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
        sitting.tell(advise(sitting.position))


def rewind(sitting: Sitting) -> None:
    _check_allowed(sitting)
    _mark(sitting)
    if queue.enqueue(sitting.game, Search.Kind.REWIND):
        sitting.think(rewinding=True)
    else:
        rewind_to_known(sitting)


def rewind_to_known(sitting: Sitting) -> None:
    """Undo to the latest position known to be winnable, and light the way on from there."""
    knowledge = knowledge_of(sitting.game)
    positions = history_of(sitting.game).positions
    here = knowledge.advice(sitting.position)
    depth = len(positions) - 1 if here and here.verdict == Verdict.WINNABLE else knowledge.latest_winnable(positions)
    back = 0 if depth is None else len(positions) - 1 - depth
    sitting.take_back(back)
    sitting.tell(knowledge.advice(sitting.position) or Advice(Verdict.UNKNOWN), rewound=back)


def is_stalled(game: Game) -> bool:
    return game.verdict == THINKING and not queue.is_coming(game)


def fall_back(sitting: Sitting) -> None:
    """Nothing says "thinking" for ever: when no search is coming, answer without one."""
    if not is_stalled(sitting.game):
        return
    if sitting.game.rewound is None:
        sitting.tell(knowledge_of(sitting.game).advice(sitting.position) or advise(sitting.position))
    else:
        rewind_to_known(sitting)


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


def ask_for_review(game: Game) -> None:
    if not review_refusal(game) and not Review.objects.filter(game=game).exists():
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

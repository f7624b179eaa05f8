"""The worker's side of Hint, Rewind and Review."""

import logging
from collections.abc import Callable
from functools import partial

from django.db import Error, IntegrityError
from django.db.models import QuerySet
from django.utils import timezone

from games.coach import coach_of
from games.coach.view import View
from games.engine import Advice, Move, Position, Verdict, is_won, make_move
from games.engine.habits import is_idle
from games.engine.hint import helpful_move
from games.engine.moves import without_loops
from games.engine.notation import read_moves
from games.fairness.hint_trails import note_lines_shown
from games.lanes import clock_that_gives_way
from games.models import THINKING, Game, Review, Search
from games.play.history import history_of
from games.play.locked_game import LockedGame, lock_game
from games.review.account import account_of
from games.review.asking import review_refusal
from games.solver import Solution, solve
from games.solver.search import Budget, clock_that_runs_out

from . import queue, solvers
from .coaching import coach_once, coach_to_the_end
from .questions import hint_store_of
from .rewind import trail_of, way_back
from .verdicts import tell, tell_guess

log = logging.getLogger(__name__)
LEAST_SECONDS = 0.4
MOST_PROBES = 15  # enough to halve the longest game down to one move
SPARE_SECONDS = 10
REVIEW_SECONDS = 4.5  # its way to win gets what its account leaves


def answer_next() -> bool:
    """Answer the oldest hint, or else the oldest rewind or review. False if none is waiting."""
    return answer_hint() or _answer_first(queue.unclaimed())


def answer_hint() -> bool:
    return _answer_first(queue.unclaimed_hints())


def _answer_first(searches: QuerySet[Search]) -> bool:
    while search := searches.select_related("game").first():
        solver = solvers.load(search.game.played_variant.game, wait=False)
        if solver is solvers.State.WAITING:
            searches = searches.exclude(game__variant=search.game.variant)
            continue
        searcher = Searcher(search)
        if queue.claim(search, searcher.longest + SPARE_SECONDS):
            try:
                if solver is solvers.State.READY:
                    _answer(searcher)
            finally:
                queue.release(search)  # if it has no answer, the table gives one without a search
            return True
        searches = searches.exclude(ticket=search.ticket)
    return False


def _answer(searcher: "Searcher") -> None:
    """A solver's fault ends here, since this may run in the middle of another game's search."""
    try:
        searcher.answer()
    except (Game.DoesNotExist, IntegrityError):  # the game, or its guest, was deleted meanwhile
        pass
    except Error:
        raise
    except Exception:
        log.exception("A search in %s failed.", searcher.game.variant)


class Searcher:
    def __init__(self, search: Search) -> None:
        self.search, self.game = search, search.game
        self.hints = hint_store_of(self.game)
        variant = self.game.played_variant
        self.seconds = variant.rules.patience(variant).hint
        self.longest, self.hurried = self.seconds, False
        if search.kind != Search.Kind.HINT:
            self.seconds = min(2.5, self.seconds * 0.6)
            self.longest = self.seconds * MOST_PROBES + 5 * REVIEW_SECONDS * (search.kind == Search.Kind.REVIEW)
            self._clock = clock_that_gives_way(self._give_way)
            return
        self._clock = clock_that_runs_out(lambda: not queue.is_current(search))
        if queue.unclaimed_hints().count() > 1:  # others are waiting too
            self.seconds = max(LEAST_SECONDS, self.seconds - (timezone.now() - search.asked_at).total_seconds())
            self.hurried = self.seconds < self.longest / 2

    def _give_way(self) -> bool:
        answer_hint()
        return not queue.is_current(self.search)

    def answer(self) -> None:
        if self.game.seq != self.search.seq:
            return
        if self.search.kind == Search.Kind.REVIEW:
            return self._review()
        if self.search.kind == Search.Kind.HINT:
            advice = self._hint()
            return self._tell(partial(tell_guess if self.hurried else tell, advice=advice))
        trail = trail_of(self.game)
        self._last_winnable(trail.positions)
        self._tell(way_back(self.game, trail).take)

    def _tell(self, answer: Callable[[LockedGame], None]) -> None:
        with lock_game(pk=self.game.pk) as locked:
            # An answer for an older position is dropped.
            if locked.game.verdict == THINKING and queue.is_current(self.search):
                answer(locked)

    def _solve(self, position: Position) -> Solution:
        solution = solve(position, self.seconds, self._clock)
        if solution.verdict == Verdict.WINNABLE:
            self.hints.store_win(position, solution.line)
        elif solution.verdict == Verdict.LOST:
            self.hints.store_loss(position)
        return solution

    def _hint(self) -> Advice:
        position = self.game.position
        best = None if self.hints.advice(position) else self._solve(position).best
        known = self.hints.advice(position)
        self.seconds = LEAST_SECONDS  # for the coach, since the search may have used up the hint's time
        if not self.hurried and self.hints.wants_coaching(position):
            coach_once(self.hints, position, self._verdict, self.seconds)
            known = self.hints.advice(position)
        if known:
            return known
        # Unsure searches from two positions can each point to the other.
        earlier = set(history_of(self.game).positions)
        plan = coach_of(position.variant.game).plan(View.of(position), seconds=0)
        moves = (*position.variant.rules.safe_moves(position), *plan[:1], best, helpful_move(position))
        useful = (move for move in moves if move and not is_idle(position, move))
        fresh = (move for move in useful if make_move(position, move) not in earlier)
        return Advice(Verdict.UNKNOWN, next(fresh, None))

    def _verdict(self, position: Position) -> Verdict:
        return (self.hints.advice(position) or self._solve(position)).verdict

    def _last_winnable(self, positions: list[Position]) -> tuple[int | None, bool]:
        """Its index, and whether the next is proved lost. Any position before a winnable one is winnable: so halve."""
        known = self.hints.latest_winnable(positions)
        good, bad, proved = -1 if known is None else known, len(positions), False
        while bad - good > 1 and not self._give_way():
            probe = bad - 1 if bad == len(positions) else (good + bad) // 2
            verdict = self._verdict(positions[probe])
            if verdict == Verdict.WINNABLE:
                good = probe
            else:
                bad, proved = probe, verdict == Verdict.LOST
        if good >= 0:  # the probe may have been winnable by Finish alone, which is not stored
            self.hints.store_win(positions[good], self.hints.way_to_win(positions[good]))
        return good if good >= 0 else None, proved

    def _was_hinted(self, position: Position, move: Move) -> bool:
        return self.game.hinted and self.hints.advice(position) == Advice(Verdict.WINNABLE, move)

    def _review(self) -> None:
        budget, (positions, moves) = Budget(REVIEW_SECONDS, self._clock), history_of(self.game)
        account = account_of(positions, moves, self._clock, self._was_hinted)
        for made, win in account.wins.items():  # so that the chart shows no chance after the last way to win
            self.hints.store_win(positions[made], without_loops(positions[made], win)[0])
        self.seconds = min(self.seconds, max(LEAST_SECONDS, budget.left() / 4))
        depth, proved = (len(moves), False) if is_won(positions[-1]) else self._last_winnable(positions)
        line = []
        if depth is not None:
            coach_to_the_end(self.hints, positions[depth], self._verdict, self.seconds, lambda: budget.left() < 0)
            line = self.hints.way_to_win(positions[depth])
        if not queue.is_current(self.search):
            return
        if review_refusal(self.game):  # the deal is still being played
            note_lines_shown(self.game, [(positions[each.made], read_moves(each.better)) for each in account.key_moves])
        way = {"depth": depth, "proved": proved, "line": " ".join(map(str, line))}
        found = {"chances": account.chances, "key_moves": account.key_moves, "accuracy": account.accuracy}
        Review.objects.update_or_create(game=self.game, defaults=way | found)

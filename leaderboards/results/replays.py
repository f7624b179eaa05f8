"""Watching a finished game: one's own, or a ranked result's, so that anybody can check a time."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple
from uuid import UUID

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.players import player_id
from common.calendar import today
from common.htmx import is_htmx
from common.limits import Limit
from games.engine import COLLECT, FINISH, UNDO
from games.engine.play import Step
from games.engine.replay import Replay
from games.engine.tap import Tour
from games.fairness.watching import note_watched, waits_for_players
from games.models import DailyDeal, Entry, Game
from games.play.history import clocked, lines_of, ms_at
from games.play.log_format import LogLine
from games.render.board import BoardMarkup
from games.render.narration import narrate
from leaderboards.models import Result

BATCH = 50
VIEWINGS = Limit("replays", gettext_lazy("Too many replays have been asked for."), 120, 600)
_QUICKEST_EVEN_PACE = 250
_UNSEEN = frozenset(Entry.Event.values) - {Entry.Event.RESTART}


class Frame(NamedTuple):
    step: Step
    ms: int
    moves: int

    def board(self) -> SafeString:
        return BoardMarkup(self.step.after, Tour(), None, playable=False).html()

    def said(self) -> str:
        others = {FINISH: _("Finish"), Entry.Event.RESTART: _("Restart")}
        return narrate(self.step) or others.get(str(self.step.action), "")


def frames_of(game: Game, lines: list[LogLine] | None = None, first: int = 0) -> Iterator[Frame]:
    """The deal, and then the table after each action. No position is worked out before the frame numbered `first`."""
    lines = lines_of(game) if lines is None else lines
    replay, moves, restart = Replay(game.dealt), 0, Entry.Event.RESTART.value
    pace = _even_pace(game, lines) if game.kind == Game.Kind.OFFLINE else None
    if not first:
        yield Frame(Step(game.dealt, "", game.dealt), 0, 0)
    for number, (line, banked, since) in enumerate(
        (each for each in clocked(lines) if each[0].action not in _UNSEEN), 1
    ):
        before = replay.point().position if number >= first else None
        if line.action == UNDO:
            replay.undo()
        elif line.action == restart:
            replay.restart()
        else:
            moves += replay.make(line.action)
        if before:
            after = replay.point()
            action = line.action if line.action in (COLLECT, FINISH, UNDO, restart) else after.moves[0]
            ms = ms_at(line, banked, since) if pace is None else round(number * pace)
            yield Frame(Step(before, action, after.position), ms, moves)


def _even_pace(game: Game, lines: list[LogLine]) -> float:
    """Milliseconds an action. An offline game's log has only the time at which they all arrived."""
    return max(game.banked_ms / max(1, sum(line.action not in _UNSEEN for line in lines)), _QUICKEST_EVEN_PACE)


def _own_attempt(request: HttpRequest, result: Result) -> Game | None:
    """The viewer's ranked attempt at the same deal, while it is in play."""
    attempts = Game.objects.filter(daily=result.game.daily_id, kind=Game.Kind.DAILY, status=Game.Status.PLAYING)
    return attempts.filter(player=player_id(request) or 0).first()


def _why_closed(request: HttpRequest, result: Result) -> str:
    """Empty if it may be watched. A stranger's look is then noted."""
    viewer = player_id(request)
    if viewer == result.player_id or request.user.has_perm("leaderboards.change_result"):
        return ""
    if not result.listed or result.day is None:
        raise Http404
    if result.day >= today():
        return _("Replays of today’s deal open at midnight in Kathmandu, so that nobody can copy a win.")
    if _own_attempt(request, result):
        return _("Your own ranked attempt at this deal is still in play. Finish it or give it up first.")
    if waits_for_players(result.variant, result.day):
        return _("Somebody is still finishing this deal. Try again in a few minutes.")
    note_watched(DailyDeal.objects.filter(date=result.day, variant=result.variant))
    return ""


@never_cache
@require_safe
def replay(request: HttpRequest, key: UUID) -> HttpResponse:
    result = get_object_or_404(Result.objects.select_related("game__player"), key=key)
    if closed := _why_closed(request, result):
        return render(
            request,
            "leaderboards/replay_closed.html",
            {"reason": closed, "attempt": _own_attempt(request, result)},
            status=403,
        )
    back = reverse("board", args=[result.variant, result.day]) if result.day else reverse("my-games")
    return _show(request, result.game, back)


@never_cache
@require_safe
def my_replay(request: HttpRequest, pk: UUID) -> HttpResponse:
    """Never of a game in play, whose cards could then be studied with the clock stopped."""
    finished = Game.objects.exclude(status=Game.Status.PLAYING).select_related("player", "result")
    whose = {} if request.user.has_perm("leaderboards.change_result") else {"player": player_id(request)}
    return _show(request, get_object_or_404(finished, pk=pk, **whose), reverse("my-games"))


def _show(request: HttpRequest, game: Game, back: str) -> HttpResponse:
    VIEWINGS.count(request, player_id(request))
    lines = lines_of(game)
    steps = Paginator(range(sum(line.action not in _UNSEEN for line in lines) + 1), 1)
    batch = is_htmx(request)
    # Pages count from 1, and frames from 0.
    asked = request.GET.get("from" if batch else "step", "")
    at = steps.get_page(int(asked[:9]) + 1 if asked.isdecimal() else 1).number - 1
    frames = list(islice(frames_of(game, lines, at), BATCH if batch else 1))
    context = {"back": back, "game": game, "frames": frames, "at": at, "last": steps.count - 1, "batch": BATCH}
    return render(request, "leaderboards/frames.html" if batch else "leaderboards/replay.html", context)

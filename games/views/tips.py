"""What the table says to a newcomer: a game's first moves, and later that cards can go home by themselves."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.loader import render_to_string
from django.views.decorators.http import require_POST

from accounts.models import User
from accounts.players import ensure_player, find_player, player_id
from common.htmx import is_htmx
from games.engine import GAMES
from games.engine.piles import Role
from games.models import Game
from games.render.game_words import Text, words_of

LESSON_MOVES = 24  # after which a lesson is over, whatever it has yet to show
OFFER_AT = 4  # cards at home


def _taught(game: Game) -> str:
    return f"taught-{game.played_variant.game}"


def _is_first(player: User, game: Game, note: str, among: list[str]) -> bool:
    if game.moves >= LESSON_MOVES or player.preferences.get(note):
        return False
    return not player.games.filter(variant__in=among, moves__gt=0).exclude(pk=game.pk).exists()


def _lesson(player: User, game: Game) -> dict[str, Text]:
    variant, words, lesson = game.played_variant, words_of(game.played_variant.game), dict[str, Text]()
    if _is_first(player, game, _taught(game), [each.name for each in GAMES[variant.game]]):
        lesson |= words.lesson
    if (more := words.lesson_of_setting(variant.setting)) and _is_first(
        player, game, f"taught-{variant}", [variant.name]
    ):
        lesson |= more
    return lesson


def _needs_offer(player: User, game: Game) -> bool:
    variant, chosen = game.played_variant, player.preferences
    return bool(variant.rules.collects_from(variant)) and not (chosen.get("offered") or chosen.get("auto_collect"))


def tip_html(request: HttpRequest, game: Game) -> str:
    """All that may be said. The script chooses the moment for each; without it, the count of moves does."""
    player = find_player(request)
    if player is None or not game.in_play:
        return ""
    lesson = _lesson(player, game)
    position, offer = game.position, game.kind != Game.Kind.RACE and _needs_offer(player, game)
    context = {
        "url": game.get_absolute_url(),
        "lesson": lesson,
        "step": game.moves // 2,
        "moves_left": LESSON_MOVES - game.moves,
        "offer_at": offer and OFFER_AT,
        "offering": game.moves // 2 >= len(lesson)
        and sum(len(position[home]) for home in position.having(Role.HOME)) >= OFFER_AT,
    }
    return render_to_string("table/tips.html", context).strip() if lesson or offer else ""


@require_POST
def answer_tip(request: HttpRequest, pk: UUID) -> HttpResponse:
    game = get_object_or_404(Game, pk=pk, player=player_id(request))
    answers: dict[str, dict[str, bool]] = {
        "skip": {_taught(game): True, f"taught-{game.variant}": True},
        "no": {"offered": True},
        "yes": {"offered": True, "auto_collect": True, "auto_finish": True},
    }
    ensure_player(request).remember(**answers.get(request.POST.get("answer", ""), {}))
    return HttpResponse(status=204) if is_htmx(request) else redirect(game)

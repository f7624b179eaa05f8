"""The home page, and each game's page and rules."""

from itertools import pairwise
from typing import Any, NamedTuple

from django.core.cache import cache
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from accounts.common.fields import cleaned
from accounts.models import User
from accounts.players import ensure_player, find_player
from games.deals import failures
from games.deals.calendar import today, until_tomorrow
from games.engine import GAMES, VARIANTS, Variant
from games.engine.parts import folder_of, part_of
from games.models import Game
from games.play import overview
from games.workers import wake

from .forms import RANDOM, WINNABLE, VariantField, VariantForm, WinnableForm

MOST_TO_RESUME, UNSHARED = overview.MOST_TO_RESUME, overview.UNSHARED  # released under these names
TRY_NEXT = dict(pairwise([*GAMES, next(iter(GAMES))]))


class Offer(NamedTuple):
    """One of today's deals, as a player finds it."""

    variant: Variant
    grade: str | None  # None while it is being prepared
    attempt: Game | None

    @property
    def facts(self) -> object:
        """All that its button is drawn from."""
        if (attempt := self.attempt) is None or attempt.in_play:
            return self.variant, self.grade, attempt is not None
        result = getattr(attempt, "result", None)
        return self.variant, self.grade, attempt.pk, result and (result.held, result.ruling)


def chosen_variant(player: User | None, game: str) -> Variant:
    return VARIANTS.get(player.preferences.get(game, "") if player else "", GAMES[game][0])


def remember_setting(player: User, variant: Variant) -> None:
    if len(GAMES[variant.game]) > 1:
        player.remember(**{variant.game: variant.name})


def remember_winnable(request: HttpRequest, player: User) -> None:
    if (form := WinnableForm(request.POST)).ticked is not None:
        player.remember(winnable=form.ticked, grade=form.chosen_grade)


def usual_grade(player: User | None, variant: Variant) -> str:
    """The grade that the player last chose, if this variant has it."""
    grade = str(player.preferences.get("grade", "")) if player else ""
    return grade if grade in variant.rules.grading(variant).offered else ""


def winnable_field(request: HttpRequest) -> str:
    return WinnableForm(request.POST).sent


def _todays_attempts(player: User | None) -> dict[str, Game]:
    games = overview.games_of_day(player.pk, today()) if player else []
    return {game.variant: game for game in games if game.kind == Game.Kind.DAILY}


def _ready_today() -> dict[str, str]:
    """The grades of the deals that are prepared. Beat should have seen to them all; if not, a worker is told."""
    ready = overview.grades_on(today())
    if len(ready) < len(VARIANTS) and cache.add("asked-for-todays-deals", True, 20):
        wake("prepare_days")
    return ready


def _offer(variant: Variant, ready: dict[str, str], attempts: dict[str, Game]) -> Offer:
    return Offer(variant, ready.get(variant.name), attempts.get(variant.name))


def _tile(game: str, ready: dict[str, str], attempts: dict[str, Game]) -> dict[str, Any]:
    offers = [_offer(variant, ready, attempts) for variant in GAMES[game]]
    return {"game": game, "offers": offers, "facts": tuple(offer.facts for offer in offers)}


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    player = find_player(request)
    attempts, ready = _todays_attempts(player), _ready_today()
    finished_today = any(not attempt.in_play for attempt in attempts.values())
    context = {
        "today": today(),
        "preparing": failures.any_is_coming(VARIANTS.keys() - ready),
        "ms_left": int(until_tomorrow().total_seconds() * 1000),
        "tiles": [_tile(game, ready, attempts) for game in GAMES],
        "to_resume": overview.to_resume(player.pk) if player else [],
        "has_finished": finished_today or (player and overview.has_finished_a_game(player.pk)),
    }
    return render(request, "games/home.html", context)


@require_safe
def game_page(request: HttpRequest, game: str) -> HttpResponse:
    asked = cleaned(VariantField(GAMES[game]), request.GET.get("setting"))
    return render_game_page(request, asked or chosen_variant(find_player(request), game))


def render_game_page(request: HttpRequest, variant: Variant, status: int = 200, **extra: Any) -> HttpResponse:
    player = find_player(request)
    context = {
        "player": player,
        "variant": variant,
        "offer": _offer(variant, _ready_today(), _todays_attempts(player)),
        "grades": variant.rules.grading(variant).offered,
        "kind": usual_grade(player, variant) or (WINNABLE if player and player.preferences.get("winnable") else RANDOM),
        "settings": GAMES[variant.game],
        "to_resume": overview.to_resume(player.pk, variant.name) if player else [],
        "try_next": TRY_NEXT[variant.game],
    }
    return render(request, "games/game.html", context | extra, status=status)


@require_POST
def choose_setting(request: HttpRequest, game: str) -> HttpResponse:
    """Keeps the setting and the kind of new deal. The kind is also sent alone, as soon as it changes."""
    if ("winnable" in request.POST or "grade" in request.POST) and "variant" not in request.POST:
        remember_winnable(request, ensure_player(request))
        return HttpResponse(status=204)
    if not (form := VariantForm(request.POST, GAMES[game])).is_valid():
        raise Http404
    player = ensure_player(request)
    remember_setting(player, form.cleaned_data["variant"])
    remember_winnable(request, player)
    return redirect("game", game)


@require_safe
def rules(request: HttpRequest, game: str) -> HttpResponse:
    player = find_player(request)
    variant = chosen_variant(player, game)
    context = {
        "game": game,
        "variant": variant,
        "attempt": _todays_attempts(player).get(variant.name),
        "examples": part_of(game, "examples").EXAMPLES,
        "roles": {role.value for role, piles in variant.rules.by_role.items() if piles},
        "try_next": TRY_NEXT[game],
    }
    return render(request, f"{folder_of(game).name}/rules.html", context)

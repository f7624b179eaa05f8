"""The home page, and each game's page and rules."""

from datetime import timedelta
from itertools import pairwise
from typing import Any

from django.core.cache import cache
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from accounts.models import User
from accounts.players import ensure_player, find_player
from common.calendar import today, until_tomorrow
from common.fields import cleaned
from games.deals import failures
from games.engine import GAMES, VARIANTS, Variant
from games.engine.grades import Grade
from games.engine.parts import folder_of, part_of
from games.play import overview
from games.play.day import Offer, deal_of_the_day, next_offer, number_of, offers_on, ranked_attempts
from games.render.themes import explained_themes
from games.workers import wake

from .forms import RANDOM, WINNABLE, VariantField, VariantForm, WinnableForm

STILL_IN_MIND = timedelta(hours=8)  # a game left for longer does not lead the home page
TRY_NEXT = dict(pairwise([*GAMES, next(iter(GAMES))]))


def chosen_variant(player: User | None, game: str) -> Variant:
    return VARIANTS.get(player.preferences.get(game, "") if player else "", GAMES[game][0])


def remember_setting(player: User, variant: Variant) -> None:
    if len(GAMES[variant.game]) > 1:
        player.remember(**{variant.game: variant.name})


def remember_winnable(request: HttpRequest, player: User) -> None:
    if (form := WinnableForm(request.POST)).ticked is not None:
        player.remember(winnable=form.ticked, grade=form.chosen_grade)


def usual_grade(player: User | None, variant: Variant) -> str:
    """The grade that the player last chose or, where this variant lacks it, the nearest."""
    grade = _chosen_grade(player)
    return variant.rules.grading(variant).nearest(Grade(grade))[0] if grade else ""


def _chosen_grade(player: User | None) -> str:
    return str(player.preferences.get("grade", "")) if player else ""


def winnable_field(request: HttpRequest) -> str:
    return WinnableForm(request.POST).sent


def _todays_offers(player: User | None) -> dict[str, Offer]:
    """Beat should have prepared them all; if not, a worker is told."""
    offers = offers_on(today(), player.pk if player else None)
    if _unprepared(offers) and cache.add("asked-for-todays-deals", True, 20):
        wake("prepare_days")
    return offers


def _unprepared(offers: dict[str, Offer]) -> list[str]:
    return [name for name in VARIANTS if offers[name].grade is None]


def _tile(game: str, offers: dict[str, Offer]) -> dict[str, Any]:
    return {"game": game, "offers": [offers[variant.name] for variant in GAMES[game]]}


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    player, day = find_player(request), today()
    offers, to_resume = _todays_offers(player), overview.to_resume(player.pk) if player else []
    in_play = to_resume.pop(0) if to_resume and timezone.now() - to_resume[0].played_at < STILL_IN_MIND else None
    finished_today = any(offer.is_over for offer in offers.values())
    lead = deal_of_the_day(day, offers)
    context = {
        "player": player,
        "today": day,
        "preparing": failures.any_is_coming(_unprepared(offers)),
        "ms_left": int(until_tomorrow().total_seconds() * 1000),
        "in_play": in_play if in_play != lead.attempt else None,
        "offers": offers,
        "lead": lead,
        "number": number_of(day),
        "next": next_offer({name: each for name, each in offers.items() if not in_play or each.attempt != in_play}),
        "new_deals": [chosen_variant(player, game) for game in GAMES],
        "tiles": [_tile(game, offers) for game in GAMES],
        "to_resume": [game for game in to_resume if game != lead.attempt],
        "to_review": player and overview.waiting_review(player.pk, day - timedelta(days=1)),
        "has_finished": finished_today or (player and overview.has_finished_a_game(player.pk)),
    }
    return render(request, "games/home.html", context)


@require_safe
def game_page(request: HttpRequest, game: str) -> HttpResponse:
    asked = cleaned(VariantField(GAMES[game]), request.GET.get("setting"))
    return render_game_page(request, asked or chosen_variant(find_player(request), game))


def render_game_page(request: HttpRequest, variant: Variant, status: int = 200, **extra: Any) -> HttpResponse:
    player = find_player(request)
    offer = _todays_offers(player)[variant.name]
    context = {
        "player": player,
        "variant": variant,
        "offer": offer,
        "todays_offers": [offer],
        "grades": variant.rules.grading(variant).offered,
        "kind": usual_grade(player, variant) or (WINNABLE if player and player.preferences.get("winnable") else RANDOM),
        "chosen_grade": _chosen_grade(player),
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
    attempt = ranked_attempts(player.pk if player else None, today()).get(variant.name)
    context = rules_of(request, variant)
    return render(request, context["rules_template"], context | {"attempt": attempt, "try_next": TRY_NEXT[game]})


def rules_of(request: HttpRequest, variant: Variant) -> dict[str, Any]:
    game = variant.game
    return {
        "rules_template": f"{folder_of(game).name}/rules.html",
        "game": game,
        "variant": variant,
        "examples": part_of(game, "examples").EXAMPLES,
        "themes": explained_themes(game),
        "opened": request.GET.get("theme"),
        "collects": variant.rules.collects_from(variant),
        "roles": {role.value for role, piles in variant.rules.by_role.items() if piles},
    }

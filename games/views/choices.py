"""The setting and the kind of new deal that a player last chose."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from accounts.models import User
from accounts.players import ensure_player
from games.engine import GAMES, VARIANTS, Variant
from games.engine.grades import Grade

from .forms import VariantForm, WinnableForm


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
    grade = chosen_grade(player)
    return variant.rules.grading(variant).nearest(Grade(grade))[0] if grade else ""


def chosen_grade(player: User | None) -> str:
    return str(player.preferences.get("grade", "")) if player else ""


def winnable_field(request: HttpRequest) -> str:
    return WinnableForm(request.POST).sent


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

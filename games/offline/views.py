"""Keeping deals on the phone, and saying which of its waiting games have arrived."""

import time
from uuid import UUID

from django import forms
from django.http import HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.models import User
from accounts.owner import owner_of
from accounts.players import ensure_player, find_player, player_id
from common.fields import cleaned
from common.language import digits
from common.limits import Limit
from common.moves_first import let_moves_pass
from common.steps import give_way
from games.engine import VARIANTS, Variant
from games.engine.grades import Grade
from games.models import Game
from games.views.forms import GradeField
from games.workers import wake

from . import deals as offline_deals
from .phones import name_phone, phone_of

KEEPINGS = Limit("keepings", gettext_lazy("Deals have been asked for too often."), 30, 1500)
DEALINGS = Limit("dealings", gettext_lazy("Too many deals have been asked for."), 600, 5000)  # each deal counts
COUNTS, USUAL_COUNT = (3, 5, offline_deals.MOST_OF_A_VARIANT), 5
MOST_NAMED = 120  # games in one address


class KeepForm(forms.Form):
    """With `chosen`, the player has just made this choice. With `check_only`, the browser is saving data."""

    variant = forms.TypedMultipleChoiceField(
        choices=[(name, name) for name in VARIANTS], coerce=VARIANTS.get, required=False
    )
    grade = GradeField()
    count = forms.IntegerField(min_value=1, max_value=offline_deals.MOST_OF_A_VARIANT)
    chosen = forms.BooleanField(required=False)
    check_only = forms.BooleanField(required=False)

    def clean_grade(self) -> str:
        return str(self.cleaned_data["grade"] or Grade.EASY)


@never_cache
@require_safe
def choose(request: HttpRequest) -> HttpResponse:
    player = find_player(request)
    context = {
        "variants": VARIANTS.values(),
        "usual": offline_deals.usual_variants(player),
        "grades": list(Grade),
        "grade": (player and player.preferences.get("grade")) or Grade.EASY,
        "counts": COUNTS,
        "count": USUAL_COUNT,
    }
    return name_phone(render(request, "offline/choose.html", context), phone_of(request))


@require_POST
def deals(request: HttpRequest) -> HttpResponse:
    """Fills this browser up, and lists its deals. Sent twice, it deals no more."""
    if not (form := KeepForm(request.POST)).is_valid():
        problem = _("Choose from the site’s games and grades, and at most %(most)s deals of each.")
        return JsonResponse({"problem": problem % {"most": digits(offline_deals.MOST_OF_A_VARIANT)}}, status=400)
    if request.POST.get("owner", owner_of(request)) != owner_of(request):  # their session has ended
        return HttpResponse(status=409)
    player, phone, missing, problem = ensure_player(request), phone_of(request), 0, ""
    KEEPINGS.count(request, player.pk)
    waiting = _ids(request.POST, "waiting")
    try:
        missing = _fill(request, player, phone, form, waiting)
    except offline_deals.TooManyDeals:
        problem = _("A player can keep %(most)s deals on all their phones together. Play some of them first.")
    if missing:
        wake("prepare_days")
    kept = offline_deals.check_in(player, phone, waiting)
    answer = {
        "deals": [{"url": game.get_absolute_url(), "variant": game.variant, "grade": game.grade} for game in kept],
        "missing": missing,
        "problem": problem and problem % {"most": digits(offline_deals.MOST_FOR_A_PLAYER)},
    }
    return name_phone(JsonResponse(answer), phone)


def _fill(request: HttpRequest, player: User, phone: str, form: KeepForm, waiting: list[UUID]) -> int:
    variants, grade, count = (form.cleaned_data[name] for name in ("variant", "grade", "count"))
    variants = list(dict.fromkeys(variants))
    if form.cleaned_data["chosen"]:
        offline_deals.put_back(player, phone, variants, grade, count, waiting)
    if form.cleaned_data["check_only"]:
        return 0
    return sum(_fill_variant(request, player, phone, variant, grade, count) for variant in variants)


def _fill_variant(request: HttpRequest, player: User, phone: str, variant: Variant, grade: str, count: int) -> int:
    """One deal at a time, so that each is counted first and moves get in between. Returns how many are lacking."""
    kept = offline_deals.unused_deals().filter(player=player, phone=phone, variant=variant.name).count()
    for held in range(kept, count):
        DEALINGS.count(request, player.pk)
        let_moves_pass()
        began = time.perf_counter()
        if offline_deals.fill_up(player, phone, variant, grade, held + 1):
            return count - held
        give_way(began)
    return 0


def _ids(fields: QueryDict, name: str) -> list[UUID]:
    return [pk for each in fields.getlist(name) if (pk := cleaned(forms.UUIDField(), each))]


def _named(request: HttpRequest, field: str) -> list[Game]:
    named = _ids(request.GET, field)[:MOST_NAMED]
    return list(Game.objects.filter(player=player_id(request) or 0, pk__in=named).order_by("played_at"))


@never_cache
@require_safe
def news(request: HttpRequest) -> HttpResponse:
    """The script names the games, and what is said of them comes from what is stored."""
    context = {field: _named(request, field) for field in ("arrived", "refused")}
    return render(request, "offline/news.html", {**context, "unknown": "unknown" in request.GET})


@never_cache
@require_safe
def progress(request: HttpRequest) -> HttpResponse:
    """How many actions each named game has had. They may have been made on another phone."""
    return JsonResponse({game.get_absolute_url(): game.seq for game in _named(request, "game")})

"""Each game's page of rules."""

from itertools import pairwise
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.players import find_player
from common.calendar import today
from games.engine import GAMES, Variant
from games.engine.parts import folder_of, part_of
from games.play.overview import ranked_attempts
from games.render.themes import explained_themes

from .choices import chosen_variant

TRY_NEXT = dict(pairwise([*GAMES, next(iter(GAMES))]))


@require_safe
def rules(request: HttpRequest, game: str) -> HttpResponse:
    player = find_player(request)
    variant = chosen_variant(player, game)
    attempt = ranked_attempts(player.pk if player else None, today()).filter(variant=variant.name).first()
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

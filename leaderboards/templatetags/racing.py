"""A race's progress above the table, which belongs to `games` and so cannot import this app."""

from typing import Any

from django import template

from games.models import Game
from leaderboards.races.models import Race
from leaderboards.races.standings import standings_of
from leaderboards.races.views import version_of_race

register = template.Library()


@register.inclusion_tag("races/strip.html")
def race_strip(game: Game) -> dict[str, Any]:
    if not (race := Race.objects.filter(racers__game=game).first()):
        return {}
    return {
        "race": race,
        "version": version_of_race(race.pk),
        "standings": standings_of(race),
        "viewer": game.player_id,
    }

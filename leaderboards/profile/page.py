"""A player's own figures, for every variant."""

from datetime import date
from statistics import median

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.players import player_id
from common.calendar import today
from common.percentages import percent
from games.engine import VARIANTS
from leaderboards.boards.charts import my_times
from leaderboards.season.standings import seasons_of

from .accuracy import accuracy_of
from .months import calendar_of, months_with_medals
from .records import Records
from .streaks import counted_days, streak_of


class Figures:
    def __init__(self, records: Records) -> None:
        wins = list(records.wins().reverse().values_list("ms", "hinted", "held", "offline"))
        times = [ms for ms, *unfair in wins if not any(unfair)]
        self.variant, self.played, self.won = records.variant, records.played(), len(wins)
        self.percent_won = percent(self.won, self.played)
        self.game = VARIANTS[self.variant].game
        self.scored = VARIANTS[self.variant].rules.winning_score is not None
        self.fewest_piles = records.fewest_piles() if self.played and self.scored else None
        self.days: list[date] = sorted(counted_days(records.player_id, self.variant))
        self.streak = streak_of(self.days)
        self.best: int = min(times, default=0)
        self.median = int(median(times or [0]))
        self.bars = my_times(times) if times else []


@require_safe
def profile(request: HttpRequest) -> HttpResponse:
    player = player_id(request)
    variants = [Figures(Records(player, variant)) for variant in VARIANTS] if player else []
    first, won = today().replace(day=1), counted_days(player)
    context = calendar_of(first, won) | {
        "accuracy": accuracy_of(player) if player else None,
        "earlier_medals": [each for each in months_with_medals(won) if each.first < first],
        "played": [figures for figures in variants if figures.played],
        "seasons": seasons_of(player) if player else [],
        "streak": streak_of(won),
    }
    return render(request, "leaderboards/profile.html", context)

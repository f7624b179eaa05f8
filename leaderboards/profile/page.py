"""A player's own figures, for every variant."""

from datetime import date
from statistics import median

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.players import player_id
from games.deals.calendar import today
from games.engine import VARIANTS
from leaderboards.boards.charts import my_times
from leaderboards.percentages import percent

from .months import Month, dealt_in, months_with_medals
from .records import Records
from .streaks import streak_of


class Figures:
    def __init__(self, records: Records) -> None:
        wins = list(records.wins().reverse().values_list("day", "ms", "hinted", "held"))
        times = [ms for _, ms, hinted, held in wins if not (hinted or held)]
        self.variant, self.played, self.won = records.variant, records.played(), len(wins)
        self.percent_won = percent(self.won, self.played)
        self.game = VARIANTS[self.variant].game
        self.scored = VARIANTS[self.variant].rules.winning_score is not None
        self.fewest_piles = records.fewest_piles() if self.played and self.scored else None
        self.days: list[date] = [day for day, *_ in wins if day]
        self.streak = streak_of(self.days)
        self.best: int = min(times, default=0)
        self.median = int(median(times or [0]))
        self.bars = my_times(times) if times else []


@require_safe
def profile(request: HttpRequest) -> HttpResponse:
    player = player_id(request)
    variants = [Figures(Records(player, variant)) for variant in VARIANTS] if player else []
    now, won = today(), {day for figures in variants for day in figures.days}
    month = Month(now.replace(day=1), won)
    context = {
        "today": now,
        "month": month,
        "dealt": dealt_in(month),
        "earlier_medals": [each for each in months_with_medals(won) if each.first < month.first],
        "played": [figures for figures in variants if figures.played],
        "streak": streak_of(won),
    }
    return render(request, "leaderboards/profile.html", context)

"""How long a race waits for people who have gone."""

from collections.abc import Sequence
from datetime import timedelta

from django.utils import timezone

from games.fairness.watching import RACE_CLOSES_AFTER, has_gone_quiet
from games.models import Game

from .models import Race, Racer

AWAY_AFTER = timedelta(minutes=1)  # time to send the link in another app, where the lobby does not poll
NOTED_EVERY = timedelta(seconds=15)


def note_presence(racers: Sequence[Racer], player_id: int | None) -> None:
    now = timezone.now()
    for racer in racers:
        if racer.player_id == player_id and now - racer.seen_at > NOTED_EVERY:
            racer.seen_at = now
            Racer.objects.filter(pk=racer.pk).update(seen_at=now)


def is_away(racer: Racer) -> bool:
    return timezone.now() - racer.seen_at > AWAY_AFTER


def host_of(racers: Sequence[Racer]) -> Racer | None:
    """The first to have joined who is not away. So a host who comes back is the host again."""
    return min(racers, key=is_away, default=None)


def close_if_quiet(race: Race, games: Sequence[Game]) -> None:
    """Make the standings final once nobody has moved for a while. Unfinished games stay playable."""
    played = [game.played_at for game in games]
    if race.closed_at is None and any(game.in_play for game in games) and has_gone_quiet(played):
        race.closed_at = max(played) + RACE_CLOSES_AFTER
        Race.objects.filter(pk=race.pk, closed_at=None).update(closed_at=race.closed_at)

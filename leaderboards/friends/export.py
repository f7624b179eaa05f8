"""A player's races and challenges, for their export. Other players' names and games are theirs, and are left out."""

from collections.abc import Iterator
from typing import Any

from accounts.models import User
from common.batches import each_of

from .challenges.models import Attempt, Challenge


def export_races_and_challenges(player: User) -> dict[str, Any]:
    return {"races": _races(player), "challenges": _challenges(player)}


def _races(player: User) -> Iterator[dict[str, Any]]:
    for racer in each_of(player.racings.select_related("race")):
        race = racer.race
        yield {"race": race.pk, "game": racer.game_id, "variant": race.variant, "starts_at": race.starts_at}


def _challenges(player: User) -> Iterator[dict[str, Any]]:
    for challenge in each_of(Challenge.objects.filter(game__player=player), by="created_at"):
        yield {"challenge": challenge.pk, "game": challenge.game_id, "role": "challenger"}
    for attempt in each_of(Attempt.objects.filter(game__player=player)):
        yield {"challenge": attempt.challenge_id, "game": attempt.game_id, "role": "friend"}

"""A player's races and challenges, for their export. Other players' names and games are theirs, and are left out."""

from typing import Any

from django.db.models import F
from django.dispatch import receiver

from accounts.models import User
from accounts.signals import export_wanted

from .challenges.models import Attempt, Challenge


@receiver(export_wanted)
def export_races_and_challenges(player: User, **kwargs: Any) -> dict[str, Any]:
    races = player.racings.values("race", "game", variant=F("race__variant"), starts_at=F("race__starts_at"))
    made = Challenge.objects.filter(game__player=player).order_by("created_at").values_list("pk", "game")
    taken = Attempt.objects.filter(game__player=player).order_by("pk").values_list("challenge", "game")
    return {
        "races": list(races),
        "challenges": [
            {"challenge": challenge, "game": game, "role": role}
            for role, rows in [("challenger", made), ("friend", taken)]
            for challenge, game in rows
        ],
    }

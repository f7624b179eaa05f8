"""A player's games, for their export."""

from typing import Any

from django.dispatch import receiver

from accounts.models import User
from accounts.signals import export_wanted

from .daily import today
from .models import DailyDeal, Entry, Game

FIELDS = ["id", "variant", "kind", "daily__date", "created_at", "status", "moves", "banked_ms", "hinted", "deck"]


@receiver(export_wanted)
def export_games(player: User, **kwargs: Any) -> dict[str, Any]:
    games = {game["id"]: {**game, "log": []} for game in player.games.order_by("created_at").values(*FIELDS)}
    for running in player.games.exclude(running_since=None):
        if running.pk in games:
            games[running.pk]["banked_ms"] = running.clock_ms()
    # A deck would give away the face-down cards of a game that can still be played for a time.
    secret = {game["deck"] for game in games.values() if game["status"] == Game.Status.PLAYING}
    secret.update(DailyDeal.objects.filter(date__gte=today()).values_list("deck", flat=True))
    for game in games.values():
        game["day"], game["ms"] = game.pop("daily__date"), game.pop("banked_ms")
        if game["deck"] in secret:
            game["deck"] = None
    for game_id, at, action in Entry.objects.filter(game__player=player).values_list("game", "at", "action").iterator():
        if game_id in games:
            games[game_id]["log"].append(f"{at.isoformat(timespec='milliseconds')} {action}")
    return {"games": list(games.values())}

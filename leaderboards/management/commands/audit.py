from datetime import timedelta
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.utils import timezone

from games.models import Game
from leaderboards.auditing import faults_of, miscounted_boards


class Command(BaseCommand):
    help = "Replay stored games through the engine, and report any result that does not follow from its log."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--days", type=int, help="only games played in the last so many days")

    def handle(self, *args: Any, days: int | None, **options: Any) -> None:
        games = Game.objects.select_related("daily", "result")
        if days is not None:
            games = games.filter(played_at__gte=timezone.now() - timedelta(days=min(max(days, 0), 36500)))
        audited = faults = 0
        for game in games.iterator():
            audited += 1
            for fault in faults_of(game):
                faults += 1
                self.stdout.write(f"game {game.pk}: {fault}")
        for board in miscounted_boards():
            faults += 1
            self.stdout.write(f"board {board}: its tallies do not match its places")
        if faults:
            raise CommandError(f"Games audited: {audited}. Faults: {faults}.")
        self.stdout.write(f"Games audited: {audited}. No faults.")

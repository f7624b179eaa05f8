from datetime import timedelta
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db.models import Q
from django.template.defaultfilters import pluralize
from django.utils import timezone

from common.batches import each_of
from games.models import Game
from games.offline.deals import FARTHEST_BACK
from leaderboards.results.audit import faults_of, miscounted_boards
from solitaire_site.players.lost_guests import stranded_guests


class Command(BaseCommand):
    help = "Replay stored games through the engine. Report what does not follow from a log, and stranded games."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--days", type=int, help="only games played in the last so many days")

    def handle(self, *args: Any, days: int | None, **options: Any) -> None:
        games = Game.objects.select_related("daily", "result")
        if days is not None:
            since = timezone.now() - timedelta(days=min(max(days, 0), 36500))
            may_have_arrived = Q(kind=Game.Kind.OFFLINE, seq__gt=0, played_at__gte=since - FARTHEST_BACK)
            games = games.filter(Q(played_at__gte=since) | may_have_arrived)
        audited = faults = 0
        for game in each_of(games):
            audited += 1
            if not any(faults_of(game)):
                continue
            again = games.filter(pk=game.pk).first()  # it may have changed hands or gone since its page was read
            for fault in faults_of(again) if again else ():
                faults += 1
                self.stdout.write(f"game {game.pk}: {fault}")
        for board in miscounted_boards():
            faults += 1
            self.stdout.write(f"board {board}: its tallies do not match its places")
        for guest, why in stranded_guests():
            if stranded := games.filter(player=guest).count():
                faults += 1
                self.stdout.write(f"guest {guest.pk}: {stranded} game{pluralize(stranded)} stranded: {why}")
        if faults:
            raise CommandError(f"Games audited: {audited}. Faults: {faults}.")
        self.stdout.write(f"Games audited: {audited}. No faults.")

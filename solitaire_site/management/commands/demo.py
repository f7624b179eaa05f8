import secrets
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import connection
from django.urls import reverse

from accounts.models import User
from solitaire_site.demo.samples import samples
from solitaire_site.players.deleting import delete_player, erase_player


class Command(BaseCommand):
    help = "Fill a site that has no players with three weeks of sample ones, for trying and developing it."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--remove", action="store_true", help="delete the sample players, and nobody else")

    def handle(self, *args: Any, remove: bool, **options: Any) -> None:
        if not _has_players():  # a site that is refused stays as it is
            call_command("migrate", verbosity=0, interactive=False)
        if remove:
            self._remove()
        else:
            self._fill()

    def _fill(self) -> None:
        _refuse_any_players()
        from solitaire_site.demo import filling  # only now, since importing it compiles kernels

        self._say("Finding deals. The first time, this compiles their searches.")
        deals = filling.prepare_deals()
        _refuse_any_players()  # the site may be running
        self._say("Playing them.")
        with ThreadPoolExecutor() as meanwhile:
            meanwhile.submit(filling.compile_for_reviews)
            player = filling.add_players(deals, password := secrets.token_hex(6))
        self._say(f"Sign in at {reverse('account_login')} with this name and password, which is not shown again:")
        self._say(f"\n    Name:     {player.username}\n    Password: {password}\n")
        self._say("Reviewing some of that player's games:")
        for game in filling.add_reviews(player):
            self._say(f"    {game.get_absolute_url()}review/")
        self._say("Done. Start the site with scripts/run, or `solitaire serve`.")
        self._say("Before it has real players, delete the samples with `demo --remove`.")

    def _remove(self) -> None:
        players = list(samples().values_list("pk", flat=True))
        for pk in players:
            if not delete_player(pk):
                erase_player(pk)
        self._say(f"Sample players deleted: {len(players)}.")

    def _say(self, text: str) -> None:
        self.stdout.write(f"{text}\n")
        self.stdout.flush()


def _has_players() -> bool:
    return User._meta.db_table in connection.introspection.table_names() and User.objects.exists()


def _refuse_any_players() -> None:
    if _has_players():
        raise CommandError(
            "This site has players already, counting guests, staff and samples, so none were added. "
            "For a separate site, set SOLITAIRE_DATA to a new folder, and leave DATABASE_URL unset."
        )

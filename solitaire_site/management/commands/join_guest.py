from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from accounts.models import User
from solitaire_site.players import joining


class Command(BaseCommand):
    help = "Hand the games of a guest whom `audit` reports as stranded to an account, as signing in would."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("guest", type=int, help="the guest's number, as `audit` gives it")
        parser.add_argument("name", help="the account's name")

    def handle(self, *args: Any, guest: int, name: str, **options: Any) -> None:
        if not (player := User.objects.filter(pk=guest, username=None).first()):
            raise CommandError(f"There is no guest {guest}.")
        if not (account := User.objects.named(name).first()):
            raise CommandError(f"There is no account named {name}.")
        games = player.games.count()
        if not joining.promise(guest, account.pk):
            raise CommandError(f"Guest {guest} has signed in to another account.")
        joining.join(guest, account.pk)
        self.stdout.write(f"Games handed to {account}: {games}.")

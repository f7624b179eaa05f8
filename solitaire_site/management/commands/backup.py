from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser

from solitaire_site.ops.backups.databases import BackupError
from solitaire_site.ops.backups.files import back_up


class Command(BaseCommand):
    help = "Write the database and the secret key to one file, while the site runs, and print its path."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--to", type=Path, default=settings.BACKUPS, metavar="FOLDER", help="default: %(default)s")

    def handle(self, *args: Any, to: Path, **options: Any) -> None:
        try:
            self.stdout.write(str(back_up(Path(to).expanduser().resolve())))
        except BackupError as error:
            raise CommandError(f"No backup was made: {error}.") from error

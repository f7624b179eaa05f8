from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from solitaire_site.models import PAUSE
from solitaire_site.ops.backups.databases import BackupError
from solitaire_site.ops.backups.files import restore


class Command(BaseCommand):
    help = "Put a backup into an empty data folder or database."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            restore(Path(file).expanduser())
        except BackupError as error:
            raise CommandError(f"{file} was not restored: {error}.") from error
        self.stdout.write(f"Restored. Start the site, and run `audit`. For {PAUSE.days} days it deletes nothing old.")

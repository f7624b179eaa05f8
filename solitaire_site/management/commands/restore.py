import os
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser

from solitaire_site.backups.databases import BackupError
from solitaire_site.backups.files import KEY, restore


class Command(BaseCommand):
    help = "Put a backup into an empty data folder or database."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            key = restore(Path(file).expanduser())
        except BackupError as error:
            raise CommandError(f"{file} was not restored: {error}.") from error
        if os.environ.get("SECRET_KEY", key) not in ("", key):
            self.stderr.write(
                f"SECRET_KEY is not the backup's, which is in {settings.DATA / KEY} and in the zip file. "
                "Set it to that, or everybody is signed out and guests lose their games."
            )
        self.stdout.write("Restored. Start the site, and run `audit`.")

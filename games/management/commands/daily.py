import json
import logging
import sys
from argparse import ArgumentTypeError
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from typing import Any

from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import connection
from django.utils.dateparse import parse_date

from common.calendar import FIRST_DAY, LAST_DAY, today
from games.deals import failures
from games.deals.supply import grade_stored, prepare_day
from games.engine import GAMES, VARIANTS
from games.models import DailyDeal


def read_day(text: str) -> date:
    """Year first only: 01/02/2027 could be either of two days."""
    try:
        day = parse_date(text.strip().replace("/", "-").replace(".", "-"))
    except ValueError as error:
        raise ArgumentTypeError(f"{text!r} is not a date: {error}") from error
    if day is None:
        raise ArgumentTypeError(f"write {text!r} year first, as YYYY-MM-DD")
    if not FIRST_DAY <= day <= LAST_DAY:
        raise ArgumentTypeError(f"{text!r} is not between {FIRST_DAY} and {LAST_DAY}")
    return day


@contextmanager
def _logs_on_stderr() -> Iterator[None]:
    """The site logs to standard output, which here must hold only JSON."""
    streams = [each for each in logging.getLogger().handlers if isinstance(each, logging.StreamHandler)]
    moved = [(handler, handler.setStream(sys.stderr)) for handler in streams if handler.name == "out"]
    try:
        yield
    finally:
        for handler, stream in moved:
            handler.setStream(stream or sys.stderr)


class Command(BaseCommand):
    help = "Prepare a day's deals if they are missing, and print each as a JSON line."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--date", type=read_day, help="YYYY-MM-DD (default: today in Kathmandu)")

    def handle(self, *args: Any, **options: Any) -> None:
        if connection.vendor == "sqlite":
            call_command("migrate", verbosity=0, interactive=False)
        day = options["date"] or today()
        # An operator who asks gets a full try now.
        for subject in [*VARIANTS, *map(failures.solver_of, GAMES), *map(failures.players_of, GAMES)]:
            failures.forget(subject)
        with _logs_on_stderr():
            prepare_day(day)
            grade_stored(DailyDeal.objects.filter(date=day))
        deals = {deal.variant: deal for deal in DailyDeal.objects.filter(date=day)}
        for deal in filter(None, map(deals.get, VARIANTS)):
            line = {"date": deal.date.isoformat(), "variant": deal.variant, "deck": deal.deck, "line": deal.line}
            self.stdout.write(json.dumps(line | {"grade": deal.grade}))
        if missing := [variant for variant in VARIANTS if variant not in deals]:
            raise CommandError(f"No deal of {', '.join(missing)} could be prepared for {day}. See the log above.")

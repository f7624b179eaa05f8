import json
from argparse import ArgumentTypeError
from datetime import date
from typing import Any

from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandParser
from django.db import connection
from django.utils.dateparse import parse_date

from games.deals.calendar import FIRST_DAY, LAST_DAY, today
from games.deals.supply import prepare_day
from games.engine import VARIANTS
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


class Command(BaseCommand):
    help = "Prepare a day's deals if they are missing, and print each as a JSON line."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--date", type=read_day, help="YYYY-MM-DD (default: today in Kathmandu)")

    def handle(self, *args: Any, **options: Any) -> None:
        if connection.vendor == "sqlite":
            call_command("migrate", verbosity=0, interactive=False)
        prepare_day(day := options["date"] or today())
        for variant in VARIANTS:
            deal = DailyDeal.objects.get(date=day, variant=variant)
            line = {"date": deal.date.isoformat(), "variant": deal.variant, "deck": deal.deck, "line": deal.line}
            self.stdout.write(json.dumps(line))

from argparse import ArgumentTypeError
from typing import Any

from django.core.management.base import CommandParser

from games.engine import read_start
from games.management.json_lines import JsonLinesCommand
from games.solver import solve

LONGEST_BUDGET = 3600


def read_seconds(text: str) -> float:
    try:
        seconds = float(text)
    except ValueError:
        raise ArgumentTypeError(f"write {text!r} as a number of seconds, such as 2 or 0.5") from None
    if not 0 < seconds <= LONGEST_BUDGET:
        raise ArgumentTypeError(f"the budget must be above 0 and at most {LONGEST_BUDGET} seconds")
    return seconds


class Command(JsonLinesCommand):
    help = "Decide whether the `deck` or `piles` of a `variant` can be won, for each JSON line of standard input."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--seconds", type=read_seconds, default=10.0, help="for each position (default: 10)")

    def answer(self, question: dict[str, Any], options: dict[str, Any]) -> dict[str, Any]:
        solution = solve(read_start(question), options["seconds"])
        return {"verdict": solution.verdict, "line": " ".join(map(str, solution.line)), "ms": solution.ms}

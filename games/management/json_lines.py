"""Commands that answer JSON Lines."""

import json
import sys
from itertools import chain
from typing import Any

from django.core.management.base import BaseCommand

from games.engine import Unreadable, read_actions
from games.engine.notation import Action

LONGEST_LINE = 1_000_000


class JsonLinesCommand(BaseCommand):
    """Answers each line of standard input with one line. A bad line gets an error, and the exit status is 1."""

    requires_system_checks = []

    def answer(self, question: dict[str, Any], options: dict[str, Any]) -> dict[str, Any]:
        raise NotImplementedError

    def handle(self, *args: Any, **options: Any) -> None:
        failed = False
        for raw in chain.from_iterable(map(bytes.splitlines, sys.stdin.buffer)):
            if not (line := raw.decode("utf-8-sig", errors="replace").strip()):
                continue
            try:
                answer = self.answer(_read_question(line), options)
            except Unreadable as error:
                answer, failed = {"error": str(error)}, True
            self.stdout.write(json.dumps(answer))
            self.stdout.flush()
        if failed:
            sys.exit(1)


def actions_in(question: dict[str, Any]) -> list[Action]:
    moves = question.get("moves")
    if not isinstance(moves, str | None):
        raise Unreadable("“moves” must be text: actions separated by spaces.")
    return read_actions(moves or "")


def _read_question(line: str) -> dict[str, Any]:
    if len(line) > LONGEST_LINE:
        raise Unreadable("A line can have at most %(most)s characters.", most=LONGEST_LINE)
    try:
        question = json.loads(line)
    except (ValueError, RecursionError) as error:
        raise Unreadable("This line is not JSON in UTF-8: %(error)s", error=error) from error
    if not isinstance(question, dict):
        raise Unreadable("Each line must be a JSON object.")
    return question

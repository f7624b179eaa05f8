"""Commands that put the coach or its players to work on a whole deal."""

import time
from typing import Any

from games.coach import warm_up
from games.engine import Position, Unreadable, read_start

from .json_lines import JsonLinesCommand


class DeckLinesCommand(JsonLinesCommand):
    def answer_for(self, dealt: Position) -> dict[str, Any]:
        raise NotImplementedError

    def answer_to(self, question: dict[str, Any], dealt: Position) -> dict[str, Any]:
        """For a command that reads more than the deal."""
        return self.answer_for(dealt)

    def answer(self, question: dict[str, Any], options: dict[str, Any]) -> dict[str, Any]:
        if question.get("deck") is None:
            raise Unreadable("Give the “deck”: this command starts from the deal.")
        dealt = read_start({"variant": question.get("variant"), "deck": question["deck"]})
        warm_up(dealt.variant.game)
        started = time.monotonic()
        return self.answer_to(question, dealt) | {"ms": round((time.monotonic() - started) * 1000)}

from typing import Any

from games.coach import grade_of
from games.engine import Position
from games.management.deck_lines import DeckLinesCommand


class Command(DeckLinesCommand):
    help = "Grade the `deck` of a `variant`, for each JSON line of standard input."

    def answer_for(self, dealt: Position) -> dict[str, Any]:
        graded = grade_of(dealt)
        return {"grade": graded.grade, "chance": round(graded.chance, 3)}

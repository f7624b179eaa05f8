from typing import Any

from games.coach import play_deal
from games.engine import Position
from games.management.deck_lines import DeckLinesCommand


class Command(DeckLinesCommand):
    help = "Play the `deck` of a `variant` without peeking or undoing, for each JSON line of standard input."

    def answer_for(self, dealt: Position) -> dict[str, Any]:
        played = play_deal(dealt)
        return {"line": " ".join(map(str, played.line)), "won": not played.left}

from typing import Any

from games.engine import Play, Refusal, Unreadable, finishing_moves, is_won, legal_moves, read_actions, read_start
from games.management.json_lines import JsonLinesCommand


class Command(JsonLinesCommand):
    help = "Play `moves` on a `deck` or `piles` of a `variant`, for each JSON line of standard input."

    def answer(self, question: dict[str, Any], options: dict[str, Any]) -> dict[str, Any]:
        play = Play(read_start(question))
        moves = question.get("moves")
        if not isinstance(moves, str | None):
            raise Unreadable("“moves” must be text: actions separated by spaces.")
        stopped = {}
        for index, action in enumerate(read_actions(moves or "")):
            try:
                play.act(action)
            except Refusal as refusal:
                stopped = {"refused": index, "reason": str(refusal)}
                break
        return {
            "piles": play.position.written(),
            "legal": sorted(map(str, legal_moves(play.position))),
            "won": is_won(play.position),
            "finish": bool(finishing_moves(play.position)),
        } | stopped

from typing import Any

from games.engine import Play, Refusal, finishing_moves, is_won, legal_moves, read_start
from games.management.json_lines import JsonLinesCommand, actions_in


class Command(JsonLinesCommand):
    help = "Play `moves` on a `deck` or `piles` of a `variant`, for each JSON line of standard input."

    def answer(self, question: dict[str, Any], options: dict[str, Any]) -> dict[str, Any]:
        play = Play(read_start(question))
        stopped = {}
        for index, action in enumerate(actions_in(question)):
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

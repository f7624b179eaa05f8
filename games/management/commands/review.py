from typing import Any

from games.engine import Play, Position, Refusal, Unreadable
from games.engine.replay import moves_along
from games.management.deck_lines import DeckLinesCommand
from games.management.json_lines import actions_in
from games.review.account import account_of
from games.review.findings import Told, has_chances


class Command(DeckLinesCommand):
    help = "Review `moves` on the `deck` of a `variant`, for each JSON line of standard input."

    def answer_to(self, question: dict[str, Any], dealt: Position) -> dict[str, Any]:
        play = Play(dealt)
        for number, action in enumerate(actions_in(question), 1):
            try:
                play.act(action)
            except Refusal as refusal:
                raise Unreadable("Action %(number)s is refused: %(why)s", number=number, why=refusal) from refusal
        made = list(moves_along(dealt, map(str, play.made)))
        positions, moves = [dealt, *(position for _, position in made)], [move for move, _ in made]
        account = account_of(positions, moves)
        figures = has_chances(account.chances)
        findings = [Told(each, positions[each.made], moves[each.made], figures) for each in account.key_moves]
        return {"chances": account.chances, "findings": list(map(_written, findings)), "accuracy": account.accuracy}


def _written(told: Told) -> dict[str, Any]:
    found = told.key_move
    mistake = {"theme": found.theme, "better": found.better} if found.better else {}
    return {"made": found.made, "kind": told.kind, "text": f"{told.title}. {told.text}"} | mistake

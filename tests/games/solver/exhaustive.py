"""The plainest possible solver, for the real ones to be checked against."""

from games.engine import Verdict, is_won, legal_moves, make_move


def exhaustive_verdict(start, most_positions=3000):
    """Tries every legal move through the engine. Unknown if the game is larger than that."""
    seen, waiting = {start}, [start]
    while waiting:
        position = waiting.pop()
        if is_won(position):
            return Verdict.WINNABLE
        if len(seen) > most_positions:
            return Verdict.UNKNOWN
        for move in legal_moves(position):
            if (after := make_move(position, move)) not in seen:
                seen.add(after)
                waiting.append(after)
    return Verdict.LOST

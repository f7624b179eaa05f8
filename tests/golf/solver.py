"""Depth first. Only the rank on top of the waste matters, which the plain search cannot know."""

from games.engine import STOCK, Move, Verdict
from games.engine.cards import rank
from games.solver.search import Found

from .rules import RULES, Role


def warm_up():
    pass


def search(position, budget):
    names = RULES.by_role[Role.COLUMN]
    columns, stock = [[rank(card) for card in position[name]] for name in names], list(map(rank, position["s"]))
    lost = set()

    def win(heights, left, top):
        if not any(heights):
            return []
        if (heights, left, top) in lost or budget.left() < 0:
            return None
        for at, height in enumerate(heights):
            if height and abs((card := columns[at][height - 1]) - top) == 1:
                rest = win((*heights[:at], height - 1, *heights[at + 1 :]), left, card)
                if rest is not None:
                    return [Move(names[at], "w"), *rest]
        if left and (rest := win(heights, left - 1, stock[left - 1])) is not None:
            return [STOCK, *rest]
        lost.add((heights, left, top))
        return None

    line = win(tuple(map(len, columns)), len(stock), rank(position["w"][-1]) if position["w"] else -1)
    if line is None:
        return Found(Verdict.UNKNOWN if budget.left() < 0 else Verdict.LOST)
    return Found(Verdict.WINNABLE, line)

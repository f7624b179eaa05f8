"""A hint from looking a few moves ahead.

It follows the shortest way to more progress, through moves that lose none. Each hint obeyed either
gains progress or shortens that way, so hints cannot shuttle a card or circle a dead stock.
"""

from collections.abc import Iterator
from enum import StrEnum
from itertools import pairwise
from typing import NamedTuple

from .cards import Card, is_down, rank, suit
from .columns import next_in_other_colour
from .finish import finishing_moves
from .moves import is_won, legal_moves, rules_of
from .notation import FINISH, STOCK, Action, Move
from .position import Position
from .spider import COLUMNS, Spider, can_never_deal

DEPTH = 4
WIDEST_LEVEL = 60  # positions; keeps a hint to some tens of milliseconds
DEAD_END_SIZE = 150  # the most positions tried to prove that a game is lost


class Verdict(StrEnum):
    WINNABLE = "winnable"
    LOST = "lost"
    UNKNOWN = "unknown"


class Advice(NamedTuple):
    verdict: Verdict
    action: Action | None = None


def advise(position: Position) -> Advice:
    if finishing_moves(position):
        return Advice(Verdict.WINNABLE, FINISH)
    if is_won(position):
        return Advice(Verdict.WINNABLE)
    if _is_dead_end(position):
        # Accordion is played on for its score: every jump leaves one pile fewer.
        return Advice(Verdict.LOST, helpful_move(position) if position.variant.game == "accordion" else None)
    return Advice(Verdict.UNKNOWN, helpful_move(position))


def helpful_move(position: Position) -> Move | None:
    match position.variant.game:
        case "accordion":
            jumps = [move for move in legal_moves(position) if move != STOCK]
            best = min(jumps, key=lambda move: rules_of(position.variant).tap_order(position, move), default=None)
            return best or (STOCK if position["s"] else None)
        case "klondike":
            return _towards_progress(position, 1) or _stock_if_it_helps(position) or _towards_progress(position, DEPTH)
        case "spider":
            return _towards_progress(position, DEPTH) or _fill(position) or (STOCK if position["s"] else None)
    return _towards_progress(position, DEPTH)


def _progress(position: Position) -> int:
    game = position.variant.game
    # Emptying a column gains nothing if the same cards must be split again to fill it for the deal.
    while game == "spider" and (fill := _fill(position)):
        position = rules_of(position.variant).apply(position, fill)
    score = 0
    for pile, cards in position.piles.items():
        if pile[0] == "h":
            score += 10 * len(cards)
        elif pile in ("s", "w"):
            score -= 5 * len(cards)
        elif pile[0] == "t":
            for under, over in pairwise(cards):
                if is_down(under):
                    score -= 20
                elif game == "spider":
                    score += _link(under, over)
                elif game == "freecell":
                    score += over in next_in_other_colour(under)
    return score


def _table_moves(position: Position) -> Iterator[tuple[Move, Position]]:
    """Legal moves but the stock, and only one of those that differ just in which empty pile they fill.

    Taking off a suit is left out when Spider could never deal again after it.
    """
    rules = rules_of(position.variant)
    tried = set()
    for move in legal_moves(position):
        if move == STOCK:
            continue
        if not position[move.target] and move.target[0] != "h":
            pointless = move.source[0] == move.target[0] and move.size == len(position[move.source])
            if pointless or (kind := (move.source, move.size, move.target[0])) in tried:
                continue
            tried.add(kind)
        after = rules.apply(position, move)
        if not (after.variant.game == "spider" and can_never_deal(after)):
            yield move, after


def _link(under: Card, over: Card) -> int:
    if rank(under) != rank(over) + 1:
        return 0
    return 4 if suit(under) == suit(over) else 1


def _fill(position: Position) -> Move | None:
    """The cheapest way to fill an empty column for Spider's next deal."""
    empty = next((column for column in COLUMNS if not position[column]), None)
    if not empty or not position["s"]:
        return None
    fills = []
    for column in COLUMNS:
        if len(cards := position[column]) > 1:
            size = min(Spider().run_size(position, column), len(cards) - 1)
            cost = -1 if is_down(cards[-size - 1]) else _link(cards[-size - 1], cards[-size])
            fills.append((cost, Move(column, empty, size)))
    return min(fills)[1] if fills else None


def _towards_progress(start: Position, depth: int) -> Move | None:
    now = _progress(start)
    level: list[tuple[Move | None, Position]] = [(None, start)]
    seen = {start}
    for _ in range(depth):
        gains: list[tuple[int, int, Move]] = []
        following: list[tuple[Move | None, Position]] = []
        for first, position in level:
            for move, after in _table_moves(position):
                gain = _progress(after) - now
                if gain < 0 or after in seen:
                    continue
                seen.add(after)
                if gain or _newly_plays(start, after):
                    gains.append((gain, sum(map(is_down, position[move.source])), first or move))
                else:
                    following.append((first or move, after))
        if gains:
            return max(gains, key=lambda found: found[:2])[2]
        if len(following) > WIDEST_LEVEL:
            break
        level = following
    return None


def _newly_plays(start: Position, after: Position) -> bool:
    return after.variant.game == "klondike" and _stock_plays(after) and not _stock_plays(start)


def _stock_plays(position: Position) -> bool:
    """Whether turning Klondike's stock, round and round, brings up a card that can be played."""
    rules = rules_of(position.variant)
    wanted = frozenset().union(
        *(rules.takes(pile, cards[-1] if cards else None) for pile, cards in position.piles.items())
    )
    cards = [card[-2:] for card in position["w"] + position["s"][::-1]]
    turn, turned = position.variant.setting or 1, len(position["w"])
    reachable = {*range(turned, len(cards), turn), *range(turn, len(cards), turn), len(cards)} - {0}
    return any(cards[count - 1] in wanted for count in reachable)


def _stock_if_it_helps(position: Position) -> Move | None:
    return STOCK if _stock_plays(position) else None


def _is_dead_end(start: Position) -> bool:
    """Whether every position that can be reached has been tried, and none is won."""
    if start.variant.game == "spider" and can_never_deal(start):
        return True
    rules = rules_of(start.variant)
    seen, waiting = {start}, [start]
    while waiting:
        position = waiting.pop()
        if rules.is_won(position) or len(seen) > DEAD_END_SIZE:
            return False
        fresh = {rules.apply(position, move) for move in rules.moves(position)} - seen
        seen |= fresh
        waiting += fresh
    return True

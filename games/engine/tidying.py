"""A win in the order that a person would play it: what is there is taken before the stock, and no move is idle."""

from collections.abc import Iterable, Sequence

from .card_moves import CardMove, card_move, card_moves, made_again
from .habits import habits_of, is_idle
from .moves import after_moves, legal_moves, without_loops
from .notation import STOCK, Move
from .piles import Role, role_of
from .position import Position
from .unseen import unseen_count


def until_a_card_is_seen(start: Position, line: Sequence[Move]) -> list[Move]:
    rules, unseen, position = start.variant.rules, unseen_count(start), start
    for made, move in enumerate(line if unseen else (), 1):
        if unseen_count(position := rules.apply(position, move)) < unseen:
            return list(line[:made])
    return list(line)


def tidied(start: Position, win: Sequence[Move], whole: bool = True) -> list[Move]:
    """A win that is no longer. Unless `whole`, it is tidied only until a card is seen."""
    rules, unseen = start.variant.rules, unseen_count(start)
    position, made, rest = start, list[Move](), list(win)
    if rules.stock_comes_round:
        rest = _win(start, card_moves(start, rest), len(rest)) or rest
    while rest and (whole or unseen_count(position) == unseen):
        while shorter := _without_first(position, rest):
            rest = shorter
        move, *rest = _taking_first(position, rest) or rest
        made.append(move)
        position = rules.apply(position, move)
    return list(without_loops(start, made + rest)[0])


def _win(position: Position, wanted: Iterable[CardMove], longest: int) -> list[Move] | None:
    """Those moves as a line, if it wins and is not too long."""
    rules, line = position.variant.rules, list[Move]()
    for each in wanted:
        if not (made := made_again(position, each)) or len(line := line + made[0]) > longest:
            return None
        if rules.is_won(position := made[1]):
            return line
    return None


def _without_first(position: Position, win: list[Move]) -> list[Move] | None:
    """The first move may go if it is idle, or if the table is the same without it when the next card is seen."""
    move, first = win[0], until_a_card_is_seen(position, win)
    if move == STOCK or len(first) == 1:
        return None
    after = position.variant.rules.apply(position, move)
    if is_idle(position, move):
        return _win(position, card_moves(after, win[1:]), len(win) - 1)
    end, line = position, list[Move]()
    for each in card_moves(after, first[1:]):
        if not (made := made_again(end, each)):
            return None
        line, end = line + made[0], made[1]
    same = len(line) < len(first) and end == after_moves(position, first)
    return line + win[len(first) :] if same else None


def _taking_first(position: Position, win: list[Move]) -> list[Move] | None:
    """The same win, begun with a safe card or, before the stock is tapped, with a move that it would make later."""
    rules = position.variant.rules
    moves = rules.safe_moves(position)
    if win[0] in moves:
        return None
    if win[0] == STOCK:
        moves += habits_of(position.variant.game).obvious_moves(position)
        moves += [move for move in legal_moves(position) if move.source == "w"]
    wanted = card_moves(position, win) if moves else []
    for move in dict.fromkeys(moves):
        cards = {card_move(position, spelling).card for spelling in rules.spellings(move)}
        later = [at for at, each in enumerate(wanted) if each.card in cards]
        done = later if role_of(move.target) is Role.HOME else later[:1]
        others = (each for at, each in enumerate(wanted) if at not in done)
        if line := _win(position, [card_move(position, move), *others], len(win)):
            return line
    return None

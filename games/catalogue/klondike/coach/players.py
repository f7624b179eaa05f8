"""Fallible players of Klondike. They go through the stock a tap at a time, and remember nothing of it."""

from games.coach.tables import (
    DOWN,
    LONGEST_LINE,
    RANK,
    SUIT,
    Line,
    Style,
    Table,
    is_red,
    note,
    note_tap,
    roll,
    shift,
    styles,
    top,
    turn_up,
)
from games.solver.kernel import kernel

STOCK, WASTE, HOMES, COLUMNS, END = 0, 1, 2, 6, 13  # rows of a table
KING = 13
HIDDEN, HASTE, LAYING, CHOOSY, OVERLOOKS, WHIM = range(6)
PLAYERS = styles(
    {
        HIDDEN: (0, 3, 5),  # the worth of each face-down card in a column
        HASTE: (70, 30, 10),  # of a card that goes home though it may be needed
        LAYING: (50, 65, 20),  # of laying the waste's card
        CHOOSY: (0, 0, 1),  # whether that waits for a use
        OVERLOOKS: (8, 4, 2),  # moves overlooked in a hundred
        WHIM: (40, 20, 10),  # how much worth varies by chance
    }
)
IDLE_PASSES = 3


@kernel("b1(i8, i8)")
def _fits(card: int, onto: int) -> bool:
    if not onto:
        return card & RANK == KING
    return onto & RANK == (card & RANK) + 1 and is_red(card) != is_red(onto)


@kernel("b1(u1[:, ::1], i8)")
def _goes_home(table: Table, card: int) -> bool:
    return table[HOMES + card // SUIT, 0] + 1 == card & RANK


@kernel("i8(u1[:, ::1], i8)")
def _hidden(table: Table, pile: int) -> int:
    count = 0
    while count < table[pile, 0] and table[pile, count + 1] >= DOWN:
        count += 1
    return count


@kernel("b1(u1[:, ::1], i8)")
def _is_safe(table: Table, card: int) -> bool:
    one, other = (0, 3) if is_red(card) else (1, 2)
    return card & RANK <= max(2, min(table[HOMES + one, 0], table[HOMES + other, 0]) + 1)


@kernel("b1(u1[:, ::1], i8)")
def _has_a_use(table: Table, card: int) -> bool:
    """Whether a run could come onto the card, now or after one or two more."""
    for column in range(COLUMNS, END):
        if table[column, 0]:
            head = table[column, _hidden(table, column) + 1]
            gap = (card & RANK) - (head & RANK)
            if 1 <= gap <= 3 and (is_red(card) != is_red(head)) == gap % 2:
                return True
    return False


@kernel()
def _best_move(table: Table, style: Style, choosy: bool) -> tuple[int, int, int]:
    """Its size is 0 if no move is seen."""
    best, choice = 0, (0, 0, 0)
    for source in range(WASTE, END):
        height = int(table[source, 0])
        if HOMES <= source < COLUMNS or not height:
            continue
        hidden = height - 1 if source == WASTE else _hidden(table, source)
        for at in range(hidden + 1, height + 1):
            card = table[source, at]
            digging = 60 + style[HIDDEN] * hidden if source != WASTE and at == hidden + 1 and hidden else 0
            for target in range(HOMES + card // SUIT, END):
                if target < COLUMNS:
                    if at < height or target != HOMES + card // SUIT or not _goes_home(table, card):
                        continue
                    worth = 120 if _is_safe(table, card) else max(digging, style[HASTE])
                elif not _fits(card, top(table, target)):
                    continue
                elif source == WASTE:
                    worth = 0 if choosy and not _has_a_use(table, card) else style[LAYING]
                elif at > hidden + 1:
                    worth = 5 * _goes_home(table, table[source, at - 1])
                else:
                    worth = digging or 30 * (card & RANK != KING)
                if worth and roll(100) >= style[OVERLOOKS]:
                    worth += roll(style[WHIM])
                    if worth > best:
                        best, choice = worth, (source, target, height - at + 1)
    return choice


@kernel()
def play(table: Table, turn: int, style: Style, line: Line) -> int:
    idle, left = 0, 52 - int(table[HOMES, 0] + table[HOMES + 1, 0] + table[HOMES + 2, 0] + table[HOMES + 3, 0])
    while left and idle <= IDLE_PASSES and line[0] < LONGEST_LINE:
        source, target, size = _best_move(table, style, style[CHOOSY] > 0 and idle < 2)
        if size:
            shift(table, source, target, size)
            turn_up(table, source)
            note(line, source, target, size)
            idle, left = 0, left - (target < COLUMNS)
            continue
        if table[STOCK, 0] or table[WASTE, 0]:
            note_tap(line)
        idle += not table[STOCK, 0]
        source, target, size = (STOCK, WASTE, turn) if table[STOCK, 0] else (WASTE, STOCK, 52)
        for _ in range(min(size, table[source, 0])):
            shift(table, source, target, 1)
    return left

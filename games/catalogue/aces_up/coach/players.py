"""Fallible players of Aces Up. They send home all that they see, and differ in how they fill a gap."""

from games.coach.tables import RANK, SUIT, Line, Style, Table, note, note_tap, roll, shift, styles, top
from games.solver.kernel import kernel

STOCK, HOME, COLUMNS, END = 0, 1, 2, 6  # rows of a table
ACE, ACE_HIGH = 1, 14
A_RANK, AN_ACE, FREES, BENEATH, WHIM = range(5)
PLAYERS = styles(
    {
        A_RANK: (0, 2, 2),  # the worth of moving a card, for each rank of it
        AN_ACE: (20, 40, 30),  # more if it is an ace
        FREES: (10, 30, 60),  # more if that lets a card go home
        BENEATH: (0, 0, 1),  # more for each card under it
        WHIM: (30, 15, 6),  # how much worth varies by chance
    }
)


@kernel("i8(i8)")
def _height(card: int) -> int:
    return ACE_HIGH if card & RANK == ACE else card & RANK


@kernel()
def _beaten(table: Table) -> int:
    """A column whose top card can go home, or 0."""
    found = choice = 0
    for low in range(COLUMNS, END):
        for high in range(COLUMNS, END):
            card, other = top(table, low), top(table, high)
            if card and card // SUIT == other // SUIT and _height(card) < _height(other):
                found += 1
                choice = choice if roll(found) else low
    return choice


@kernel()
def _best_fill(table: Table, style: Style) -> tuple[int, int]:
    best, choice = -1, (0, 0)
    for gap in range(COLUMNS, END):
        for source in range(COLUMNS, END):
            if not table[gap, 0] and table[source, 0] > 1:
                card = top(table, source)
                shift(table, source, gap, 1)
                worth = style[A_RANK] * _height(card) + style[AN_ACE] * (card & RANK == ACE) + roll(style[WHIM])
                worth += style[FREES] * (_beaten(table) > 0) + style[BENEATH] * table[source, 0]
                shift(table, gap, source, 1)
                if worth > best:
                    best, choice = worth, (source, gap)
    return choice


@kernel()
def play(table: Table, setting: int, style: Style, line: Line) -> int:
    while table[STOCK, 0] or table[HOME, 0] < 48:
        source, target = _beaten(table), HOME
        if not source:
            source, target = _best_fill(table, style)
        if source:
            shift(table, source, target, 1)
            note(line, source, target, 1)
        elif table[STOCK, 0]:
            for column in range(min(4, table[STOCK, 0])):
                shift(table, STOCK, COLUMNS + column, 1)
            note_tap(line)
        else:
            break
    return 48 - int(table[HOME, 0])

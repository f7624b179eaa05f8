"""A win in which no lone card changes column. The solver moves them freely, which no player could learn from."""

from games.engine import STOCK, Move, Position
from games.engine.cards import Cards, face_up

from .rules import COLUMNS, beaters

MOST_TABLES = 6000  # keeps a search to about a tenth of a second
Table = tuple[Cards, ...]


def _cleared(table: Table) -> tuple[Table, list[Move]]:
    """After every card that can go home has gone."""
    columns, moves = list(table), list[Move]()
    while True:
        tops = [cards[-1] for cards in columns if cards]
        at = next((at for at, cards in enumerate(columns) if cards and not beaters(cards[-1]).isdisjoint(tops)), None)
        if at is None:
            return tuple(columns), moves
        columns[at] = columns[at][:-1]
        moves.append(Move(COLUMNS[at], "h"))


def plain_win(position: Position) -> list[Move]:
    """Empty if it finds none. It sees the stock."""
    stock, width = tuple(map(face_up, reversed(position["s"]))), len(COLUMNS)
    seen: set[tuple[Table, int]] = set()
    waiting = [(tuple(position[column] for column in COLUMNS), 0, list[Move]())]
    while waiting and len(seen) < MOST_TABLES:
        table, dealt, line = waiting.pop()
        table, homeward = _cleared(table)
        if (table, dealt) in seen:
            continue
        seen.add((table, dealt))
        line = line + homeward
        if row := stock[dealt : dealt + width]:
            covered = tuple(cards + row[at : at + 1] for at, cards in enumerate(table))
            waiting.append((covered, dealt + width, [*line, STOCK]))
        elif sum(map(len, table)) == width:  # an ace never goes home
            return line
        for gap in (at for at, cards in enumerate(table) if not cards):
            for source in (at for at, cards in enumerate(table) if cards[1:]):
                filled = list(table)
                filled[source], filled[gap] = table[source][:-1], table[source][-1:]
                waiting.append((tuple(filled), dealt, [*line, Move(COLUMNS[source], COLUMNS[gap])]))
    return []

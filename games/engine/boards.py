"""The deck behind lines of cards, which may be a plain deck, a board's rows, or its columns."""

from collections.abc import Sequence
from itertools import chain, zip_longest

from .cards import Cards, is_down
from .errors import Unreadable, gettext_noop
from .moves import deal
from .pasting import Label, Line, groups_of, is_even, is_wrapped
from .piles import Role
from .variants import Variant

NOT_AS_DEALT = gettext_noop(
    "These columns are not as this game deals them. From the left they should hold %(columns)s cards, "
    "each with its covered cards first."
)
ROWS_OR_COLUMNS = gettext_noop(
    "This could mean two deals: its lines could be a board’s columns or a deck in dealing order. "
    "Write a deck on one line with only spaces between cards, or a board as it was dealt, with a column on each line."
)
WHICH_END = gettext_noop(
    "This could mean two deals: its stock could be turned from either end. "
    "Put “Stock:” before the stock, and begin with the card that is turned first."
)
STOCK_SIZE = gettext_noop("The stock should hold %(size)s cards, but this one has %(count)s.")


def deck_of(variant: Variant, lines: list[Line]) -> Cards:
    """The lines hold exactly the variant's pack."""
    dealt = deal(variant, variant.pack)
    heights = [len(dealt[column]) for column in dealt.having(Role.COLUMN)]
    stock_size = len(dealt.piles.get("s", ()))
    table, stock = _without_stock(lines, stock_size)
    if stock and len(stock) != stock_size:
        raise Unreadable(STOCK_SIZE, size=stock_size, count=len(stock))
    if all(line.number is not None for line in table):
        table.sort(key=lambda line: line.number or 0)
    if max(heights, default=1) == 1:  # with a single row, lines can only be in dealing order
        return _joined([line.cards for line in table]) + stock
    is_board = any(line.label in (Label.STOCK, Label.STOCK_PILE, Label.PLAYED) for line in lines)
    return _table_in_order(table, heights, stock_size - len(stock), is_board) + stock


def _without_stock(lines: list[Line], size: int) -> tuple[list[Line], Cards]:
    """The other lines that hold cards, and a labelled stock in the order turned. It may run over several lines."""
    table: list[Line] = []
    stock: Cards = ()
    label = None
    for line in lines:
        if line.label in (Label.STOCK, Label.STOCK_PILE):
            label, stock = line.label, stock + line.cards
        elif label and line.label is Label.NONE and len(stock) < size:
            stock += line.cards
        elif line.cards:
            table.append(line)
        elif table and not line.text.strip():
            table[-1] = table[-1]._replace(text=table[-1].text + "\n")  # a blank line may end a column
    return table, stock[::-1] if label is Label.STOCK_PILE else stock


def _table_in_order(lines: list[Line], heights: list[int], loose: int, is_board: bool) -> Cards:
    """`loose` of the cards belong to the stock, with no label to say which."""
    written = [line.cards for line in lines]
    labels, lengths = {line.label for line in lines}, _lengths(written)
    rows = [sum(height > row for height in heights) for row in range(max(heights))]

    for columns in written, groups_of(lines):
        if _at_an_end(heights, _lengths(columns)) and Label.ROW not in labels:
            if loose:
                raise Unreadable(WHICH_END)
            if all(_covered_first(column) for column in columns):
                return tuple(card for row in zip_longest(*columns) for card in row if card)
            raise _not_as_dealt(heights)
    if Label.COLUMN in labels or _at_an_end([True] * (len(heights) - 1), list(map(_is_turned_up, written))):
        raise _not_as_dealt(heights)
    if len(lines) == 1 and _is_divided_as_a_board(lines[0], heights, loose):
        raise Unreadable(ROWS_OR_COLUMNS)
    if lengths[: len(rows)] == rows or (is_wrapped(lines) and not is_board):
        return _joined(written)
    if _at_an_end(rows, lengths):
        raise Unreadable(WHICH_END)
    if is_board or labels != {Label.NONE} or _could_be_a_board(lengths, heights, loose):
        raise Unreadable(ROWS_OR_COLUMNS)
    return _joined(written)


def _is_divided_as_a_board(line: Line, heights: list[int], loose: int) -> bool:
    """Only punctuation counts, since a stray space means nothing."""
    lengths = _lengths(groups_of([line._replace(text="".join(line.text.split()))]))
    return not is_even(lengths) and _could_be_a_board(lengths, heights, loose)


def _could_be_a_board(lengths: list[int], heights: list[int], loose: int) -> bool:
    """Whether uneven lines could be columns in another order, or the columns or rows of a game under way."""
    width = len(heights)
    if sorted(heights) in (sorted(lengths[:width]), sorted(lengths[-width:])):
        return True
    all_reach_columns = loose % width == 0
    tapering = lengths[0] == width and lengths == sorted(lengths, reverse=True)
    return all_reach_columns and (len(lengths) == width or tapering)


def _not_as_dealt(heights: list[int]) -> Unreadable:
    return Unreadable(NOT_AS_DEALT, columns=", ".join(map(str, heights)))


def _at_an_end(part: Sequence[int], whole: Sequence[int]) -> bool:
    return part in (whole[: len(part)], whole[-len(part) :])


def _covered_first(column: Cards) -> bool:
    return list(column) == sorted(column, key=is_down, reverse=True)


def _is_turned_up(cards: Cards) -> bool:
    """Whether they are marked as a column is dealt: all face down but the last."""
    return len(cards) > 1 and all(map(is_down, cards[:-1])) and not is_down(cards[-1])


def _lengths(piles: list[Cards]) -> list[int]:
    return list(map(len, piles))


def _joined(piles: list[Cards]) -> Cards:
    return tuple(chain.from_iterable(piles))

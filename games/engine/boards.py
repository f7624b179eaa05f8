"""The deck behind lines of cards, which may be a plain deck, a board's rows, or its columns."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import accumulate, chain, pairwise, zip_longest

from .cards import Cards, face_up, is_down
from .errors import Unreadable, gettext_noop
from .moves import deal
from .notation import CARD
from .pasting import Label, PastedLine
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
WHICH_ORDER = gettext_noop(
    "This could mean two deals: its lines may not be in the order dealt. "
    "Write the whole pack on one line in dealing order, with only spaces between cards."
)
WRONGLY_DOWN = gettext_noop(
    "The cards that are marked as face down are not those that this game deals face down. "
    "Write a deck in dealing order, or a column on each line with its covered cards first."
)
_STOCKS = {Label.STOCK, Label.STOCK_PILE}
_WRITTEN = re.compile(f"({CARD.pattern})", re.IGNORECASE)


def deck_of(variant: Variant, lines: list[PastedLine]) -> Cards:
    """The lines hold exactly the variant's pack."""
    dealt = deal(variant, variant.pack)
    heights = [len(dealt[column]) for column in dealt.having(Role.COLUMN)]
    stock_size = len(dealt.piles.get("s", ()))
    table, stock = _without_stock(lines, stock_size)
    if stock and len(stock) != stock_size:
        raise Unreadable(STOCK_SIZE, size=stock_size, count=len(stock))
    labels, loose = {line.label for line in lines}, stock_size - len(stock)
    if max(heights, default=1) > 1:
        written = _from_columns_or_rows(_by_number(table), labels, heights, loose) + stock
    else:
        written = _from_single_cards(_by_number(table), labels, loose) + stock
    deck = tuple(map(face_up, written))
    _check_marks(variant, deck, written[: len(deck) - stock_size])
    return deck


def _without_stock(lines: list[PastedLine], size: int) -> tuple[list[PastedLine], Cards]:
    """The other lines that hold cards, and a labelled stock in the order turned. It may run over several lines."""
    table: list[PastedLine] = []
    stock: Cards = ()
    label = None
    for line in lines:
        if line.label in _STOCKS:
            if label and line.label is not label:
                raise Unreadable(WHICH_END)
            label, stock = line.label, stock + line.cards
        elif label and line.label is Label.NONE and len(stock) < size:
            stock += line.cards
        elif line.cards:
            table.append(line)
        elif table:
            table[-1] = table[-1]._replace(text=table[-1].text + "\n")  # a line without cards may end a column
    return table, stock[::-1] if label is Label.STOCK_PILE else stock


def _by_number(lines: list[PastedLine]) -> list[PastedLine]:
    numbers = [number for line in lines if (number := line.number) is not None]
    if len(set(numbers)) == len(lines):
        return sorted(lines, key=lambda line: line.number or 0)
    if numbers != sorted(set(numbers)):
        raise Unreadable(WHICH_ORDER)
    return lines


def _from_single_cards(lines: list[PastedLine], labels: set[Label], loose: int) -> Cards:
    """Where no pile is dealt two cards, there are only rows. They grow from the top, and the stock comes last."""
    lengths = _lengths(lines)
    piled = any(len(line.cards) > 1 for line in lines if line.label is Label.COLUMN)
    shrinking = len(lengths) > 3 and lengths[0] > lengths[1] > lengths[2] > lengths[3]
    if piled or (not _is_wrapped(lines) and (shrinking or lengths[0] == loose)):
        raise Unreadable(WHICH_ORDER)
    if loose and labels & {Label.COLUMN, Label.PLAYED}:
        raise Unreadable(WHICH_END)
    return _joined(lines)


def _from_columns_or_rows(lines: list[PastedLine], labels: set[Label], heights: list[int], loose: int) -> Cards:
    """`loose` of the cards belong to the stock, with no label to say which."""
    cards, lengths = _joined(lines), _lengths(lines)
    parts = _WRITTEN.split("\n".join(line.text for line in lines))
    spellings, gaps = parts[1::2], parts[2::2]
    rows = [sum(height > row for height in heights) for row in range(max(heights))]
    not_as_dealt = Unreadable(NOT_AS_DEALT, columns=", ".join(map(str, heights)))

    for sizes in lengths, _group_sizes(gaps):
        if heights in (sizes[: len(heights)], sizes[-len(heights) :]) and Label.ROW not in labels:
            if loose:
                raise Unreadable(WHICH_END)
            spans = list(pairwise([0, *accumulate(heights)]))
            if _first_cards_stand_out(spellings, gaps, [start for start, end in spans if end - start > 3]):
                raise not_as_dealt
            return tuple(card for row in zip_longest(*(cards[a:b] for a, b in spans)) for card in row if card)
    if Label.COLUMN in labels:
        raise not_as_dealt
    if lengths[: len(rows) - 1] == rows[:-1]:
        return cards
    if lengths[0] == loose and not _is_wrapped(lines):
        raise Unreadable(WHICH_END)
    groups = _group_sizes("".join(gap.split()) for gap in gaps)  # a stray space means nothing
    uneven = [*([] if _is_even(groups) else [groups]), *([] if _is_wrapped(lines) else [lengths])]
    if labels & {*_STOCKS, Label.PLAYED} or any(len(sizes) >= len(rows) for sizes in uneven):
        raise Unreadable(ROWS_OR_COLUMNS)
    return cards


def _first_cards_stand_out(spellings: list[str], gaps: list[str], firsts: list[int]) -> bool:
    """A program that writes a column's top card first sets it apart, by its case, by brackets or by a divider."""
    looks = [(card.islower() or card[-1].islower(), gap) for card, gap in zip(spellings, gaps, strict=True)]
    return all(looks[first] != looks[first + 1] for first in firsts)


def _check_marks(variant: Variant, deck: Cards, table: Cards) -> None:
    """If only some of the table's cards are written face down, they must be those that are dealt so."""
    piles = deal(variant, deck).piles
    dealt_down = Counter(filter(is_down, chain.from_iterable(piles[name] for name in piles if name != "s")))
    if Counter(filter(is_down, table)) not in (Counter(), Counter(table), dealt_down):
        raise Unreadable(WRONGLY_DOWN)


def _group_sizes(after_each_card: Iterable[str]) -> list[int]:
    """Cards are divided wherever the gap between two is not the usual one, as in `AS 2S; 3S 4S` or nested lists."""
    gaps = list(after_each_card)[:-1]
    usual = Counter(gaps).most_common(1)[0][0]
    ends = [0, *(at for at, gap in enumerate(gaps, 1) if gap != usual), len(gaps) + 1]
    return [end - start for start, end in pairwise(ends)]


def _is_even(lengths: list[int]) -> bool:
    """Whether all are the same, but for a shorter last one."""
    return all(length == max(lengths) for length in lengths[:-1])


def _is_wrapped(lines: list[PastedLine]) -> bool:
    """Whether the lines break after a fixed number of cards, or wherever the next card would pass a margin."""
    if _is_even(_lengths(lines)):
        return True
    margin = max(len(line.text.rstrip()) for line in lines)
    gap = max(re.findall(r"\s+", lines[0].text.strip()), key=len, default=" ")
    return all(len(line.text.rstrip() + gap + below.text.split()[0]) > margin for line, below in pairwise(lines))


def _lengths(lines: list[PastedLine]) -> list[int]:
    return [len(line.cards) for line in lines]


def _joined(lines: list[PastedLine]) -> Cards:
    return tuple(chain.from_iterable(line.cards for line in lines))

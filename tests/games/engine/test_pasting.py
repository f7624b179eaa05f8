"""Boards, decks and deal numbers as people paste them."""

import json
import random
import textwrap
from contextlib import suppress
from itertools import islice

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine import VARIANTS, Unreadable, deal, read_deck, read_start
from games.engine.piles import Role

FREECELL, KLONDIKE, SPIDER = (VARIANTS[name] for name in ("freecell", "klondike-1", "spider-4"))
# Deal 617.
COLUMNS = [
    "7D TD TH KD 4C 4S JD",
    "AD 7S QC 5H QS TS KS",
    "5C QD 3H 9S 9C 2H KC",
    "3S AC 9D 3C 9H 5D 4H",
    "5S 6D 6S 8S 7C JC",
    "8C 8H 8D 7H 6H 6C",
    "2D AS 3D 4D 2C JH",
    "AH KH TC JS 2S QH",
]
DECK = tuple(COLUMNS[at % 8].split()[at // 8] for at in range(52))


def cut(cards, lengths):
    cards = iter(cards)
    return [" ".join(islice(cards, length)) for length in lengths]


def lines(piles, form="{}", end="\n"):
    return end.join(form.format(pile, number) for number, pile in enumerate(piles, 1))


def shuffled(variant, seed=1):
    return tuple(random.Random(seed).sample(variant.pack, len(variant.pack)))


def board_of(variant):
    """The columns in notation, and the stock in the order turned."""
    piles = deal(variant, shuffled(variant)).written()
    stock = " ".join(reversed(piles.pop("s").replace("#", "").split()))
    return list(piles.values()), stock


ROWS = cut(DECK, [8] * 7)
FORMS = {
    "columns": lines(COLUMNS),
    "untidy": "\ufeff\r\n" + lines(COLUMNS, "  {} ", "\r\n\r\n").lower().replace("t", "10"),
    "colons": lines(COLUMNS, ": {}"),
    "fc-solve": "-=-=-=-\n\nFoundations: H-0 C-0 D-0 S-0\nFreecells:   \n" + lines(COLUMNS, ": {}") + "\n\n=====",
    "PySolFC": "FC: - - - -\n" + lines(COLUMNS),
    "numbered": lines(COLUMNS, "{1}. {0}"),
    "named out of order": "\n".join(reversed(lines(COLUMNS, "Column {1}: {0}").splitlines())),
    "columns on one line": lines(COLUMNS, end="; "),
    "a card a line": lines(COLUMNS, end="\n\n").replace(" ", "\n"),
    "nested lists": json.dumps([column.split() for column in COLUMNS]),
    "indented lists": json.dumps([column.split() for column in COLUMNS], indent=2),
    "columns without spaces": lines(COLUMNS).replace(" ", ""),
    "rows": lines(ROWS),
    "titled rows": "Game #617, as dealt:\n" + lines(ROWS) + "\nGood luck!",
    "numbered rows": lines(ROWS, "Row {1}: {0}"),
    "headed rows": "Freecells:\n1 2 3 4 5 6 7 8\n-- --\n" + lines(ROWS),
    "spreadsheet": lines(ROWS, '"{}",,').replace(" ", '","'),
    "no spaces": "".join(DECK).replace("T", "10"),
    "quoted list": str(list(DECK)),
    "title on the line": "Deal 617: " + " ".join(DECK),
    "suit first": " ".join(card[::-1] for card in DECK).replace("H", "♥"),
}


@pytest.mark.parametrize("form", FORMS)
def test_a_freecell_board_is_that_board(form):
    assert read_deck(FREECELL, FORMS[form]) == DECK


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=str)
def test_a_deck_is_the_same_however_it_is_wrapped(variant):
    dealt = deal(variant, variant.pack)
    heights = [len(dealt[column]) for column in dealt.having(Role.COLUMN)]
    for size in range(1, 60):
        deck = shuffled(variant, size)
        wrapped = [textwrap.fill(gap.join(deck).replace("T", "10"), size + 12) for gap in (" ", "  ")]
        for text in lines(cut(deck, [size] * len(deck))), *wrapped:
            lengths = [len(line.split()) for line in text.splitlines()]
            if size > 1 and len(set(heights)) == 1 and heights in (lengths[: len(heights)], lengths[-len(heights) :]):
                with pytest.raises(Unreadable, match="two deals"):  # its lines could be the columns
                    read_deck(variant, text)
            else:
                assert read_deck(variant, text) == deck


@pytest.mark.parametrize(
    ("variant", "lengths"),
    [
        (KLONDIKE, [7, 6, 5, 4, 3, 2, 1, 24]),
        (KLONDIKE, [7, 6, 5, 4, 3, 2, 25]),
        (KLONDIKE, [28, 24]),
        (SPIDER, [10] * 5 + [4] + [10] * 5),
        (SPIDER, [54, 50]),
        (FREECELL, [20, 5, 27]),
        (VARIANTS["accordion"], [13, 39]),
    ],
)
def test_rows_and_other_breaks_are_dealing_order(variant, lengths):
    assert read_deck(variant, lines(cut(shuffled(variant), lengths))) == shuffled(variant)


@pytest.mark.parametrize("variant", [KLONDIKE, SPIDER], ids=str)
def test_columns_are_read_with_a_stock_that_is_named(variant):
    columns, stock = board_of(variant)
    bracketed = [" ".join(f"<{card[1:]}>" if "#" in card else card for card in each.split()) for each in columns]
    for text in (
        lines([f"Talon: {stock}", *bracketed]),
        lines([*columns, "Stock", textwrap.fill(stock, 30)]).replace("#", ""),
        lines(f"{pile}: {cards}" for pile, cards in deal(variant, shuffled(variant)).written().items()),
    ):
        assert read_deck(variant, text) == shuffled(variant)


@pytest.mark.parametrize("variant", [KLONDIKE, SPIDER], ids=str)
def test_columns_with_an_unnamed_stock_could_be_two_deals(variant):
    columns, stock = board_of(variant)
    for piles in [*columns, stock], [stock, *columns]:
        with pytest.raises(Unreadable, match="two deals: its stock could be turned from either end"):
            read_deck(variant, lines(piles).replace("#", ""))


@pytest.mark.parametrize(
    ("variant", "lengths"),
    [
        (FREECELL, [6, 6, 6, 6, 7, 7, 7, 7]),
        (FREECELL, [5, 7, 10, 7, 6, 4, 8, 5]),
        (FREECELL, [8, 8, 8, 8, 7, 6, 4, 2, 1]),
        (KLONDIKE, [24, 7, 6, 5, 4, 3, 2, 1]),
        (SPIDER, [11] * 4 + [10] * 6),
    ],
)
def test_lines_that_could_be_a_board_or_a_deck_are_not_guessed_at(variant, lengths):
    with pytest.raises(Unreadable, match="could mean two deals"):
        read_deck(variant, lines(cut(shuffled(variant), lengths)))


@pytest.mark.parametrize(
    ("variant", "text", "cause"),
    [
        (FREECELL, "Foundations: H-A\n" + lines(COLUMNS).replace("AH", ""), "cards at home, in a cell"),
        (FREECELL, "Freecells: JD\n" + lines(COLUMNS).replace("JD", ""), "cards at home, in a cell"),
        (FREECELL, lines(cut(DECK, [7] * 8), ": {}"), "should hold 7, 7, 7, 7, 6, 6, 6, 6 cards"),
        (FREECELL, " / ".join(reversed(COLUMNS)), "could mean two deals"),
        (FREECELL, lines(COLUMNS, "Row {1}: {0}"), "could mean two deals"),
        (FREECELL, lines(COLUMNS).replace("QC", "QX"), "“QX” is not a card"),
        (FREECELL, "Game 617\n" + lines(COLUMNS).replace("QC", ""), "missing: QC"),
        (KLONDIKE, lines([*reversed(board_of(KLONDIKE)[0]), board_of(KLONDIKE)[1]]), "should hold 1, 2, 3"),
        (KLONDIKE, lines(COLUMNS, ": {}"), "should hold 1, 2, 3"),
        (KLONDIKE, "{}\nStock: {}".format(*cut(DECK, [29, 23])), "should hold 24 cards, but this one has 23"),
        (KLONDIKE, "{}\nStock: {}".format(*cut(DECK, [28, 24])), "could mean two deals"),
    ],
    ids=range(11),
)
def test_a_board_that_is_no_deal_names_the_cause(variant, text, cause):
    with pytest.raises(Unreadable, match=cause):
        read_deck(variant, text)


@pytest.mark.parametrize("typed", ["617", " #617\n", "Game #617", "FreeCell deal no. 617.", "६१७", "00617", 617, 617.0])
def test_a_number_is_microsofts_deal(typed):
    assert read_start({"variant": "freecell", "deck": typed}) == deal(FREECELL, DECK)


@pytest.mark.parametrize("typed", ["1000000", "1,000,000", "१०,००,०००", "1 000 000"])
def test_the_last_deal_is_read_however_its_thousands_are_grouped(typed):
    assert " ".join(read_deck(FREECELL, typed)[:8]) == "2D 6H 6S TH JC 3C 4D TD"


@pytest.mark.parametrize(
    "typed", ["0", "1000001", "-617", "6.17", ".617", "1.000", "6,17", "6 17", "9" * 5000, 0, 1.5], ids=range(11)
)
def test_a_number_that_is_no_deal_is_told_the_range(typed):
    with pytest.raises(Unreadable, match="whole numbers from 1 to 1,000,000"):
        read_start({"variant": "freecell", "deck": typed})


@pytest.mark.parametrize("typed", ["#617", 617])
def test_other_games_have_no_numbered_deals(typed):
    with pytest.raises(Unreadable, match="no numbered deals"):
        read_start({"variant": "klondike-1", "deck": typed})


def test_a_deck_may_be_a_json_list():
    assert read_start({"variant": "freecell", "deck": list(DECK)}) == deal(FREECELL, DECK)


GAPS = ["\n", "\n: ", "\nStock: ", "\ns:", "\nFC:", "\nRow 2: ", "\n3. ", "\n\nTitle\n", "; ", "", " #", ":", "\n--\n"]


@settings(max_examples=300)
@given(st.sampled_from(list(VARIANTS.values())), st.dictionaries(st.integers(0, 51), st.sampled_from(GAPS)))
def test_any_layout_gives_the_whole_pack_or_a_message(variant, gaps):
    with suppress(Unreadable):
        deck = read_deck(variant, "".join(gaps.get(at, " ") + card for at, card in enumerate(variant.pack)))
        assert sorted(deck) == sorted(variant.pack)

"""Boards, decks and deal numbers as people paste them."""

import json
import random
import re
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
        (KLONDIKE, lines([*reversed(board_of(KLONDIKE)[0]), board_of(KLONDIKE)[1]]), "marked as face down"),
        (KLONDIKE, lines(COLUMNS, ": {}"), "should hold 1, 2, 3"),
        (KLONDIKE, "{}\nStock: {}".format(*cut(DECK, [29, 23])), "should hold 24 cards, but this one has 23"),
        (KLONDIKE, "{}\nStock: {}".format(*cut(DECK, [28, 24])), "could mean two deals"),
    ],
    ids=range(11),
)
def test_a_board_that_is_no_deal_names_the_cause(variant, text, cause):
    with pytest.raises(Unreadable, match=cause):
        read_deck(variant, text)


def solvitaires(variant, **more):
    """Each pile is listed from the bottom, the stock too, and a face-down card of a column has a small suit."""
    piles = deal(variant, shuffled(variant)).piles

    def spelt(card):
        return (card[1] + card[2].lower() if "#" in card else card).replace("T", "10")

    columns = [list(map(spelt, piles[name])) for name in piles if name.startswith("t")]
    return {"tableau piles": columns, "stock": [spelt(card).upper() for card in piles.get("s", ())], **more}


@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize("variant", [KLONDIKE, SPIDER, FREECELL, VARIANTS["aces-up"]], ids=str)
def test_solvitaires_json_is_that_deal(variant, indent):
    board = solvitaires(variant, foundation=[[], [], [], []], waste=[], cells=["", ""])
    for text in json.dumps(board, indent=indent), f"Seed 7\n{json.dumps(board, indent=indent, sort_keys=True)}\nSolved":
        assert read_deck(variant, text) == shuffled(variant)


@pytest.mark.parametrize(
    "variant", [each for each in VARIANTS.values() if not deal(each, each.pack).piles.get("w")], ids=str
)
def test_a_dealt_position_is_its_deck(variant):
    piles = deal(variant, shuffled(variant)).written()
    assert read_deck(variant, json.dumps(piles, sort_keys=True)) == shuffled(variant)


BOARD = json.dumps(solvitaires(KLONDIKE))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (BOARD.replace("tableau piles", "tableau"), "“tableau” is not understood"),
        (BOARD.replace("stock", "talon"), "“talon” is not understood"),
        (BOARD.replace("stock", "waste"), "on the waste"),
        (json.dumps(solvitaires(KLONDIKE, reversed=True)), "“reversed” is not understood"),
        (BOARD[:-1], "JSON cannot be read"),
        (BOARD.replace('"', "'"), "JSON cannot be read at “{'tableau"),
        (BOARD.replace('"', ""), "JSON cannot be read"),
        ('{"stock": ' + "[" * 100_000, "JSON cannot be read"),
    ],
    ids=range(8),
)
def test_other_json_is_refused_by_name(text, cause):
    with pytest.raises(Unreadable, match=cause):
        read_deck(KLONDIKE, text)


MARKS = {  # of a column's top card, and of each covered one
    "hash": ("{}", "#{}"),
    "angles": ("{}", "<{}>"),
    "round brackets": ("{}", "({})"),
    "square brackets": ("[{}]", "{}"),
    "quotes": ("'{}'", "{}"),
}


def marked_board(variant, top, covered, step):
    columns, stock = board_of(variant)
    marked = [[*map(covered, each[:-1]), top(each[-1])] for each in (one.replace("#", "").split() for one in columns)]
    return lines([" ".join(column[::step]) for column in marked], "{1}: {0}") + f"\nStock: {stock}"


@pytest.mark.parametrize("variant", [KLONDIKE, SPIDER, VARIANTS["spider-1"]], ids=str)
@pytest.mark.parametrize(
    "marks", [*((a.format, b.format) for a, b in MARKS.values()), (str, str.lower)], ids=[*MARKS, "case"]
)
def test_marks_tell_columns_that_are_written_top_card_first(variant, marks):
    assert read_deck(variant, marked_board(variant, *marks, step=1)) == shuffled(variant)
    with pytest.raises(Unreadable, match="covered cards first"):
        read_deck(variant, marked_board(variant, *marks, step=-1))


@pytest.mark.parametrize("sign", "-*_=+|~!?^.")
@pytest.mark.parametrize("step", [1, -1])
def test_a_sign_that_is_not_known_is_named(sign, step):
    with pytest.raises(Unreadable, match=f"“{re.escape(sign)}..” is not a card"):
        read_deck(KLONDIKE, marked_board(KLONDIKE, str, lambda card: sign + card, step))


@pytest.mark.parametrize("label", ["Deck", "Stock (top card last)", "Stock 2", "Hidden"])
@pytest.mark.parametrize("gap", [" ", "\n"])
@pytest.mark.parametrize("variant", [KLONDIKE, VARIANTS["pyramid"]], ids=str)
def test_a_label_that_is_not_known_is_named(variant, label, gap):
    table, stock = cut(DECK, [28, 24])
    with pytest.raises(Unreadable, match=f"label “{re.escape(label)}” is not understood"):
        read_deck(variant, f"{table}\n{label}:{gap}{stock}")


@pytest.mark.parametrize("form", ["{1}: {0}", "{1}. {0}"])
def test_line_numbers_may_pass_a_hundred(form):
    assert read_deck(SPIDER, lines(shuffled(SPIDER), form)) == shuffled(SPIDER)


def test_columns_run_together_are_told_by_their_face_down_cards():
    columns, stock = board_of(KLONDIKE)
    with pytest.raises(Unreadable, match="marked as face down"):
        read_deck(KLONDIKE, " ".join([*columns, stock]))


@pytest.mark.parametrize(
    ("variant", "text"),
    [
        ("pyramid", lines(cut(DECK, [7, 6, 5, 4, 3, 2, 1, 24]))),
        ("pyramid", lines(cut(DECK, [24, 1, 2, 3, 4, 5, 6, 7]))),
        ("pyramid", "{}\nWaste:\n{}".format(*cut(DECK, [51, 1]))),
        ("aces-up", lines(cut(DECK, [13] * 4), "t{1}: {0}")),
        ("klondike-1", lines(cut(DECK, [24, 28]))),
        ("klondike-1", lines(cut(DECK, [8, 7, 6, 5, 4, 3, 2] + [1] * 17))),  # the stock is a column of a spreadsheet
        (
            "klondike-1",
            lines(board_of(KLONDIKE)[0]) + "\nStock: {}\ns: {}".format(*cut(shuffled(KLONDIKE)[28:], [12, 12])),
        ),
        ("freecell", lines(COLUMNS, "Column 1: {}")),
    ],
    ids=range(8),
)
def test_lines_that_may_be_in_another_order_are_refused(variant, text):
    with pytest.raises(Unreadable, match="could mean two deals"):
        read_deck(VARIANTS[variant], text)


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
GAPS += ["\nt2: ", "(", "<", ".\n", '{"s": "', '"}', "\nDeck: "]


@settings(max_examples=300)
@given(st.sampled_from(list(VARIANTS.values())), st.dictionaries(st.integers(0, 51), st.sampled_from(GAPS)))
def test_any_layout_gives_the_whole_pack_or_a_message(variant, gaps):
    with suppress(Unreadable):
        deck = read_deck(variant, "".join(gaps.get(at, " ") + card for at, card in enumerate(variant.pack)))
        assert sorted(deck) == sorted(variant.pack)

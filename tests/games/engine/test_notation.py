from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine import FINISH, STOCK, UNDO, VARIANTS, Move, Tap, Unreadable, read_actions, read_deck, read_variant
from games.engine.notation import read_cards, read_moves

FREECELL = VARIANTS["freecell"]
DECK = " ".join(FREECELL.pack)
PIECES = [*"tcphswxSHDCAK0123459-#, \n%♥×–१²ß\ufe0f\ud800", "10", "undo", "finish", "t1", "p52"]


def test_each_kind_of_action_is_read_and_written_back():
    text = "t3-t10x4 w-hH p52-p49 t3 t3x4 s undo finish"
    moves = [Move("t3", "t10", 4), Move("w", "hH"), Move("p52", "p49")]
    assert read_actions(text) == [*moves, Tap("t3"), Tap("t3", 4), STOCK, UNDO, FINISH]
    assert " ".join(map(str, read_actions(text))) == text


def test_actions_are_read_as_people_type_them():
    assert read_actions(" T3–T5×2,W-Hh;\tS\nUndo t1x1") == read_actions("t3-t5x2 w-hH s undo t1")


@pytest.mark.parametrize("word", ["t0", "t11", "c5", "p53", "h9", "t1-", "t1-t2x0", "t1-t2-t3", "again", "%s"])
def test_an_unreadable_action_is_quoted(word):
    with pytest.raises(Unreadable, match=f"“{word}” is not an action"):
        read_actions(f"s {word}")


@pytest.mark.parametrize("action", ["t1", "undo", "finish"])
def test_a_line_holds_only_moves(action):
    assert read_moves("s t1-t2") == [STOCK, Move("t1", "t2")]
    with pytest.raises(Unreadable, match="only moves"):
        read_moves(f"s {action}")


@pytest.mark.parametrize(
    "typed",
    [
        DECK.lower(),
        DECK.replace("T", "10"),
        DECK.replace(" ", ","),
        DECK.replace(" ", ",\r\n") + ",",
        DECK.replace(" ", "\u00a0"),
        DECK.translate(str.maketrans("SHDC", "♠♥♦♣")),
        DECK.replace("H", "♥\ufe0f"),
    ],
    ids=["lower case", "10", "commas", "lines", "no-break spaces", "suit signs", "emoji"],
)
def test_a_deck_is_read_as_people_type_it(typed):
    assert read_deck(FREECELL, typed) == FREECELL.pack


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        (DECK.replace("7H", ""), "These cards are missing: 7H."),
        (DECK + " 7H", "There are too many of: 7H."),
        (DECK.replace("7H", "8H"), "These cards are missing: 7H. There are too many of: 8H."),
        (DECK.replace("7H", "1H"), "“1H” is not a card. Cards look like AS, 7H or 10D."),
        ("", "These cards are missing: AS 2S 3S 4S 5S 6S 7S 8S 9S TS JS QS …."),
        ("\0" + "z" * 999, f"“?{'z' * 23}…” is not a card. Cards look like AS, 7H or 10D."),
    ],
    ids=["missing", "doubled", "both", "misspelt", "empty", "long"],
)
def test_a_bad_deck_names_the_cause(typed, message):
    with pytest.raises(Unreadable) as error:
        read_deck(FREECELL, typed)
    assert str(error.value) == message


@pytest.mark.parametrize(("typed", "name"), [("Klondike 3", "klondike-3"), (" Free_Cell", "freecell")])
def test_a_variant_is_read_as_people_type_it(typed, name):
    assert read_variant(typed) is VARIANTS[name]


@settings(max_examples=300)
@given(st.text() | st.lists(st.sampled_from(PIECES), max_size=8).map("".join))
def test_any_text_is_either_read_faithfully_or_unreadable(text):
    for read in (read_actions, read_cards):
        with suppress(Unreadable):
            values = read(text)
            try:
                assert read(" ".join(map(str, values))) == values
            except Unreadable as error:
                pytest.fail(f"what was read cannot be read again: {error}")

"""Each rules page speaks of its own game."""

import pytest

from tests.players import AT_NOON, Player

pytestmark = AT_NOON
WORDS = {
    "klondike": {"Column", "Run", "Home", "Stock", "Waste"},
    "spider": {"Column", "Run", "Home", "Stock"},
    "freecell": {"Column", "Run", "Home", "Cell"},
    "accordion": {"Row", "Pile", "Stock"},
}


@pytest.mark.parametrize("game", WORDS)
def test_only_the_games_own_words_are_listed(game):
    assert set(Player().get(f"/games/{game}/rules/").figures) == WORDS[game]


def test_freecell_has_no_face_down_cards():
    assert "face-down" not in Player().get("/games/freecell/rules/").text


def test_accordions_badges_are_explained():
    assert "‹1 ‹3 means" in Player().get("/games/accordion/rules/").text

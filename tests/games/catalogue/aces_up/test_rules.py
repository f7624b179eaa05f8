from games.engine import VARIANTS, deal, is_won, legal_moves
from games.engine.cards import PACK
from tests.games.engine.tables import after, corner, played, refusal
from tests.players import AT_NOON, Player, later, winner

pytestmark = AT_NOON


def test_four_cards_are_dealt_and_the_stock_deals_onto_every_column():
    position = deal(VARIANTS["aces-up"], PACK)
    assert [position[f"t{number}"] for number in range(1, 5)] == [(card,) for card in PACK[:4]]
    assert after(corner("aces-up", t1="5H", s="#2C #3C #4C #5C"), "s") == {
        "t1": "5H 5C",
        "t2": "4C",
        "t3": "3C",
        "t4": "2C",
    }


def test_a_card_goes_home_only_under_a_higher_top_card_of_its_suit_and_aces_are_high():
    position = corner("aces-up", t1="KH", t2="AH", t3="QS 2C", t4="3S")
    assert list(map(str, legal_moves(position))) == ["t1-h"]
    assert refusal(position, "t4") == "No higher card of its suit is on top, and no column is empty."


def test_one_top_card_moves_to_an_empty_column_and_a_tap_prefers_home():
    position = corner("aces-up", t1="9D 5H", t2="JH", t3="2C")
    assert after(position, "t1")["h"] == "5H"
    assert after(position, "t3")["t4"] == "2C"
    assert refusal(position, "t1-t4x2") == "Only the top card can be played."
    assert refusal(position, "t1-t2") == "A card moves only to an empty column."


def test_it_is_won_with_an_empty_stock_and_only_the_aces():
    assert is_won(played(corner("aces-up", t1="AS AH", t2="AD", t3="AC", t4="2C"), "t4").position)
    assert not is_won(corner("aces-up", t1="AS", t2="AD", t3="AC", t4="AH", s="#2C"))


def test_its_board_goes_on_below_the_winners_by_cards_left():
    loser, quitter = Player("loser"), Player("quitter")
    loser.today("aces-up")
    with later(30):
        loser.act(*["s"] * 12)
        assert "52 cards" in loser.press("give-up").text
    quitter.today("aces-up")
    quitter.press("give-up")
    assert [name for _, name, _ in winner("winner", 90, "aces-up").board("aces-up").rows] == ["winner", "loser"]

"""Hints play as a good person would, and the table shows what they are for."""

import pytest

from benchmarks.hinted_lines import hinted_line
from games.deals.shuffle import shuffled
from games.engine import STOCK, VARIANTS, Move, deal, is_won, make_move
from games.engine.habits import habits_of, is_idle
from games.engine.moves import after_moves
from games.engine.notation import read_moves
from games.hints.coaching import coach_if_it_wins
from games.hints.hint_store import HintStore
from games.render.game_words import hint_of
from games.solver import solve
from tests.games.render.claim_checks import Case, checked
from tests.players import AT_NOON, Player
from tests.won_deals import WON_DEALS

pytestmark = AT_NOON


def winnable_deals(name, count):
    decks = (shuffled(VARIANTS[name], f"lines {seed}") for seed in range(50))
    deals = ((deck, deal(VARIANTS[name], deck.split())) for deck in decks)
    wins = ((deck, dealt, line) for deck, dealt in deals if (line := solve(dealt, 2).line))
    return [next(wins) for _ in range(count)]


def idle_moves(dealt, line):
    return sum(is_idle(after_moves(dealt, line[:made]), move) for made, move in enumerate(line))


@pytest.mark.parametrize("variant", ["klondike-1", "klondike-3"])
def test_klondikes_hints_win_in_few_moves_and_pass_no_safe_card(variant):
    hinted = solved = coached = 0
    for deck, position, win in winnable_deals(variant, 2):
        line, hints = hinted_line(position, deck, win, daily=False), HintStore(variant, deck)
        hinted, solved = hinted + len(line), solved + len(win)
        for move in line:
            if lesson := hints.coached(position):
                coached += 1
                assert not is_idle(position, move)
                assert move != STOCK or not position.variant.rules.safe_moves(position)
                text, spots = hint_of(position, lesson.line, stock_seen=True)
                assert checked(Case(position, lesson.line, True, spots), text) or move != STOCK
            position = make_move(position, move)
        assert is_won(position)
    assert coached and hinted <= 1.25 * solved


def test_aces_up_moves_no_lone_card_where_a_win_does_without():
    variant = VARIANTS["aces-up"]
    decks = (shuffled(variant, f"lines {seed}") for seed in range(200))
    deals = ((deck, deal(variant, deck.split())) for deck in decks)
    wins = ((deck, dealt, solve(dealt, 5).line) for deck, dealt in deals if habits_of("aces-up").plain_win(dealt))
    deck, dealt, win = next(each for each in wins if idle_moves(*each[1:]))
    line = hinted_line(dealt, deck, win, daily=False)
    assert (is_won(after_moves(dealt, line)), idle_moves(dealt, line)) == (True, 0)


def test_where_wins_are_alike_a_daily_deals_hints_are_its_stored_line():
    deck, line = WON_DEALS["pyramid"]["deck"], read_moves(WON_DEALS["pyramid"]["line"])
    dealt, hints = deal(VARIANTS["pyramid"], deck.split()), HintStore("pyramid", deck)
    hints.store_win(dealt, line)
    coach_if_it_wins(hints, dealt)
    assert (hints.coached(dealt).line[0], hints.way_to_win(dealt)) == (line[0], line)


# Its first two columns show the ace and the 2 of spades.
DECK = "AS 2H 3H 4H 5H 6H 7H 2S"


def hinted_table(line, peeked_at=None, loser=None):
    variant = VARIANTS["klondike-1"]
    deck = " ".join(dict.fromkeys([*DECK.split(), *variant.pack]))
    dealt, hints = deal(variant, deck.split()), HintStore(variant.name, deck)
    hints.store_coached(dealt, read_moves(line), peeked_at)
    if loser:
        hints.store_loss(make_move(dealt, loser))
    player = Player()
    player.practise(variant.name, deck)
    table = player.press("hint").table
    lit = {each["data-card"]: each["data-lit"] for each in table.having("data-lit") if "data-card" in each}
    return table.having("class", "notice")[0].text, lit


def test_the_card_that_a_move_is_for_is_lit_in_its_own_way():
    said, lit = hinted_table("t1-hS t2-hS")
    assert said == "Send the ace of spades home, so that the 2 of spades can move and turn up a card."
    assert (set(lit), lit["2S"]) == ({"AS", "2S"}, "aim")


def test_a_losing_move_is_named_only_if_it_is_proved_to_lose():
    assert hinted_table("s", peeked_at=0)[0] == "Tap the stock."
    said, _ = hinted_table("s", loser=Move("t1", "hS"))
    assert said == "Tap the stock. “Send the ace of spades home” would lose, as the face-down cards lie."

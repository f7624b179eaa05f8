"""Redo, Collect, and safe cards that go home by themselves."""

import random

import pytest

from games.engine import COLLECT, VARIANTS, Play, Refusal, Verdict, deal, legal_moves, read_actions, read_position
from games.engine.cards import PACK
from games.engine.moves import after_moves
from games.solver import solve
from tests.won_deals import WON_DEALS


def table(variant, homes="", **piles):
    """`homes` has each suit's top card. The cards that are not named lie under a king, out of the way."""
    for top in homes.split():
        piles["h" + top[1]] = " ".join(rank + top[1] for rank in "A23456789TJQK"[: "A23456789TJQK".index(top[0]) + 1])
    named = " ".join(piles.values()).replace("#", "").split()
    rest = sorted((card for card in PACK if card not in named), key=lambda card: card[0] == "K")
    return Play(read_position(VARIANTS[variant], piles | {"t7": " ".join(rest)}))


def do(play, actions):
    return [str(move) for action in read_actions(actions) for move in play.act(action)]


@pytest.mark.parametrize("variant", VARIANTS)
def test_redo_makes_again_all_that_was_undone(variant):
    line = WON_DEALS[variant]["line"].split()[:20]
    play = Play(deal(VARIANTS[variant], WON_DEALS[variant]["deck"].split()))
    do(play, " ".join(line))
    reached = play.position
    assert do(play, "undo " * 20 + "REDO " * 20) == line
    assert play.position == reached
    with pytest.raises(Refusal, match="nothing to redo"):
        do(play, "redo")


def test_another_move_ends_redo_but_a_refused_one_does_not():
    play = table("freecell", t1="5H", t2="9S")
    do(play, "t1-c1 undo")
    with pytest.raises(Refusal):
        do(play, "t1-t2")
    assert do(play, "redo undo t2-c1") == ["t1-c1", "t2-c1"]
    with pytest.raises(Refusal):
        do(play, "redo")


def test_collect_is_one_action_that_goes_on_under_the_cards_that_it_takes():
    play = table("klondike-1", t1="#3H #2H AH", t2="AS", w="2S")
    before = play.position
    assert sorted(do(play, "collect")) == ["t1-hH", "t1-hH", "t2-hS", "w-hS"]
    assert play.position["t1"] == ("3H",)  # the 2 of clubs may need it
    with pytest.raises(Refusal, match="No card is safe"):
        do(play, "collect")
    do(play, "undo")
    assert play.position == before
    assert len(do(play, "redo")) == 4


@pytest.mark.parametrize(
    ("variant", "homes", "piles", "goes"),
    [
        ("klondike-3", "", {"w": "AS"}, False),
        ("freecell", "", {"c1": "AS"}, True),
        ("freecell", "5H 5S 5C", {"t1": "6H"}, True),
        ("klondike-1", "5H 5S 5C", {"t1": "6H"}, False),  # a black five may come down to hold the 4 of diamonds
        ("klondike-1", "5H 4S 4C 3D", {"t1": "6H"}, True),
        ("freecell", "5H 5S 3C 5D", {"t1": "6H"}, False),
    ],
)
def test_only_a_card_that_no_win_could_need_is_collected(variant, homes, piles, goes):
    position = table(variant, homes, **piles).position
    assert bool(position.variant.rules.safe_moves(position)) == goes


@pytest.mark.parametrize("variant", ["klondike-1", "klondike-3", "freecell"])
def test_collect_never_loses_a_win(variant):
    dealt, line = deal(VARIANTS[variant], WON_DEALS[variant]["deck"].split()), read_actions(WON_DEALS[variant]["line"])
    dice, tried = random.Random(1), 0
    for made in range(len(line) - 1):
        position = after_moves(dealt, line[:made])
        play = Play(after_moves(position, [dice.choice(legal_moves(position))]))
        if (
            play.position.variant.rules.safe_moves(play.position)
            and solve(play.position, 5).verdict == Verdict.WINNABLE
        ):
            play.act(COLLECT)
            assert solve(play.position, 5).verdict != Verdict.LOST
            tried += 1
    assert tried > 5


@pytest.mark.parametrize("variant", ["spider-1", "accordion", "pyramid", "aces-up"])
def test_other_games_have_no_collect(variant):
    with pytest.raises(Refusal):
        Play(deal(VARIANTS[variant], VARIANTS[variant].pack)).act(COLLECT)


def test_undo_takes_back_a_move_with_the_cards_that_followed_it():
    play = table("klondike-1", t1="#AH 5S", t2="6D")
    before = play.position
    assert do(play, "t1*") == ["t1-t2", "t1-hH"]
    do(play, "undo")
    assert play.position == before
    assert do(play, "redo") == ["t1-t2", "t1-hH"]


def test_a_card_brought_down_stays_down_until_that_is_undone():
    play = table("klondike-1", "AH", t1="#2H 5S", t2="6D", t3="3S", s="#9C #9D")
    assert do(play, "t1-t2* hH-t3* s* s*") == ["t1-t2", "t1-hH", "hH-t3", "s", "s"]
    assert do(play, "undo undo undo undo redo redo") == ["t1-t2", "t1-hH", "hH-t3"]
    assert do(play, "collect") == ["t3-hH"]

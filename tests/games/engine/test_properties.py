"""What holds in every game, whatever is played."""

from collections import Counter
from contextlib import suppress
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine import (
    FINISH,
    STOCK,
    UNDO,
    VARIANTS,
    Move,
    Play,
    Refusal,
    Tap,
    finishing_moves,
    is_won,
    legal_moves,
    make_move,
    read_position,
)
from tests.games.engine.tables import played
from tests.games.engine.walks import WINNING_PATHS, walks

every_variant = pytest.mark.parametrize("variant", VARIANTS)


def needs_its_target(move):
    """From cell to cell, or one of a pair."""
    return move.source[0] == move.target[0] == "c" or move.target[0] in "ys"


def accepted(position, actions):
    """Each accepted action, with the moves that it became."""
    found = {}
    for action in actions:
        with suppress(Refusal):
            found[action] = Play(position).act(action)
    return found


@every_variant
@settings(max_examples=8)
@given(data=st.data())
def test_cards_are_conserved_and_every_position_reads_back(variant, data):
    for position in data.draw(walks(variant))[::4]:
        cards = Counter(card.lstrip("#") for pile in position.piles.values() for card in pile)
        assert cards == Counter(VARIANTS[variant].pack)
        assert read_position(position.variant, position.written()) == position


@every_variant
@settings(max_examples=6)
@given(data=st.data())
def test_listed_moves_and_their_taps_are_accepted_and_all_others_refused(variant, data):
    position = data.draw(walks(variant, longest=15))[-1]
    legal = legal_moves(position)
    runs = [(pile, size) for pile, cards in position.piles.items() for size in range(1, len(cards) + 2)]
    moves = [Move(pile, target, size) for (pile, size), target in product(runs, position.piles)]
    spelt = [spelling for move in legal for spelling in position.variant.rules.spellings(move)]
    assert sorted(accepted(position, [STOCK, *moves])) == sorted(spelt)
    taps = accepted(position, [Tap(*run) for run in runs])
    tapped = [move for move in legal if move != STOCK and position.variant.rules.tap_makes(move)]
    assert set(taps) == {Tap(move.source, move.size) for move in tapped}
    assert not any(map(needs_its_target, tapped))
    assert all(move in legal and (move.source, move.size) == tap for tap, [move] in taps.items())


@every_variant
@settings(max_examples=8)
@given(data=st.data(), choices=st.lists(st.integers(0, 99), min_size=30, max_size=30))
def test_undo_retraces_every_move(variant, data, choices):
    play, history = Play(data.draw(walks(variant, longest=0))[0]), []
    for choice in choices:
        moves = legal_moves(play.position)
        if not moves or is_won(make_move(play.position, move := moves[choice % len(moves)])):
            break
        history.append(play.position)
        play.act(move)
    for position in reversed(history):
        play.act(UNDO)
        assert play.position == position
    assert play.earlier == []


@every_variant
@settings(max_examples=10)
@given(data=st.data())
def test_finish_is_accepted_just_when_offered_and_then_wins(variant, data):
    for position in data.draw(walks(variant, longest=20)):
        if finishing_moves(position):
            assert is_won(played(position, "finish").position)
        else:
            assert not accepted(position, [FINISH])


@pytest.mark.parametrize("variant", WINNING_PATHS)
def test_a_whole_game_is_won_at_its_last_move_and_every_finish_on_the_way_wins(variant):
    *before, last = WINNING_PATHS[variant]
    assert is_won(last) and not any(map(is_won, before))
    offered = [position for position in before if finishing_moves(position)]
    assert bool(offered) == (VARIANTS[variant].game in ("klondike", "spider", "freecell"))
    assert all(is_won(played(position, "finish").position) for position in offered)

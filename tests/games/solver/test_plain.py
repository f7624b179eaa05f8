"""The search that a game gets when its folder has no solver."""

import pytest

from games.engine import VARIANTS, Verdict, is_won, make_move
from games.solver import plain, solve, solving
from games.solver.search import Budget
from tests.games.engine.tables import corner, row, shuffled
from tests.games.engine.walks import WINNING_PATHS


@pytest.mark.parametrize("variant", VARIANTS)
def test_it_wins_the_end_of_any_game(variant):
    position = WINNING_PATHS[variant][-7]
    found = plain.search(position, Budget(60))
    for move in found.line:
        position = make_move(position, move)
    assert found.verdict == Verdict.WINNABLE and is_won(position)


@pytest.mark.parametrize("position", [row("KS 4H 9S JD 4C"), corner("klondike-1", t1="#2H 3S", s="#5C #9C #JD")])
def test_it_proves_a_loss_by_running_out_of_positions(position):
    assert plain.search(position, Budget(60)).verdict == Verdict.LOST


def test_out_of_room_it_is_unsure_and_leads_somewhere_better(monkeypatch):
    monkeypatch.setattr(plain, "MOST_POSITIONS", 100)
    start = position = shuffled("accordion", 1)
    found = plain.search(start, Budget(60))
    for move in found.line:
        position = make_move(position, move)
    assert found.verdict == Verdict.UNKNOWN
    assert start.variant.rules.work_left(position) < start.variant.rules.work_left(start)


def test_a_game_with_no_solver_gets_it(monkeypatch, request):
    monkeypatch.setattr(solving, "has_part", lambda game, part: False)
    solving.warm_up.cache_clear()
    request.addfinalizer(solving.warm_up.cache_clear)
    assert solving.warm_up("accordion") is plain
    assert solve(row("KS 4H 9S 4S"), 60).verdict == Verdict.WINNABLE

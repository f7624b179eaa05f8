"""Ranks come from tallies, and must be what sorting the whole board would give."""

import random

from accounts.models import User
from games.engine import VARIANTS
from games.play.new_games import start_new
from leaderboards.boards.board import Board
from leaderboards.models import Result
from leaderboards.results.storage import store
from tests.players import AT_NOON, NOON, TODAY

pytestmark = AT_NOON


def test_rows_and_ranks_agree_with_a_plain_sort():
    chance, results = random.Random(5), []
    for number in range(150):
        player = User.objects.create_user(f"player {number}")
        figures = {
            "piles": chance.choice([1, 1, 2, 5]),
            "ms": chance.choice([0, 65_535, 65_536, chance.randrange(60_000, 90_000), chance.randrange(10**9)]),
            "moves": chance.choice([90, 91]),
        }
        game = start_new(player, VARIANTS["accordion"])
        results.append(Result(game=game, player=player, variant="accordion", day=TODAY, ended_at=NOON, **figures))
        store(results[-1])
    for _ in range(20):
        results.pop(chance.randrange(len(results))).player.delete()
    results.sort(key=lambda result: (result.piles, result.ms, result.moves, result.pk))
    board = Board("accordion", TODAY)
    assert board.size == 130
    assert [board.rank_of(result) for result in results] == list(range(1, 131))
    for start in range(0, 140, 3):
        rows = [(line.rank, line.key) for line in board.lines(start, 40)]
        assert rows == list(enumerate([result.key for result in results], 1))[start : start + 40]

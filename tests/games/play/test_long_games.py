"""The quick ways through a long log agree with the engine. `benchmarks/long_game.py` has their cost."""

import random

import pytest
from django.core.management import call_command

from common.limits import Limit
from games.engine import VARIANTS, Play, Refusal, is_won, legal_moves, read_actions
from games.engine.tap import Tour
from games.models import Game, Review
from games.play.history import history_of, moments_of
from games.play.packed_logs import pack_logs
from games.render.board import BoardMarkup
from tests.players import AT_NOON, Player, later, winning_line

pytestmark = AT_NOON


def play_badly(player):
    """The known line with strolls off it that are undone, cards that follow, Collect, Redo and a restart."""
    game, chance, line = Game.objects.get(), random.Random(3), winning_line(player.variant)
    player.act(*line[:5]), player.press("restart")
    play, actions = Play(game.dealt), []

    def make(action):
        try:
            play.act(*read_actions(action))
        except Refusal:
            return
        actions.append(action)

    for move in line[: len(line) * 2 // 3]:
        depth = play.depth
        for _ in range(chance.choice([0, 0, 3])):
            moves = legal_moves(play.position) or ["undo"]
            make(chance.choice([f"{chance.choice(moves)}*", str(chance.choice(moves)), "collect", "redo"]))
        while play.depth > depth and not is_won(play.position):
            make("undo")
        make(move)
    make("collect")
    for at in range(0, len(actions), 200):
        with later(100 + at):
            assert player.act(*actions[at : at + 200]).status == 200
    return play


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_replay_from_any_step_and_the_moves_that_stand_are_the_engines(variant):
    player = Player()
    player.new(variant)
    play = play_badly(player)
    player.press("give-up")
    game, moves, due = Game.objects.get(), 0, []
    for entry, made, position, ms in moments_of(game):
        if entry.action not in ("start", "stop", "give-up"):
            due.append((str(ms), str(moves := moves + len(made)), BoardMarkup(position, Tour(), None, False).html()))
    for _ in "rows", "packed":
        for first in 1, 8, len(due) // 2, len(due):
            page = player.poll(f"/me/games/{game.pk}/replay/?from={first}")
            frames = [(frame["data-ms"], frame["data-moves"]) for frame in page.root.having("data-ms")]
            assert frames == [each[:2] for each in due[first - 1 : first + 49]]
            assert all(board in page.html for *_, board in due[first - 1 : first + 49])
        positions = history_of(Game.objects.get()).positions
        assert positions[-1] == play.position and set(play.earlier) <= set(positions)
        pack_logs()


def tapping(count):
    player = Player()
    player.new()
    start = player.act(*winning_line()[:1]).piles, player.act(winning_line()[1]).piles
    for _ in range(count // 200):
        player.act(*["s"] * 200)
    return player, start[0]


def test_undo_past_many_stock_taps_is_a_few_queries_and_can_be_redone(django_assert_max_num_queries):
    player, before = tapping(1000)
    with django_assert_max_num_queries(16):
        page = player.press("undo-card")
    assert (page.piles, page.seq, page.table["data-depth"], page.table["data-redos"]) == (before, 2003, "1", "500")
    assert player.act("redo").table["data-depth"] == "2"
    call_command("audit")


def test_near_the_limit_it_undoes_nothing(monkeypatch):
    player, _ = tapping(200)
    monkeypatch.setattr("games.play.locked_game.MOST_ACTIONS_IN_A_GAME", 300)
    page = player.press("undo-card")
    assert (page.status, page.seq, page.table["data-depth"]) == (400, 202, "202")


def reviewed(player):
    player.press("give-up")
    game = Game.objects.get()
    Review.objects.create(game=game, depth=game.depth, proved=False, chances=[[0, 50], [game.depth, 50]])
    return game


def test_try_from_here_leaves_out_circles_and_starts_from_that_very_position():
    player, _ = tapping(400)
    game, address = reviewed(player), f"{player.url}review/try/"
    for made in 0, 2, 30, 401:
        practice = Game.objects.get(pk=player.start(address, made=made).url.split("/")[2])
        assert (practice.position, practice.depth < 30) == (history_of(game).positions[made], True)
    assert [player.post(address, made=made).status for made in (403, -1, "many")] == [404] * 3


def test_try_from_here_says_when_that_is_too_far_and_reads_no_log_past_its_limit(monkeypatch):
    player, _ = tapping(200)
    reviewed(player)
    monkeypatch.setattr("games.review.views.LONGEST_REPLAYED", 5)
    assert "at most 5 moves into" in player.get(player.post(f"{player.url}review/try/", made=20).response.url).text
    monkeypatch.setattr("games.review.views.moves_of", None)
    monkeypatch.setattr("games.views.play.NEW_GAMES", Limit("games", "Too many.", 0, 0))
    assert [player.post(f"{player.url}review/try/", made=made).status for made in (3, "many")] == [429, 404]
    assert Game.objects.count() == 1

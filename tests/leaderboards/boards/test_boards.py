from datetime import timedelta

from tests.players import AT_NOON, MIDNIGHT, TODAY, Player, later, winner, winning_line

pytestmark = AT_NOON


def end_accordion(name, moves, seconds, hint=False):
    player = Player(name)
    player.today("accordion")
    if hint:
        player.press("hint")
    player.act(*moves)
    with later(seconds):
        player.press("give-up")
    return player


def test_wins_rank_by_time_then_by_fewer_moves_then_by_who_was_first():
    winner("slow", 90)
    roundabout = Player("roundabout")
    roundabout.today()
    roundabout.act("s", "undo")
    roundabout.win(60)
    winner("direct", 60)
    level = winner("level", 60)
    winner("quick", 59.999)
    assert Player().board().rows == [
        (1, "quick", 59_999),
        (2, "direct", 60_000),
        (3, "level", 60_000),
        (4, "roundabout", 60_000),
        (5, "slow", 90_000),
    ]
    assert "number 3 of 5" in level.look().text
    assert "number 4 of 5" in roundabout.look().text
    assert level.board().my_rows == [f"3 level you 1:00.0 {len(winning_line())}"]


def test_each_variant_and_day_has_its_own_board(time_machine):
    winner("quick", 60)
    player = winner("second", 70, "klondike-3")
    player.new()
    player.win(30)
    assert player.board("klondike-3").rows == [(1, "second", 70_000)]
    assert player.get("/leaderboard/").rows == [(1, "quick", 60_000), (1, "second", 70_000)]
    time_machine.move_to(MIDNIGHT)
    assert player.get("/leaderboard/").rows == []
    assert f"/leaderboard/klondike-1/{TODAY}/" in player.board().links
    assert player.board(day=TODAY).rows == [(1, "quick", 60_000)]
    assert player.board(day=TODAY - timedelta(days=1)).rows == []


def test_my_row_is_shown_even_when_it_is_off_the_page(monkeypatch):
    monkeypatch.setattr("leaderboards.boards.views.ROWS_ON_A_PAGE", 2)
    players = [winner(f"place {place}", 60 + place) for place in range(1, 6)]

    def ranks(page):
        return [rank for rank, _, _ in page.rows]

    assert ranks(players[4].board()) == [1, 2, 5]
    assert ranks(players[4].board(page=3)) == [5]
    assert ranks(players[0].board(page=2)) == [1, 3, 4]
    assert ranks(players[4].get("/leaderboard/")) == [1, 2, 3, 5]
    assert ranks(Player().board()) == [1, 2]


def test_a_guest_sees_the_place_they_would_take_and_nobody_else_does():
    winner("quick", 50)
    slow, guest = winner("slow", 70), winner(None, 60)
    assert "would be number 2" in guest.look().text
    assert guest.board().my_rows[0].startswith("– You Sign up to take your place 1:00.0")
    assert guest.board().rows == slow.board().rows == [(1, "quick", 50_000), (2, "slow", 70_000)]
    assert "1:00.0" not in slow.board().text


def test_accordions_board_goes_on_below_its_winners_by_fewer_piles_then_time():
    line = winning_line("accordion")
    end_accordion("many", ["s"] * 39, 20)
    end_accordion("two slowly", line[:-1], 50)
    end_accordion("two quickly", line[:-1], 40)
    end_accordion("stock left", line[:-2], 30)
    end_accordion("helped", line[:-1], 30, hint=True)
    playing = Player("playing")
    playing.today("accordion")
    playing.act(*line[:-1])
    assert winner("won", 500, "accordion").board("accordion").rows == [
        (1, "won", 500_000),
        (2, "two quickly", None),
        (3, "two slowly", None),
        (4, "many", None),
    ]

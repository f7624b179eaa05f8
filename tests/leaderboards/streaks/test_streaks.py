"""Offline and made-up days, and what the home page says of a streak. TODAY is Tuesday 10 March."""

from datetime import date, timedelta

import pytest

from accounts.models import User
from games.engine import VARIANTS
from games.models import DailyDeal
from leaderboards.models import Place, Result
from leaderboards.results.storage import rule_on
from leaderboards.streaks.days import counted_days
from leaderboards.streaks.months import Month
from tests.leaderboards.days import DAY, ago, play_offline, win_past, win_ranked
from tests.players import AT_NOON, MIDNIGHT, TODAY, Player, later, store_daily

pytestmark = AT_NOON


def who_won(*days_ago):
    """Each of the last ten days had a deal."""
    player = Player("me")
    for back in range(11):
        store_daily(day=ago(back))
    for back in sorted(days_ago, reverse=True):
        win_ranked(player, back)
    return player


def counted():
    return sorted((TODAY - day).days for day in counted_days(User.objects.get(username="me").pk))


def home(player):
    """The streak, what is said of today, and what is said of missed days."""
    page = player.get("/").root
    said = (" ".join(each.text for each in page.having("id", name)) for name in ("streak-today", "make-up"))
    return int(page.having("data-streak")[0]["data-streak"]), *said


def press_make_up(player):
    (form,) = player.get("/").root.having("id", "make-up")
    player.variant = form["action"].split("/")[2]
    return player.start(form["action"]).look()


def test_an_offline_win_counts_for_the_kathmandu_day_on_which_it_was_played():
    Player("me")
    play_offline("me", DAY // 2), play_offline("me", 2 * DAY + DAY // 2 + 1), play_offline("me", DAY, line=["s"])
    assert counted() == [0, 3]
    rule_on(Result.objects.latest("ended_at"), Result.Ruling.VOID)
    assert counted() == [3]


def test_a_day_can_be_made_up_from_the_next_day_to_the_end_of_the_seventh(time_machine):
    player = Player("me")
    player.today(), player.press("give-up")
    time_machine.move_to(MIDNIGHT - timedelta(seconds=1))
    pages = [win_past(player, back) for back in (0, 1, 7, 8)]
    assert counted() == [1, 7]
    assert ["This win made up" in page.text for page in pages] == [False, True, True, False]
    assert not Place.objects.exists() and not Result.objects.exists()


def test_it_is_the_time_of_the_win_that_decides():
    player = who_won()
    player.variant = "klondike-1"
    player.start(f"/play/klondike-1/{ago(7)}/").look()
    assert "Practice counts towards no record or board." in player.win(DAY // 2).text
    assert counted() == []


def test_a_typed_in_copy_of_the_deck_makes_up_nothing():
    player = who_won()
    player.practise(), player.win()
    assert counted() == []


def test_only_the_win_that_made_up_a_day_says_so(time_machine):
    player = who_won(3, 2, 0)
    made_up = win_past(player, 1).text
    assert "This win made up 9 March. It takes no place on that day’s board. 4 days in a row" in made_up
    assert "Practice counts" not in made_up
    time_machine.shift(100)
    for back in 1, 2:
        assert "Practice counts towards no record or board." in win_past(player, back).text


def test_each_variant_has_its_own_days():
    player = who_won(3)
    win_ranked(player, 0, "freecell"), win_past(player, 2), play_offline("me", DAY, "freecell")
    page = player.get("/me/").root
    streaks = [page.having("id", name)[0].tags("dd")[-2:] for name in ("streak", "klondike-1", "freecell")]
    assert [[each.text for each in pair] for pair in streaks] == [["4", "4"], ["0", "2"], ["2", "2"]]


def test_the_week_and_the_calendars_show_each_day_as_what_it_is():
    player = who_won(4, 3, 0)
    assert [player.get(path).root.having("class", "ways") for path in ("/", "/me/", "/archive/")] == [[]] * 3
    DailyDeal.objects.filter(date=ago(1)).delete()
    play_offline("me", DAY), play_offline("me"), win_past(player, 2), win_past(player, 3)
    (week,) = player.get("/").root.having("class", "panel week")
    assert week.tags("ol")[0].text == "Sun Made up Mon Won offline Tue Won Wed Thu Fri Sat"
    for path in "/me/", "/archive/":
        page = player.get(path)
        assert "5 6 Won 7 Won 8 Made up 9 Won offline 10 Won 11" in page.text
        assert page.root.having("class", "ways")[0].text == "Won offline Made up"
    assert "Bronze medal Silver medal: 5 of 15" in player.get("/me/").text
    assert not player.get("/archive/2026-02-28/").root.having("class", "ways")


@pytest.mark.parametrize(("dealt", "goal"), [([23, 24, 25, 26], None), ([24, 25, 26, 30], 5), ([], None)])
def test_a_medal_is_in_reach_by_days_that_can_still_be_made_up(dealt, goal):
    for day in dealt:
        store_daily(day=date(2026, 3, day))
    with later(21 * DAY):  # 31 March
        medal = Month(date(2026, 3, 1), set()).next_medal()
    assert (medal and medal.days) == goal


def test_a_visitor_is_told_how_to_start_and_has_missed_nothing():
    for player in who_won(), Player():
        assert home(player) == (0, "Win one of today’s deals to start a streak.", "")


def test_a_streak_is_at_risk_until_today_counts():
    player = who_won(2, 1)
    assert home(player) == (2, "Your streak is at risk. Win one of today’s deals to keep it.", "")
    player.today(), player.press("give-up")
    assert home(player) == (2, "Your streak is at risk. Win another of today’s deals to keep it.", "")
    for variant in list(VARIANTS)[1:]:
        player.today(variant), player.press("give-up")
    assert home(player)[1].endswith("To make today count, win an offline deal, or make it up tomorrow.")
    play_offline("me")
    assert home(player) == (3, "", "")


def test_the_streaks_attribute_keeps_latin_digits():
    player = who_won(1, 0)
    player.get("/language/ne/")
    (figure,) = player.get("/").root.having("data-streak")
    assert (figure["data-streak"], figure.text) == ("2", "२")


def test_making_up_the_missed_days_gives_the_streak_that_was_promised():
    player = who_won(9, 8, 6, 5, 4, 3, 2)
    both = "You can make up 2 missed days, the first until 10 Mar. Do them all today for a streak of 9."
    assert home(player) == (0, "Win one of today’s deals to start a streak.", f"{both} Make up 3 Mar")
    press_make_up(player)
    one = "You can make up 1 missed day until 16 Mar. Do it today for a streak of 9."
    (cover,) = player.win().table.having("class", "cover")
    (main,) = cover.having("class", "primary")
    assert one in cover.text and (main.text, main["formaction"]) == ("Make up 9 Mar", "/play/klondike-1/2026-03-09/")
    assert home(player)[2] == f"{one} Make up 9 Mar"
    press_make_up(player), player.win()
    assert home(player) == (9, "Your streak is at risk. Win one of today’s deals to keep it.", "")


def test_the_promise_stops_at_a_day_that_cannot_be_made_up():
    player = who_won(10, 9, 6, 5, 4, 2, 1, 0)
    assert "2 missed days, the first until 10 Mar. Do them all today for a streak of 8." in home(player)[2]
    DailyDeal.objects.filter(date=ago(3)).delete()
    assert home(player) == (3, "", "")


def test_the_button_resumes_a_deal_in_play_or_else_starts_the_easiest():
    player = who_won(2)
    for variant, grade in ("freecell", "easy"), ("spider-4", "hard"):
        DailyDeal.objects.filter(pk=store_daily(variant, ago(1)).pk).update(grade=grade)
    assert player.get("/").root.having("id", "make-up")[0]["action"] == f"/play/freecell/{ago(1)}/"
    begun = player.start(f"/play/spider-4/{ago(1)}/").url
    press_make_up(player)
    assert player.url == begun


def test_a_past_days_button_says_when_a_win_would_make_it_up():
    player = who_won(2)

    def button(back):
        return player.board(day=ago(back)).root.having("id", "play")[0].text

    assert [button(back) for back in (1, 2, 7, 8)] == ["Make up this day", "Practise this deal"] * 2
    player.start(f"/play/klondike-1/{ago(1)}/")
    assert button(1) == "Resume making up this day"
    play_offline("me", DAY)
    assert button(1) == "Resume practice"


def test_what_arrives_later_can_be_swapped_in():
    for path in "/me/", "/me/games/":
        (wrapper,) = Player().get(path).root.having("data-refresh")
        assert wrapper["id"]
    assert "/me/offline/" in Player().get("/me/").links


def test_the_form_that_makes_up_a_day_names_the_page_that_it_is_on():
    player = who_won(2)
    store_daily(day=ago(1))
    (form,) = player.get("/").root.having("id", "make-up")
    assert [field["value"] for field in form.having("name", "form_page")] == ["/"]

"""Whatever is sent, the answer is not a 500. The test client raises what a view raises."""

import pytest

from tests.players import AT_NOON, PASSWORD, Player, winner

pytestmark = AT_NOON
ODD = ["", " ", "\0", "a\0b", "-1", "1e9", "9" * 30, "9" * 5000, "²", "१", "%s%(x)s", "<b>", "a\r\nb", "😀", "//["]


@pytest.mark.parametrize("odd", ODD, ids=lambda odd: ascii(odd[:8]))
def test_odd_fields_leave_a_game_as_it_was(odd):
    player = Player()
    dealt = player.new()
    assert player.act("s", seq=odd).status in (400, 409)
    assert player.act(odd).status == 400
    assert player.act(f"t1-t2x{odd}").status in (400, 422)
    assert player.press("restart", only_at=odd).status in (400, 409)
    assert player.press("leave", visit=odd).status in (204, 400)
    for field in "deck", "number":
        assert player.post("/play/freecell/new/", **{field: odd}).status == (302 if odd == "१" else 400)
    assert player.post("/games/spider/setting/", variant=odd).status == 404
    page = player.get(player.url, ask=odd)
    assert (page.seq, page.piles) == (0, dealt.piles)


def test_odd_page_numbers_and_settings_show_the_nearest_page():
    player = winner("quick")
    for odd in ODD:
        assert player.board(page=odd).rows == [(1, "quick", 60_000)]
        assert player.get("/games/klondike/", page=odd, setting=odd).figures["Won"] == "1"


@pytest.mark.parametrize("odd", ODD, ids=lambda odd: ascii(odd[:8]))
def test_odd_fields_in_the_account_forms_are_answered(odd):
    player = Player()
    assert player.sign_in(odd, odd).status == 200
    assert player.post("/accounts/signup/", username=odd, password1=odd, password2=PASSWORD, email=odd).status == 200
    assert player.post("/accounts/password/reset/", email=odd).status == 200
    assert player.sign_up("quick", next=odd).status in (302, 400)
    assert player.get("/accounts/login/", next=odd).status in (200, 302, 400)
    assert player.post("/accounts/logout/", next=odd).status in (302, 400)
    assert player.get("/accounts/logout/", next=odd).status in (302, 400)
    assert player.sign_in("quick", next=odd).status in (302, 400)


def test_a_huge_body_is_refused_with_its_cause():
    player = Player()
    player.new()
    for page in player.act("s " * 100_000), player.post("/play/freecell/new/", deck="AS " * 100_000):
        assert page.status == 400
        assert "larger than 32 KB" in page.text
    assert player.look().seq == 0


@pytest.mark.parametrize(
    ("body", "content_type"),
    [
        (b"seq=0&actions=\xff\xfe&deck=\xff", "application/x-www-form-urlencoded"),
        (b"a=1&" * 2000, "application/x-www-form-urlencoded"),
        (b'{"seq": 0, "actions": "s", "deck": 1}', "application/json"),
        (b"cut short", "multipart/form-data"),
    ],
    ids=["not UTF-8", "too many fields", "JSON", "no boundary"],
)
def test_a_body_that_is_not_a_form_is_unreadable(body, content_type):
    player = Player()
    player.new()
    answer = player.client.generic("POST", f"{player.url}act/", body, content_type, headers={"HX-Request": "true"})
    assert answer.status_code == 400


def test_a_deck_in_a_charset_that_gives_half_a_character_is_unreadable():
    body = b'--b\r\nContent-Disposition: form-data; name="deck"\r\n\r\n+2AA-\r\n--b--\r\n'
    content_type = "multipart/form-data; boundary=b; charset=utf-7"
    assert Player().client.generic("POST", "/play/freecell/new/", body, content_type).status_code == 400


@pytest.mark.parametrize(
    "path",
    [
        "/table/1/",
        "/table/%00/",
        "/games/chess/",
        "/games/klondike-1/rules/",
        "/leaderboard/klondike/",
        *(f"/leaderboard/freecell/{day}/" for day in ["2026-02-30", "0000-01-01", "9999-12-31", "2026-3-1", "today"]),
    ],
)
def test_an_address_that_names_nothing_is_not_found(path):
    assert Player().get(path).status == 404


@pytest.mark.parametrize(
    "path",
    [
        "/leaderboard/freecell/0001-01-01/",
        "/accounts/password/reset/key/zzzzzzzzzzzzz-x/",
        "/accounts/password/reset/key/1-%00/",
        "/accounts/confirm-email/x/",
    ],
)
def test_a_far_fetched_address_is_answered(path):
    assert Player().get(path).status in (200, 404)

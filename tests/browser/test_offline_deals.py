"""Deals that are kept on the phone, played with no connection, and sent when it is back."""

import contextlib
import os
import signal
import subprocess
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from games.engine import STOCK, VARIANTS
from tests.browser.chromium import DESKTOP, PHONE, PROGRAMS
from tests.browser.table import (
    ONE_OF_EACH,
    Table,
    as_seen,
    before_finish,
    ends_by_finish,
    line_of,
    position_after,
    violations_in_both_themes,
)
from tests.programs import need
from tests.releases.record_browser import INDEXED_DB
from tests.servers import SiteWithClock, wait_for

DAY = 24 * 3600
# Through the buttons that a keyboard or a screen reader presses, which is quicker than a finger.
MAKE = """async (actions) => {
    const button = Object.assign(document.createElement("button"), { hidden: true });
    button.dataset.move = "";
    document.querySelector("#ask-moves form").append(button);
    for (button.value of actions) button.click();
}"""
HIDE = """(hidden) => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
}"""
NOTE_DONE = "addEventListener('synced', () => (window.done = true))"
STORED = """(key, value) => new Promise((resolve) => {
    indexedDB.open("solitaire").onsuccess = ({ target }) => {
        const writing = target.result.transaction("values", "readwrite");
        writing.objectStore("values").put(value, key);
        writing.oncomplete = resolve;
    };
})"""


@pytest.fixture(scope="module")
def site(browser, tmp_path_factory):
    with SiteWithClock(tmp_path_factory.mktemp("site")).store_known_deals() as site:
        yield site.shelve_known_deals()


def make(table, actions):
    table.page.evaluate(MAKE, list(map(str, actions)))
    return table


def win(table, variant, made=0):
    """The last moves are made by hand."""
    line = before_finish(variant)[made:]
    make(table, line[:-4]).play(line[-4:])
    if ends_by_finish(variant):
        table.control("finish").click()
    table.expect_won()
    return table


def stored(site, game):
    return site.run(f"game = Game.objects.get(pk='{game}'); print(game.status, game.seq, game.moves)").split()


def kept_count(page):
    kept = page.evaluate("async () => (await (await caches.open('games')).keys()).map((key) => key.url)")
    return sum(urlsplit(address).path.startswith("/table/") for address in kept)


def await_worker(table, look):
    """With a debugger attached, as Playwright is, Chromium can leave a new service worker waiting, and then hang on
    the next page of the site. If so, the site is left until no worker waits, and opened again.
    """
    page, statuses = table.page, {}

    def note(event):
        statuses.update({each["versionId"]: each["status"] for each in event["versions"]})

    def has_taken_over():
        return {name.split(" /")[0] for name in page.evaluate("caches.keys()")} == {"games", look}

    def none_waits():
        return table.frames(1) and statuses and not {"installed", "activating"} & {*statuses.values()}

    def attempt():
        with contextlib.suppress(AssertionError):
            return wait_for(has_taken_over, "its cache", seconds=8)
        table.devtools.on("ServiceWorker.workerVersionUpdated", note)
        table.devtools.send("ServiceWorker.enable")
        page.goto("about:blank")
        with contextlib.suppress(AssertionError):
            wait_for(none_waits, "the worker", seconds=8)
        page.goto("/")
        return False

    wait_for(attempt, "another service worker to take over")


def test_every_game_is_won_with_no_connection_and_arrives_once(phone, link, site):
    variants = ["klondike-1", *ONE_OF_EACH]
    page, games = phone.keep_deals(*variants).page, {}
    link.down = True
    for variant in variants:
        win(phone.open_kept(variant), variant)
        expect(page.locator(".cover")).to_contain_text("You won!")
        games[phone.game_id] = ["won", str(phone.seq), phone.table.get_attribute("data-moves")]
    page.goto("/")
    expect(page.locator("#finished")).to_have_text(f"Finished games waiting to be sent: {len(games)}.")
    link.down = False
    expect(page.locator("#news")).to_contain_text(f"{len(games)} games from this phone have arrived.", timeout=30_000)
    expect(page.locator("[data-streak]")).to_have_text("1")
    assert {game: stored(site, game) for game in games} == games
    wait_for(lambda: kept_count(page) == 3 * len(variants), "the used deals to be replaced")
    page.reload()
    expect(page.locator("#news")).to_have_count(0)
    site.manage("audit")


def test_the_controls_work_across_reloads_and_the_server_agrees(phone, link, site):
    line, page = line_of("klondike-1"), phone.keep_deals("klondike-1").page
    page.click("[data-offline-deal]")
    phone.ready().play(line[:12])
    link.down = True
    phone.play(line[12:20])
    page.reload()
    assert phone.ready().piles() == as_seen(position_after("klondike-1", line[:20]))
    for _ in range(20):
        page.keyboard.press("u")
    page.reload()
    assert phone.ready().piles() == as_seen(position_after("klondike-1", []))
    for _ in range(15):
        page.keyboard.press("r")
    assert phone.piles() == as_seen(position_after("klondike-1", line[:15]))

    phone.control("hint").click()
    expect(page.locator(".notice")).to_contain_text("needs a connection")
    phone.control("pause").click()
    expect(phone.table).to_have_attribute("data-paused", "")
    paused_at = page.inner_text("[role=timer]")
    page.reload()
    assert phone.ready().page.inner_text("[role=timer]") == paused_at
    phone.control("resume").click()
    expect(page.locator("[role=timer]")).not_to_have_text(paused_at)

    assert phone.confirm("restart").piles() == as_seen(position_after("klondike-1", []))
    expect(phone.control("redo")).to_have_attribute("aria-disabled", "true")
    phone.play(line[:3])
    phone.confirm("give-up")
    page.get_by_role("button", name="Review").click()
    expect(page.locator(".notice")).to_contain_text("Review needs a connection")
    game, shown = phone.game_id, page.inner_text("[role=timer]")
    site.let_pass(3600)
    page.get_by_role("link", name="Next: Klondike").click()
    assert phone.ready().game_id != game
    link.down = False
    page.goto("/me/games/")
    expect(page.locator(".finished")).to_contain_text("Offline deal")
    assert stored(site, game) == ["given-up", "60", "38"]
    ms = int(site.run(f"print(Game.objects.get(pk='{game}').banked_ms)"))
    assert abs(ms / 1000 - (60 * int(shown.split(":")[0]) + int(shown.split(":")[1]))) < 3


def test_a_paused_clock_counts_neither_the_time_that_a_page_takes_to_start_nor_any_after(phone, link):
    page = phone.keep_deals("freecell").page
    link.down = True
    phone.open_kept("freecell").control("pause").click()
    expect(phone.table).to_have_attribute("data-paused", "")
    paused_at = page.inner_text("[role=timer]")
    page.add_init_script("{ window.now = Date.now(); Date.now = () => (window.now += 1000); }")
    page.reload()
    assert phone.ready().page.inner_text("[role=timer]") == paused_at
    page.wait_for_function("(then) => window.now > then + 3000", arg=page.evaluate("window.now"))
    assert page.inner_text("[role=timer]") == paused_at


def test_with_a_connection_it_has_hints_and_the_servers_result(phone):
    page = phone.keep_deals("klondike-1").page
    page.click("[data-offline-deal]")
    phone.ready().hint()
    expect(phone.table).to_have_attribute("data-verdict", "winnable")
    win(phone, "klondike-1").settled()
    expect(page.locator(".cover")).to_contain_text("Replay")
    expect(page.locator(".cover .primary")).to_contain_text("Next: Klondike")


def test_safe_cards_and_the_finish_go_by_themselves_in_a_theme_chosen_later(phone, link, site):
    page = phone.keep_deals("freecell").page
    page.goto("/accounts/preferences/")
    for choice in ["Dark", "Finish by itself"]:
        page.get_by_text(choice).tap()
    page.wait_for_function("() => !document.cookie.includes('unsent_preferences')")
    await_worker(phone, "en dark")
    link.down = True
    make(phone.open_kept("freecell"), before_finish("freecell")).expect_won()
    expect(page.locator("html")).to_have_css("color-scheme", "dark")
    link.down = False
    wait_for(lambda: stored(site, phone.game_id)[0] == "won", "the win")


def test_a_dead_end_says_so_and_keeps_its_score(phone, link):
    page = phone.keep_deals("aces-up").page
    link.down = True
    make(phone.open_kept("aces-up"), [STOCK] * 12)
    card = page.locator(".columns [data-pile] > button:last-child")
    while not page.locator("[data-stuck]").count():
        before = phone.piles()
        for at in range(card.count()):
            card.nth(at).dispatch_event("click")
        assert phone.piles() != before
    left = page.inner_text(".tally b")
    page.get_by_role("button", name="End here").click()
    page.click('[data-confirm="give-up"]')
    expect(page.locator(".cover .score")).to_have_text(f"{left} cards")
    link.down = False
    expect(page.locator(".cover")).to_contain_text("Same cards")
    expect(page.locator(".cover .score")).to_have_text(f"{left} cards")


def test_a_dropped_answer_loses_and_repeats_nothing(phone, link, site):
    page = phone.keep_deals("tripeaks").page
    link.down = True
    game = win(phone.open_kept("tripeaks"), "tripeaks").game_id
    page.goto("about:blank")
    link.down = False
    page.context.route("**/act/", lambda route: route.abort())
    dropped = []
    page.context.route("**/act/", lambda route: dropped.append((route.fetch(), route.abort())), times=1)
    page.goto("/leaderboard/")
    wait_for(lambda: phone.frames(1) and dropped, "the answer")  # a route is handled only during a call to the page
    assert stored(site, game)[0] == "won"
    page.goto("about:blank")  # or this page could try again, and show the news itself
    page.context.unroute_all(behavior="ignoreErrors")
    page.goto("/me/")
    expect(page.locator("#news")).to_contain_text("1 game from this phone has arrived.", timeout=30_000)
    assert stored(site, game)[1] == str(len(line_of("tripeaks")))


def test_two_tabs_take_turns_with_one_deal(phone, link, site):
    line = line_of("spider-1")
    phone.keep_deals("spider-1")
    link.down = True
    phone.open_kept("spider-1").play(line[:3])
    other = Table(phone.page.context.new_page(), touch=True)
    other.page.goto(phone.page.url)
    other.ready().play(line[3:6])
    with phone.page.expect_navigation():
        phone.tap("s")
    assert phone.ready().piles() == as_seen(position_after("spider-1", line[:6]))
    phone.play(line[6:8])
    link.down = False
    other.page.goto("/")
    wait_for(lambda: stored(site, phone.game_id)[1] == "8", "the moves of both")


@pytest.mark.parametrize("hidden", [False, True])
def test_another_tab_sends_for_a_hidden_table_and_leaves_one_in_sight_alone(visit, site, hidden):
    phone = visit(PHONE, reduced_motion="reduce", service_workers="block")  # as Playwright advises with routes
    page, line = phone.open_today("freecell").page, line_of("freecell")
    page.route("**/table/**", lambda route: route.abort())
    for move in line[:3]:
        phone.make(move)
    page.evaluate("window.same = true")
    if hidden:
        page.evaluate(HIDE, True)
    other = page.context.new_page()
    other.add_init_script(NOTE_DONE)
    other.goto("/leaderboard/")
    other.wait_for_function("() => window.done")
    assert stored(site, phone.game_id)[1] == ("3" if hidden else "0")
    page.unroute_all()
    if hidden:
        with page.expect_navigation():
            page.evaluate(HIDE, False)
    phone.ready().play(line[3:5])
    assert (phone.seq, page.evaluate("!window.same")) == (5, hidden)


def test_a_renewal_that_fails_leaves_a_begun_deal_as_it_stood(phone, link):
    line, page = line_of("tripeaks"), phone.keep_deals("tripeaks").page
    page.click("[data-offline-deal]")
    address = phone.ready().page.url
    phone.play(line[:6])
    page.add_init_script("Cache.prototype.put = () => Promise.reject(new DOMException('', 'QuotaExceededError'))")
    page.add_init_script(NOTE_DONE)
    page.goto("/language/ne/")
    page.wait_for_function("() => window.done")
    link.down = True
    page.goto(address)
    assert phone.ready().piles() == as_seen(position_after("tripeaks", line[:6]))


def test_a_game_that_was_ended_elsewhere_is_no_longer_offered(phone, site):
    page = phone.open_today("pyramid").page
    wait_for(lambda: kept_count(page) == 1, "the copy")
    site.run(f"from games.play.locked_game import *\nwith lock_game('{phone.game_id}') as it: it.give_up()")
    page.add_init_script("{ const now = Date.now; Date.now = () => now() + 2 * 3600 * 1000; }")
    page.goto("/me/")
    wait_for(lambda: kept_count(page) == 0, "the copy to go")


def test_a_game_that_is_left_as_it_ends_leaves_no_page_behind(phone):
    page = phone.keep_deals("tripeaks").open_today("pyramid").page
    wait_for(lambda: kept_count(page) == 4, "the copy")
    page.evaluate("void (Cache.prototype.delete = () => new Promise(() => {}))")
    phone.confirm("give-up")
    page.add_init_script(NOTE_DONE)
    page.goto("/me/")
    page.wait_for_function("() => window.done")
    assert kept_count(page) == 3


def test_signing_out_with_no_connection_says_that_it_failed_and_removes_nothing(phone, link):
    page = phone.sign_up("Nima").keep_deals("tripeaks").page
    page.goto("/accounts/")
    link.down = True
    page.get_by_role("button", name="Sign out").click()
    expect(page.get_by_text("You are still signed in")).to_be_visible()
    expect(page.locator("[data-offline-deal]")).to_contain_text("Deals left:\u00a03")
    link.down = False
    page.get_by_role("button", name="Sign out").click()
    page.wait_for_url("/")
    assert kept_count(page) == 0


def test_a_full_store_loses_nothing_or_says_so(phone, link, site):
    line, page = line_of("pyramid"), phone.keep_deals("pyramid").page
    link.down = True
    page.evaluate("for (let n = 1 << 22; n; n >>= 1) try { localStorage['junk' + n] = 'x'.repeat(n) } catch {}")
    phone.open_kept("pyramid").play(line[:5])
    page.reload()
    assert phone.ready().piles() == as_seen(position_after("pyramid", line[:5]))
    page.evaluate("void (IDBObjectStore.prototype.put = () => { throw new DOMException('', 'QuotaExceededError') })")
    phone.play(line[5:7])
    expect(page.locator("#offline")).to_contain_text("no room for your moves")
    link.down = False
    wait_for(lambda: stored(site, phone.game_id)[1] == "7", "the moves")


def test_a_guest_who_signs_up_keeps_deals_and_wins_and_the_next_player_gets_neither(phone, link, site):
    page = phone.keep_deals("tripeaks").page
    link.down = True
    won = win(phone.open_kept("tripeaks"), "tripeaks").game_id
    page.goto("about:blank")
    link.down = False
    page.context.route("**/act/", lambda route: route.abort())
    phone.sign_up("Pemba")
    page.context.unroute_all()
    page.goto("/me/games/")
    expect(page.locator(".finished")).to_contain_text("Won")
    assert site.run(f"print(Game.objects.get(pk='{won}').player.username)") == "Pemba"

    link.down = True
    phone.open_kept("tripeaks").play([STOCK] * 2)
    begun = phone.game_id
    page.goto("about:blank")
    link.down = False
    page.context.route("**/act/", lambda route: route.abort())
    page.goto("/accounts/")
    page.wait_for_function("() => performance.getEntries().some(({ name }) => name.endsWith('/act/'))")
    page.get_by_role("button", name="Sign out").click()
    expect(page.get_by_role("alert")).to_contain_text("could not be sent")
    page.get_by_role("button", name="Sign out").click()
    page.wait_for_url("/")
    page.context.unroute_all()
    phone.sign_up("Dolma")
    link.down = True
    for address in ["/", f"/table/{begun}/"]:
        page.goto(address)
        expect(page.locator("#none-kept")).to_be_visible()
        expect(page.locator("#begun a, [data-offline-deal], #table")).to_have_count(0)
    link.down = False
    assert stored(site, begun)[1] == "0"

    page.goto("/accounts/logout/")
    page.get_by_role("button", name="Sign out").click()
    page.wait_for_url("/")
    phone.sign_in("Pemba")
    expect(page.locator("#news")).to_contain_text("Playing · 2 moves")
    wait_for(lambda: kept_count(page) == 3, "the deals to come back")


def test_after_a_session_has_expired_the_win_waits_for_its_player(phone, link, site):
    page = phone.sign_up("Tashi").keep_deals("tripeaks").page
    link.down = True
    game = win(phone.open_kept("tripeaks"), "tripeaks").game_id
    page.goto("about:blank")
    site.run("Session.objects.all().delete()")
    link.down = False
    page.goto("/")
    expect(page.locator("#news")).to_contain_text("sign in")
    assert kept_count(page) == 0
    phone.sign_in("Tashi")
    expect(page.locator("#news")).to_contain_text("Won")
    assert stored(site, game)[0] == "won"


FORGED = '{"seq": 0, "sent": 0, "items": [{"action": "s"}, {"action": "y1-w"}, {"action": "s"}]}'


@pytest.mark.parametrize("queue", [FORGED, '{"items": 7'], ids=["forged", "damaged"])
def test_a_forged_or_damaged_queue_is_refused_and_the_others_arrive(phone, link, site, queue):
    page = phone.keep_deals("tripeaks").page
    link.down = True
    good = win(phone.open_kept("tripeaks"), "tripeaks").game_id
    page.goto("/")
    bad = page.get_attribute("[data-offline-deal]", "href")
    page.evaluate(f"([key, value]) => ({STORED})(key, value)", [bad, queue])
    link.down = False
    expect(page.locator("#news")).to_contain_text("were refused")
    assert stored(site, good)[0] == "won"
    wait_for(lambda: kept_count(page) == 3 + ("y1" in queue), "the deals to be made up")
    assert stored(site, bad.split("/")[2])[:2] == ["playing", "2" if "y1" in queue else "0"]


def test_a_browser_that_saves_data_gets_no_deals_unasked(phone, site):
    page = phone.keep_deals("tripeaks").page
    page.context.add_init_script("Object.defineProperty(navigator, 'connection', { value: { saveData: true } })")
    page.click("[data-offline-deal]")
    phone.ready().confirm("give-up")
    page.add_init_script(NOTE_DONE)
    page.goto("/me/offline/")
    page.wait_for_function("() => window.done")
    assert kept_count(page) == 2
    phone.control("keep-deals").click()
    expect(page.locator("[data-deals-kept]")).to_have_text("3")
    page.get_by_role("button", name="Remove the deals").click()
    wait_for(lambda: kept_count(page) == 0, "the deals to go")


def test_a_new_release_or_language_leaves_waiting_games_playable_and_renews_the_rest(phone, link):
    line, page = line_of("tripeaks"), phone.keep_deals("tripeaks").page
    link.down = True
    address = phone.open_kept("tripeaks").page.url
    phone.play(line[:4])
    page.goto("about:blank")
    link.down = False
    page.context.route("**/act/", lambda route: route.abort())
    page.goto("/language/ne/")
    await_worker(phone, "ne auto")
    link.down = True
    page.goto(address)
    assert phone.ready().piles() == as_seen(position_after("tripeaks", line[:4]))
    page.context.unroute_all()
    link.down = False
    page.goto("/me/offline/")
    expect(page.locator("[data-deals-kept]")).to_have_attribute("data-deals-kept", "3", timeout=15_000)
    link.down = True
    expect(phone.open_kept("tripeaks").page.locator("html")).to_have_attribute("lang", "ne")


def test_another_game_reopens_as_far_as_its_seen_cards_go(phone, link, site):
    page = phone.open_today("klondike-1").page
    phone.play([STOCK] * 25)  # once round
    wait_for(lambda: kept_count(page) == 1, "the copy")
    assert "data-face" not in page.evaluate("async () => (await caches.match(location.pathname)).text()")
    link.down = True
    phone.tap("s")
    page.goto("/")
    page.click("#begun a")
    phone.ready().tap("s")
    assert phone.piles() == as_seen(position_after("klondike-1", [STOCK] * 27))
    expect(page.locator("#offline")).to_contain_text("Offline")
    phone.make(next(move for move in line_of("klondike-1") if move.source[0] == "t" and move.source != "t1"))
    expect(page.locator("#offline")).to_have_text("The next card needs a connection.")
    game = phone.game_id
    page.goto("/")
    link.down = False
    expect(page.locator("#news")).to_contain_text("28 moves")
    assert stored(site, game)[1] == "28"


def test_the_offer_comes_once_after_a_win_with_the_way_to_install(visit):
    table = visit(PHONE, reduced_motion="reduce")
    for offers in [1, 0]:
        table.open_deck("tripeaks").skip_ahead(line_of("tripeaks")[:-1]).play(line_of("tripeaks")[-1:])
        table.expect_won()
        expect(table.page.get_by_role("link", name="Keep deals")).to_have_count(offers)
        expect(table.page.get_by_role("button", name="Install")).to_have_count(0)
    table.page.goto("/me/offline/")
    offer = "Object.assign(new Event('beforeinstallprompt'), { prompt: () => (window.asked = true) })"
    table.page.evaluate(f"dispatchEvent({offer})")
    table.page.get_by_role("button", name="Install").tap()
    assert table.page.evaluate("asked")


def test_the_pages_are_accessible_and_a_large_screen_needs_no_courts(visit, link):
    table = visit(DESKTOP, base_url=link.url, reduced_motion="reduce", bypass_csp=True).keep_deals(*VARIANTS)
    found = violations_in_both_themes(table.page)
    link.down = True
    table.page.goto("/")
    table.page.wait_for_selector("[data-offline-deal]")
    found += violations_in_both_themes(table.page)
    win(table.open_kept("aces-up"), "aces-up")
    assert found + violations_in_both_themes(table.page) == []
    table.open_kept("freecell")
    assert table.page.evaluate("getComputedStyle(document.querySelector('.board .rK'), '::before').content") == "none"


def test_two_days_with_the_server_stopped_and_the_browser_killed_keep_the_streak(browser, tmp_path):
    profile = tmp_path / "profile"

    def open_browser(days_ahead):
        options = {"executable_path": need("Chromium", *PROGRAMS), "locale": "ne", "reduced_motion": "reduce"}
        context = browser.browser_type.launch_persistent_context(profile, base_url=site.url, **options, **PHONE)
        context.add_init_script(f"{{ const now = Date.now; Date.now = () => now() + {days_ahead * DAY * 1000}; }}")
        return Table(context.new_page(), touch=True)

    def processes():
        return subprocess.run(["pgrep", "-f", f"user-data-dir={profile}"], capture_output=True).stdout.split()

    def kill_browser():
        for pid in processes():
            with contextlib.suppress(ProcessLookupError):
                os.kill(int(pid), signal.SIGKILL)
        wait_for(lambda: not processes(), "its end")

    with SiteWithClock(tmp_path).store_known_deals() as site:
        site.shelve_known_deals()
        table = open_browser(0).sign_up("Sita").open_today("tripeaks")
        site.let_pass(60)
        table.skip_ahead(line_of("tripeaks")).expect_won()
        table.keep_deals("klondike-1", "spider-1").page.context.close()
        site.kill()
        for days_ahead, variant in [(1, "klondike-1"), (2, "spider-1")]:
            table = win(open_browser(days_ahead).open_kept(variant), variant)
            expect(table.page.locator("#cover-title")).to_have_text("तपाईंले जित्नुभयो!")
            about = f"/table/{table.game_id}/about"
            wait_for(lambda page=table.page, key=about: '"won"' in page.evaluate(INDEXED_DB)[key], "the win on disk")
            kill_browser()
        site.let_pass(3 * DAY)
        site.start()
        page = open_browser(3).page
        page.goto("/")
        expect(page.locator("[data-streak]")).to_have_attribute("data-streak", "3", timeout=15_000)
        page.goto("/me/games/")
        expect(page.locator(".finished li")).to_have_count(3)
        page.context.close()
        site.manage("audit")

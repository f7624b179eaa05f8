from playwright.sync_api import expect

from tests.browser.chromium import PHONE
from tests.browser.table import line_of, violations
from tests.openid_provider import Provider
from tests.players import PASSWORD
from tests.servers import Site


def test_a_password_can_be_seen_and_is_not_kept_and_back_does_not_show_the_code(visit):
    page = visit(PHONE).page
    page.goto("/accounts/signup/")
    page.fill("[name=username]", "peeker")
    page.fill("[name=password1]", PASSWORD)
    page.get_by_label("Show the password").check()
    expect(page.locator("[name=password1]")).to_have_attribute("type", "text")
    page.evaluate("addEventListener('submit', () => localStorage.sent = JSON.stringify(sessionStorage))")
    page.click("main button[type=submit]")
    expect(page.locator("[data-recovery-code]")).to_be_in_viewport(ratio=1)
    assert "peeker" in page.evaluate("localStorage.sent") and PASSWORD not in page.evaluate("localStorage.sent")
    assert violations(page) == []
    code = page.locator("[data-recovery-code]").text_content()
    page.goto("/me/")
    expect(page.locator("[data-recovery-code]")).to_have_text(code)
    page.get_by_role("button", name="I have saved it").tap()
    expect(page.locator("[data-recovery-code]")).to_have_count(0)
    while "/me/" in page.url:
        page.go_back()
    expect(page.locator("#lead")).to_be_visible()
    expect(page.locator("[data-recovery-code]")).to_have_count(0)


def test_a_guest_continues_with_google_and_comes_back_to_their_game(visit, tmp_path):
    with Provider() as google, Site(tmp_path, **google.environment).store_known_deals() as site:
        google.person = {"sub": "7", "email": "sita@example.com", "email_verified": True}
        table = visit(PHONE, base_url=site.url).open_today("freecell")
        table.play(line_of("freecell")[:2])
        table.settled()
        page, game = table.page, table.page.url
        page.goto(f"/accounts/login/?next={game.removeprefix(site.url)}")
        page.get_by_role("button", name="Continue with Google").tap()
        page.get_by_role("link", name="Allow").click()
        page.fill("[name=username]", "सीता")
        page.click("main button[type=submit]")
        page.wait_for_url(game)
        expect(table.table).to_have_attribute("data-seq", "2")
        page.goto("/")
        expect(page.locator(".masthead .me")).to_have_text("सीता")

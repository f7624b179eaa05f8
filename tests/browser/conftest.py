import pytest
from playwright.sync_api import expect

from tests.browser.chromium import DESKTOP, PHONE, chromium
from tests.browser.table import Table
from tests.network import Link
from tests.servers import SiteWithClock

# Enough for a busy machine, and less than the 15 seconds after which a sent form frees itself.
expect.set_options(timeout=10_000)


@pytest.fixture(scope="package")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="package")
def site(browser, tmp_path_factory):
    with SiteWithClock(tmp_path_factory.mktemp("site")).store_known_deals() as site:
        yield site


@pytest.fixture
def visit(browser, site):
    """Makes new visitors. Any error in a page's script, or breach of its security policy, fails the test."""
    contexts, errors = [], []

    def visit(screen=DESKTOP, **options):
        contexts.append(browser.new_context(**{"base_url": site.url} | screen | options))
        contexts[-1].set_default_timeout(15_000)
        contexts[-1].on("weberror", lambda error: errors.append(error.error))
        contexts[-1].on("console", lambda said: "Security Policy" in said.text and errors.append(said.text))
        return Table(contexts[-1].new_page(), touch=screen.get("has_touch", False))

    yield visit
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def no_hints_shown(site):
    """Other tests take hints on the same decks, and a win that followed those would be held."""
    site.run("HintTrail.objects.all().delete()")


@pytest.fixture
def link(site):
    with Link(site.port) as link:
        yield link


@pytest.fixture
def phone(visit, link):
    return visit(PHONE, base_url=link.url, reduced_motion="reduce")

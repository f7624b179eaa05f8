import pytest
from django.core.cache import cache
from hypothesis import HealthCheck, settings

SLOW_FOLDERS = ("browser", "crawl", "engines", "production")

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_configure(config):
    config.addinivalue_line("markers", "quick: runs without --all, though its folder is slow")
    config.addinivalue_line("markers", "python_specific: runs with --second-pass, though it uses no database")


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="count a skipped test as a failure")
    parser.addoption("--all", action="store_true", help="also run the slow tests")
    parser.addoption("--second-pass", action="store_true", help="only what another Python or database could change")


def pytest_collection_modifyitems(config, items):
    """Slow tests wait for --all, or to be asked for by name."""
    if not config.getoption("--all") and config.args_source != config.ArgsSource.ARGS:
        _deselect(config, items, _is_slow)
    if config.getoption("--second-pass"):
        _deselect(config, items, _is_the_same_everywhere)


def _deselect(config, items, is_unwanted):
    config.hook.pytest_deselected(items=[item for item in items if is_unwanted(item)])
    items[:] = [item for item in items if not is_unwanted(item)]


def _is_the_same_everywhere(item):
    """pytest-django allows the database only with its marker or fixtures. A `site` has one of its own."""
    uses_database = item.get_closest_marker("django_db") or {"django_db_setup", "site"} & {*item.fixturenames}
    return not (uses_database or item.get_closest_marker("python_specific"))


def _is_slow(item):
    return item.path.parent.name in SLOW_FOLDERS and not item.get_closest_marker("quick")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--no-skips"):
        report.outcome = "failed"
    return report


def pytest_terminal_summary(terminalreporter):
    for report in terminalreporter.stats.get("skipped", []):
        terminalreporter.write_line(f"{report.nodeid}: {report.longrepr[-1]}")


@pytest.fixture(autouse=True)
def _empty_cache():
    cache.clear()

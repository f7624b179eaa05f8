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


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="count a skipped test as a failure")
    parser.addoption("--all", action="store_true", help="also run the slow tests")


def pytest_collection_modifyitems(config, items):
    """Slow tests wait for --all, or to be asked for by name."""
    if config.getoption("--all") or config.args_source == config.ArgsSource.ARGS:
        return
    slow = {item for item in items if _is_slow(item)}
    config.hook.pytest_deselected(items=list(slow))
    items[:] = [item for item in items if item not in slow]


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

"""`serve` and the processes that it starts."""

import contextlib
import os
import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.servers import Site, new_database, wait_for
from tests.stack import children_of, listens


def described(pid):
    """Empty once the process has ended."""
    line = subprocess.run(["ps", "-ww", "-o", "stat=,args=", "-p", str(pid)], capture_output=True, text=True).stdout
    return "" if line.strip().startswith("Z") else line.strip()


def children(site, jobs):
    found = {pid: described(pid) for pid in children_of(site.process.pid)}
    return [pid for pid, line in found.items() if line and "tracker" not in line and line.endswith(" jobs") == jobs]


def test_children_are_started_again_and_end_with_serve(tmp_path):
    site = Site(tmp_path).store_known_deals()
    site.command += ["--workers", "2"]
    with site:
        wait_for(lambda: len(children(site, jobs=False)) == 2, "both web processes")
        for jobs, count, report in [(True, 1, "jobs process ended with status -9"), (False, 2, "exit from worker")]:
            killed = children(site, jobs)[0]
            os.kill(killed, signal.SIGKILL)
            wait_for(lambda: len(set(children(site, jobs)) - {killed}) == count, "a new process", 20)  # noqa: B023
            assert report in site.log.read_text()
        wait_for(site.is_ready, "an answer")

        everybody = children_of(site.process.pid)
        site.process.kill()
        wait_for(lambda: not any(map(described, everybody)), "the children to end", 20)
        assert not listens(site.port)

        site.process.wait()
        site.log.write_text("")
        site.start().signal(signal.SIGTERM)
        assert site.process.wait(20) == 0
        assert "again" not in site.log.read_text()


def start_together(sites, running):
    for site in sites:
        running.callback(site.kill)
    with ThreadPoolExecutor() as threads:
        return [started.exception() for started in [threads.submit(site.start) for site in sites]]


@pytest.mark.parametrize("shared", ["folder", "postgresql"])
def test_two_that_start_together_both_come_up(shared, tmp_path, tmp_path_factory, request):
    if shared == "folder":
        sites = [Site(tmp_path, DATABASE_URL="") for _ in range(2)]
    else:
        url = new_database(request.getfixturevalue("postgres").url)
        sites = [Site(tmp_path_factory.mktemp("machine"), DATABASE_URL=url) for _ in range(2)]
    with contextlib.ExitStack() as running:
        assert start_together(sites, running) == [None, None]


def test_two_that_start_together_do_not_share_a_port(tmp_path):
    first = Site(tmp_path)
    second = subprocess.Popen(first.command, env=first.env, stderr=subprocess.PIPE, text=True, start_new_session=True)
    try:
        with contextlib.suppress(AssertionError), first:  # either may be the one that is refused
            wait_for(lambda: second.poll() or first.process.poll(), "one to be refused", 20)
    finally:
        with contextlib.suppress(ProcessLookupError):
            os.killpg(second.pid, signal.SIGKILL)
    assert (second.communicate()[1] + first.log.read_text()).count("Cannot listen") == 1

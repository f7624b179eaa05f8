"""The threads that run Django under `serve`."""

import asyncio
import threading

from solitaire_site import bridge


def test_slow_jobs_leave_the_other_threads_free():
    async def run():
        threads, all_in = bridge.Threads(4), threading.Barrier(4)
        return await asyncio.gather(*(threads.run(lambda: all_in.wait(10)) for _ in range(4)))

    assert sorted(asyncio.run(run())) == [0, 1, 2, 3]


def test_quick_jobs_run_two_at_a_time(monkeypatch):
    monkeypatch.setattr(bridge, "SLOW_SECONDS", 60)
    running, counts, pair = set(), [], threading.Barrier(2)

    def job():
        running.add(threading.get_ident())
        pair.wait(10)
        counts.append(len(running))
        running.remove(threading.get_ident())

    async def run():
        threads = bridge.Threads(4)
        await asyncio.gather(*(threads.run(job) for _ in range(40)))

    asyncio.run(run())
    assert (len(counts), max(counts)) == (40, 2)

import asyncio
import gc
import weakref
from threading import Event

import pytest
from django.db import connection

from games.workers import garbage, threads
from games.workers.threads import in_worker
from tests.server import PATIENCE


async def test_a_slow_job_does_not_stall_the_next():
    begun, overtaken = Event(), Event()

    def slow():
        begun.set()
        return overtaken.wait(PATIENCE)

    first = asyncio.create_task(in_worker(slow))
    await asyncio.to_thread(begun.wait)
    await in_worker(overtaken.set)
    assert await first


@pytest.mark.skipif(connection.vendor != "sqlite", reason="only there is nothing gained by running together")
async def test_otherwise_jobs_take_turns(monkeypatch):
    monkeypatch.setattr(threads, "TIME_SLICE", PATIENCE)
    steps = []

    def job():
        steps.append("in")
        Event().wait(0.01)
        steps.append("out")

    await asyncio.gather(*(in_worker(job) for _ in range(4)))
    assert steps == ["in", "out"] * 4


class Cycle:
    def __init__(self):
        self.itself = self


async def test_new_garbage_goes_after_a_job_and_old_garbage_once_memory_has_grown(monkeypatch):
    async def look():
        for _ in range(3):
            await asyncio.sleep(0)

    monkeypatch.setattr(garbage, "_LOOK_EVERY", 0)
    usual, old = gc.get_threshold(), Cycle()
    young = await in_worker(lambda: weakref.ref(Cycle()))
    await look()
    assert young() is None
    collecting = asyncio.create_task(garbage.collect_as_memory_grows())
    await look()
    old = weakref.ref(old)
    await look()
    survived = bool(old())
    monkeypatch.setattr(garbage, "_GROWTH_IF_QUIET", 0.5)
    await look()
    collecting.cancel()
    gc.set_threshold(*usual)
    assert (survived, old()) == (True, None)

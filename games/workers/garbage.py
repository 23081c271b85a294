"""Decides when a server searches for cyclic garbage, which stops every thread while it lasts.

Each order replaces thousands of small objects that have no cycles. Python would search them long after they have left
the processor's cache, in pauses that grow with the number of battles. Here new objects are searched after each job,
their survivors every second, and the rest only when memory has grown.
"""

import asyncio
import gc
import sys

_LOOK_EVERY = 1.0  # seconds
# The growth since the last full search that calls for another: at a quiet moment, and even while players wait.
_GROWTH_IF_QUIET, _GROWTH_IF_BUSY = 1.25, 4.0
_NEVER = 2**31 - 1


def after_job() -> None:
    """Searches the objects that a job has left, once its caller has sent the result."""
    asyncio.get_running_loop().call_soon(gc.collect, 0)


async def collect_as_memory_grows() -> None:
    gc.set_threshold(gc.get_threshold()[0], _NEVER, _NEVER)
    blocks = sys.getallocatedblocks()
    while True:
        await asyncio.sleep(_LOOK_EVERY)
        is_busy = gc.get_count()[1] > 0  # which counts the searches of new objects since the last look
        if sys.getallocatedblocks() > blocks * (_GROWTH_IF_BUSY if is_busy else _GROWTH_IF_QUIET):
            gc.collect()
            blocks = sys.getallocatedblocks()
        else:
            gc.collect(1)

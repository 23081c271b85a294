"""Decides when a server searches for cyclic garbage, which stops every thread while it lasts.

Each order replaces thousands of small objects that have no cycles. Python would search them long after
they have left the processor's cache, and then again, in pauses that grow with the number of battles. So `in_worker`
searches new objects after each job, and older ones are searched only when memory has grown.
"""

import asyncio
import gc
import sys

from games.workers.tasks import keeps_running

_GROWTH = 1.5  # since the last full search
_LOOK_EVERY = 5.0  # seconds
_NEVER = 2**31 - 1


@keeps_running
async def collect_as_memory_grows() -> None:
    gc.set_threshold(gc.get_threshold()[0], _NEVER, _NEVER)
    blocks = sys.getallocatedblocks()
    while True:
        await asyncio.sleep(_LOOK_EVERY)
        if sys.getallocatedblocks() > _GROWTH * blocks:
            gc.collect()
            blocks = sys.getallocatedblocks()

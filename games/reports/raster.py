"""Turns SVG into PNG in another process: the renderer holds the interpreter's lock, and would stop every battle."""

import marshal
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from threading import Lock

from rules.utils.caching import MB, Cache, size_of

_SCRIPT = Path(__file__).with_name("raster_script.py")
_TIMEOUT = 60  # seconds for each drawing
_one_at_a_time = Lock()
_drawn: Cache[bytes] = Cache(16 * MB)


def png(svg: str) -> bytes:
    return pngs([svg])[0]


def pngs(svgs: Sequence[str]) -> list[bytes]:
    """Returns each drawing as a PNG. One process draws all those that are new."""
    found = {svg: image for svg in svgs if (image := _drawn.get(svg))}
    if missing := [svg for svg in svgs if svg not in found]:
        for svg, image in zip(missing, _draw(missing), strict=True):
            found[svg] = image
            _drawn.put(svg, image, size_of(svg, image))
    return [found[svg] for svg in svgs]


def _draw(svgs: list[str]) -> list[bytes]:
    command, sent = [sys.executable, "-P", str(_SCRIPT)], marshal.dumps([svg.encode() for svg in svgs])
    with _one_at_a_time:
        done = subprocess.run(
            command, input=sent, stdout=subprocess.PIPE, check=True, timeout=_TIMEOUT * len(svgs)
        )
    images: list[bytes] = marshal.loads(done.stdout)
    return images

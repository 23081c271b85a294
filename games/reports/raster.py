"""SVG as PNG, in a process of its own: the renderer holds the interpreter's lock, and would stop every battle."""

import subprocess
import sys
from functools import lru_cache
from threading import Lock

_WIDTH = 1080  # pixels
_PATIENCE = 60  # seconds
_one_at_a_time = Lock()


@lru_cache(maxsize=64)
def png(svg: str) -> bytes:
    command = [sys.executable, "-P", __file__]
    with _one_at_a_time:
        done = subprocess.run(
            command, input=svg.encode(), stdout=subprocess.PIPE, check=True, timeout=_PATIENCE
        )
    return done.stdout


if __name__ == "__main__":
    from font_source_sans_pro import SourceSansProSemibold
    from resvg_py import svg_to_bytes

    drawing = sys.stdin.buffer.read().decode()
    sys.stdout.buffer.write(
        svg_to_bytes(drawing, width=_WIDTH, font_files=[SourceSansProSemibold], skip_system_fonts=True)
    )

"""The program that `raster.pngs` runs. It reads a marshalled list of SVG files, and writes one of PNG files."""

import marshal
import sys

from font_source_sans_pro import SourceSansProSemibold
from resvg_py import svg_to_bytes

_WIDTH = 1080  # pixels
_IN_OUR_FONT = {*map(chr, range(256)), "…", "\N{RIGHT SINGLE QUOTATION MARK}"}  # and more besides


def _png(svg: str) -> bytes:
    # The machine's own fonts draw what ours lacks, such as Chinese and emoji, but are slow to find.
    is_plain = _IN_OUR_FONT.issuperset(svg)
    return svg_to_bytes(svg, width=_WIDTH, font_files=[SourceSansProSemibold], skip_system_fonts=is_plain)


if __name__ == "__main__":
    drawings = marshal.loads(sys.stdin.buffer.read())
    sys.stdout.buffer.write(marshal.dumps([_png(drawing.decode()) for drawing in drawings]))

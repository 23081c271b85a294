"""Reads the chart of generated terrain (BAT-5), and works out the shape of each piece on it."""

from math import cos, pi, sin
from pathlib import Path

from msgspec import Struct

from rules.engine.events import Chart, ChartRow
from rules.geometry.points import Point, Pose
from rules.geometry.shapes import centred_box
from rules.model.terrain import Build, Feature, Terrain
from rules.utils.data_files import read_toml
from rules.utils.facts import cached_property


class _Sketch(Struct, frozen=True, forbid_unknown_fields=True):
    """A feature whose outline is given as an oval, an oblong or a list of corners."""

    kind: Terrain
    oval: tuple[float, float] | None = None
    oblong: tuple[float, float] | None = None
    at: Point = (0, 0)  # the centre of an oblong
    corners: tuple[Point, ...] = ()
    crest: Point | None = None
    build: Build = Build.HOUSE

    @property
    def outline(self) -> tuple[Point, ...]:
        if self.oval:  # a little uneven, as ground is
            across, deep = self.oval
            angles = [2 * pi * (n + 0.25 * sin(n * n)) / 10 for n in range(10)]
            return tuple((across / 2 * cos(angle), deep / 2 * sin(angle)) for angle in angles)
        return tuple(centred_box(Pose(*self.at, 0), *self.oblong).points) if self.oblong else self.corners


class Piece(Struct, frozen=True, tag=True, dict=True, forbid_unknown_fields=True):
    """A piece of terrain with a fixed shape. Its features lie round the origin, facing north."""

    name: str
    sketches: tuple[_Sketch, ...]

    @cached_property
    def features(self) -> tuple[Feature, ...]:
        return tuple(Feature(each.kind, each.outline, each.crest, each.build) for each in self.sketches)


class River(Struct, frozen=True, tag=True, forbid_unknown_fields=True):
    """A river or stream, whose shape depends on where it meets the table's edges (BAT-6)."""

    name: str
    kind: Terrain
    width: float
    crossing: Terrain | None = None


class _Row(Struct, frozen=True, forbid_unknown_fields=True):
    text: str
    pieces: dict[str, Piece | River]


_BY_SCORE = read_toml(Path(__file__).with_suffix(".toml"), dict[int, _Row])
ROWS = {ChartRow(score, score, row.text): row.pieces for score, row in _BY_SCORE.items()}
CHART = Chart("Terrain", tuple(ROWS))
PIECES = {slug: piece for pieces in ROWS.values() for slug, piece in pieces.items()}

"""Defines the ground: what each kind of feature does to movement, sight and cover."""

from enum import Enum, StrEnum, auto
from math import dist

from msgspec import Struct
from msgspec.structs import replace

from rules.geometry.points import Point
from rules.geometry.shapes import TOUCH, Shape, hull
from rules.names import Side
from rules.utils.facts import cached_property

FEATURE = "terrain-"  # begins the name of a piece of terrain in an order


class Ground(Enum):
    """How a kind of terrain hinders movement (MOV-13, MOV-14)."""

    OPEN = auto()
    DIFFICULT = auto()
    VERY_DIFFICULT = auto()
    OBSTACLE = auto()
    IMPASSABLE = auto()


class Terrain(StrEnum):
    HILL = "hill"
    STEEP_HILL = "steep-hill"
    WOOD = "wood"
    MARSH = "marsh"
    FIELD = "field"
    RUINS = "ruins"
    THICKET = "thicket"
    LAKE = "lake"
    BUILDING = "building"
    WALL = "wall"
    HEDGE = "hedge"
    CLIFF = "cliff"
    DEEP_RIVER = "deep-river"
    SHALLOW_RIVER = "shallow-river"
    STREAM = "stream"
    BRIDGE = "bridge"
    FORD = "ford"


class Build(StrEnum):
    HUT = "hut"
    HOUSE = "house"
    STONE_HOUSE = "stone-house"
    TOWER = "tower"


class Structure(Struct, frozen=True):
    toughness: int
    wounds: int
    storeys: int = 0


_WALL = Structure(8, 3)
_BUILDINGS = {
    Build.HUT: Structure(7, 2, 1),
    Build.HOUSE: Structure(8, 5, 1),
    Build.STONE_HOUSE: Structure(9, 5, 1),
    Build.TOWER: Structure(10, 10, 2),
}

SOFT_COVER, HARD_COVER = 1, 2
ROUGH = (Ground.DIFFICULT, Ground.VERY_DIFFICULT, Ground.OBSTACLE)

_EFFECTS = {
    Terrain.HILL: (Ground.OPEN, 0),
    Terrain.STEEP_HILL: (Ground.DIFFICULT, 0),
    Terrain.WOOD: (Ground.DIFFICULT, SOFT_COVER),
    Terrain.MARSH: (Ground.DIFFICULT, 0),
    Terrain.FIELD: (Ground.DIFFICULT, 0),
    Terrain.RUINS: (Ground.DIFFICULT, HARD_COVER),
    Terrain.THICKET: (Ground.VERY_DIFFICULT, SOFT_COVER),
    Terrain.LAKE: (Ground.IMPASSABLE, 0),
    Terrain.BUILDING: (Ground.IMPASSABLE, HARD_COVER),
    Terrain.WALL: (Ground.OBSTACLE, HARD_COVER),
    Terrain.HEDGE: (Ground.OBSTACLE, SOFT_COVER),
    Terrain.CLIFF: (Ground.IMPASSABLE, 0),
    Terrain.DEEP_RIVER: (Ground.IMPASSABLE, 0),
    Terrain.SHALLOW_RIVER: (Ground.VERY_DIFFICULT, 0),
    Terrain.STREAM: (Ground.DIFFICULT, 0),
    Terrain.BRIDGE: (Ground.OPEN, 0),
    Terrain.FORD: (Ground.DIFFICULT, 0),
}

# Any spot on a hill is higher than the flat, and higher still the nearer it is to the crest (SHO-4).
_SUMMIT = 1000


class Feature(Struct, frozen=True, omit_defaults=True, dict=True, forbid_unknown_fields=True):
    kind: Terrain
    outline: tuple[Point, ...]  # convex
    crest: Point | None = None
    build: Build = Build.HOUSE  # of a building
    damage: int = 0
    burning: bool = False  # BLD-5
    ablaze: Side | None = None  # by whose spell (SKS-3)

    @property
    def structure(self) -> Structure | None:
        """Returns what can be damaged of it. Hedges cannot be harmed (BLD-4)."""
        return {Terrain.BUILDING: _BUILDINGS[self.build], Terrain.WALL: _WALL}.get(self.kind)

    @property
    def wounds_left(self) -> int:
        return max(self.structure.wounds - self.damage, 0) if self.structure else 0

    @property
    def storeys(self) -> int:
        return self.structure.storeys if self.structure else 0

    @property
    def is_rectangle(self) -> bool:
        corners = self.shape.points
        return len(corners) == 4 and abs(dist(*corners[:2]) * dist(*corners[1:3]) - self.shape.area) < 0.05

    @cached_property
    def shape(self) -> Shape:
        return hull(self.outline)

    @cached_property
    def ground(self) -> Ground:
        return _EFFECTS[self.kind][0]

    @property
    def cover(self) -> int:
        return _EFFECTS[self.kind][1]

    @cached_property
    def summit(self) -> Point:
        return self.crest or self.shape.centre

    @cached_property
    def is_hill(self) -> bool:
        return self.kind in (Terrain.HILL, Terrain.STEEP_HILL)

    @property
    def name(self) -> str:
        return (self.kind if self.build is Build.HOUSE else self.build).replace("-", " ")


class Table(Struct, frozen=True, dict=True, forbid_unknown_fields=True):
    """The battlefield: its size and its terrain (BAT-1)."""

    name: str = "Open ground"
    features: tuple[Feature, ...] = ()
    width: float = 72
    depth: float = 48
    generated: bool = False  # the players roll for its terrain before they deploy (BAT-4)

    @cached_property
    def hills(self) -> tuple[Feature, ...]:
        return tuple(feature for feature in self.features if feature.is_hill)

    @cached_property
    def rough_ground(self) -> tuple[Feature, ...]:
        """Returns the slow ground and the obstacles."""
        return tuple(feature for feature in self.features if feature.ground in ROUGH)

    def height_at(self, point: Point) -> float:
        """Returns a height that is good only for comparing with another. The flat is 0."""
        height = 0.0
        for hill in self.hills:
            if hill.shape.contains(point):
                height = max(height, _SUMMIT - dist(point, hill.summit))
        return height

    def holds(self, shape: Shape, slack: float = 0.01) -> bool:
        return (
            shape.west >= -slack
            and shape.south >= -slack
            and shape.east <= self.width + slack
            and shape.north <= self.depth + slack
        )

    def is_left_by(self, shape: Shape) -> bool:
        """Returns whether something that runs to here is off the table, as it is once it touches the edge (COM-27)."""
        return not self.holds(shape, -TOUCH)

    def named_features(self) -> dict[str, Feature]:
        """Returns the features, by the names with which an order can aim at them."""
        return {f"{FEATURE}{number}": feature for number, feature in enumerate(self.features)}

    def with_feature(self, old: Feature, new: Feature | None) -> "Table":
        features = (new if feature == old else feature for feature in self.features)
        return replace(self, features=tuple(filter(None, features)))

    def turned_round(self) -> "Table":
        """Returns the same table, seen by players who have changed ends."""

        def opposite(point: Point) -> Point:
            return self.width - point[0], self.depth - point[1]

        features = tuple(
            replace(f, outline=tuple(map(opposite, f.outline)), crest=f.crest and opposite(f.crest))
            for f in self.features
        )
        return replace(self, features=features)

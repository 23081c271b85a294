"""Checks where a piece of terrain may be put, and works out what it then covers (BAT-4 to BAT-6)."""

from collections.abc import Sequence
from itertools import count

from msgspec.structs import replace

from rules.chapters.terrain.chart import PIECES, Piece, River
from rules.engine.plans import ORDERS_WITHOUT_UNIT
from rules.engine.questions import ClearGround, Laying
from rules.geometry.points import Point, Pose
from rules.geometry.shapes import Shape, box, overlaps, shared_area
from rules.model.position import Position
from rules.model.terrain import Feature, Table, Terrain
from rules.names import Side
from rules.orders import PlaceTerrain
from rules.refusal import Refusal

RIVER = (Terrain.DEEP_RIVER, Terrain.SHALLOW_RIVER, Terrain.STREAM, Terrain.BRIDGE, Terrain.FORD)

_MAY_STAND_ON_A_HILL = (Terrain.WOOD, Terrain.WALL, Terrain.BUILDING)
_REACH = 5  # a river is a chain of reaches, each as long as a crossing is wide
_MEANDER = (0, 0, 0.9, 1.1, 0.2, -0.8, -0.7)  # how far each joint lies off the straight
_WELL_INSIDE = 0.2  # inches
_SLIVER = 0.01  # square inches


def lay(table: Table, question: Laying, order: PlaceTerrain) -> tuple[str, tuple[Feature, ...]]:
    """Returns the piece's name and its features, or refuses."""
    features = features_of(table, question, order)
    check_site(table, question, order, features)
    return PIECES[order.piece].name, features


def check_site(table: Table, question: Laying, order: PlaceTerrain, features: Sequence[Feature]) -> None:
    """Refuses the features of an order, if they may not lie where it puts them."""
    piece, far_half = PIECES[order.piece], half_of(table, question.side.enemy)
    anywhere = question.anywhere or any(_is_on_island(ground, features) for ground in question.clear)
    if not anywhere and not half_of(table, question.side).contains(order.at):
        raise Refusal("BAT-4", "Place it in your own half of the table.")
    on_table = isinstance(piece, River) or all(table.holds(feature.shape) for feature in features)
    if not (features and on_table):
        raise Refusal("BAT-4", "It must lie wholly on the table.")
    straddles = any(f.kind is not Terrain.HILL and shared_area(f.shape, far_half) > _SLIVER for f in features)
    if straddles and not anywhere:
        raise Refusal("BAT-4", "Only a plain hill may reach into the other half of the table.")
    for ground in question.clear:
        if any(trespasses(feature, ground) for feature in features):
            raise Refusal(ground.rule, ground.reason)
    if isinstance(piece, River) and piece.crossing:
        if not any(feature.kind is piece.crossing and table.holds(feature.shape) for feature in features):
            raise Refusal("BAT-6", f"The {piece.crossing} must lie wholly on the table.")
        if not question.may_run_long and runs_long(table, features):
            raise Refusal("BAT-6", "Your opponent has refused a river of over half the table's length.")
    for old in table.features:
        if any(overlaps(new.shape, old.shape) and not _may_stack(new, old) for new in features):
            raise Refusal(
                "BAT-5", f"The {old.name} is in the way. Only woods, walls and buildings may stand on a hill."
            )


def is_hopeless(table: Table, question: Laying, order: PlaceTerrain) -> bool:
    """Returns True only if a river would certainly leave its half or cross other terrain, as a quick first test."""
    if isinstance(PIECES[order.piece], Piece):
        return False
    pose, barred = Pose(*order.at, order.facing), [feature.shape for feature in table.features]
    if not (question.anywhere or any(ground.island for ground in question.clear)):
        barred.insert(0, half_of(table, question.side.enemy))
    for numbers in (count(), count(-1, -1)):
        for x, y in (pose.to_table(n * _REACH, (_off_line(n) + _off_line(n + 1)) / 2) for n in numbers):
            if not (0 < x < table.width and 0 < y < table.depth):
                break
            if any(shape.contains((x, y), -_WELL_INSIDE) for shape in barred):
                return True
    return False


def trespasses(feature: Feature, ground: ClearGround) -> bool:
    if (ground.but_rivers and feature.kind in RIVER) or _is_on_island(ground, [feature]):
        return False
    return overlaps(feature.shape, ground.shape)


def _is_on_island(ground: ClearGround, features: Sequence[Feature]) -> bool:
    corners = (point for feature in features for point in feature.outline)
    return bool(ground.island) and all(map(Shape(ground.island).contains, corners))


def features_of(table: Table, question: Laying, order: PlaceTerrain) -> tuple[Feature, ...]:
    """Returns what the piece would cover, whether or not it may."""
    if all(option.value != order.piece for option in question.pieces):
        raise Refusal("BAT-5", f"Place one of: {', '.join(option.label for option in question.pieces)}.")
    piece, pose = PIECES[order.piece], Pose(*order.at, order.facing)
    if isinstance(piece, Piece):
        return tuple(_moved(feature, pose) for feature in piece.features)
    most = int((table.width + table.depth) / _REACH)
    surface = box(Pose(0, 0, 0), 0, table.width, 0, table.depth)
    margin = _REACH + piece.width
    near = (n for n in range(-most, most + 1) if surface.contains(pose.to_table(n * _REACH, 0), margin))
    reaches = (_moved(_reach(piece, number), pose) for number in near)
    return tuple(reach for reach in reaches if overlaps(reach.shape, surface))


def half_of(table: Table, side: Side) -> Shape:
    middle = Pose(table.width / 2, table.depth / 2, side.forward)
    return box(middle, -table.width / 2, table.width / 2, -table.depth / 2, 0)


def runs_long(table: Table, river: Sequence[Feature]) -> bool:
    west, east = min(reach.shape.west for reach in river), max(reach.shape.east for reach in river)
    return min(east, table.width) - max(west, 0) > table.width / 2


def _reach(river: River, number: int) -> Feature:
    """Returns one reach of a river. Reach 0 is at the origin, and holds the crossing."""
    (x0, y0), (x1, y1) = (((n - 0.5) * _REACH, _off_line(n)) for n in (number, number + 1))
    half = river.width / 2
    kind = river.crossing if river.crossing and not number else river.kind
    return Feature(kind, ((x0, y0 - half), (x1, y1 - half), (x1, y1 + half), (x0, y0 + half)))


def _off_line(joint: int) -> float:
    return _MEANDER[joint % len(_MEANDER)]


def _moved(feature: Feature, pose: Pose) -> Feature:
    def spot(point: Point) -> Point:
        x, y = pose.to_table(*point)
        return round(x, 3), round(y, 3)

    return replace(
        feature, outline=tuple(map(spot, feature.outline)), crest=feature.crest and spot(feature.crest)
    )


def _may_stack(one: Feature, other: Feature) -> bool:
    return any(
        low.is_hill and high.kind in _MAY_STAND_ON_A_HILL for low, high in ((one, other), (other, one))
    )


def _describe(position: Position, question: Laying, order: PlaceTerrain) -> str:
    return f"{lay(position.table, question, order)[0]}: place it here."


ORDERS_WITHOUT_UNIT[PlaceTerrain] = _describe

"""Places models within their unit, in any formation. Nothing here looks at the rest of the table."""

from collections.abc import Mapping, Sequence
from math import fsum

from msgspec.structs import replace

from rules.geometry.points import Point, Pose, middle
from rules.geometry.shapes import Shape, hull, within
from rules.model.formations import FORMATIONS
from rules.model.models import Model
from rules.model.units import Unit
from rules.names import ModelId

Stand = tuple[Model, ...]

SKIRMISH_SPREAD = 2  # SKI-1: the most that may part a model from its nearest comrade
# Inches between stands in open order. A long stand needs more to turn on the spot.
_ROOM_TO_TURN, _ROOM_TO_TURN_LONG, _BETWEEN_ROWS = 0.9, 1.3, 0.4


def stand_size(stand: Stand) -> tuple[float, float]:
    return max(model.part.base[0] for model in stand), fsum(model.part.base[1] for model in stand)


def stand_pose(unit: Unit, stand: Stand) -> Pose:
    """Returns the middle of a stand, on the table."""
    centre = middle([unit.pose.to_table(model.x, model.y) for model in stand])
    return Pose(*centre, unit.pose_of(stand[0]).facing)


def stand_outline(unit: Unit, stand: Stand) -> Shape:
    if len(stand) == 1:
        return unit.bases[stand[0].id]
    return hull(point for model in stand for point in unit.bases[model.id].points)


def poses_on(stand: Stand, pose: Pose) -> dict[ModelId, Pose]:
    """Returns each model's place, one behind another, on a stand whose middle is here."""
    poses, ahead = {}, stand_size(stand)[1] / 2
    for model in stand:
        poses[model.id] = pose.shifted(0, ahead - model.part.base[1] / 2)
        ahead -= model.part.base[1]
    return poses


def _in_berth(model: Model, body: Model) -> Model:
    assert model.part.berth
    left, right, front, rear = model.part.berth
    x, y = body.x + ((left + right) / 2 - 0.5) * body.width, body.y - ((front + rear) / 2 - 0.5) * body.depth
    return placed_at(model, x, y, 0, (right - left) * body.width, (rear - front) * body.depth)


def about_centre(unit: Unit, centre: Point, facing: float) -> Unit:
    """Returns the same shape, with its middle here and facing this way."""
    x, y = unit.pose.to_local(unit.centre)
    return unit.at(Pose(*Pose(*centre, facing).to_table(-x, -y), facing % 360))


def faced(unit: Unit, facing: float) -> Unit:
    """Returns the unit pivoted on its centre, as for flight and pursuit.

    Skirmishers all face the way they go (SKI-4).
    """
    formation = unit.formation if unit.skirmishing else FORMATIONS["ranked"]
    return about_centre(formation.arrange(unit) if unit.loose else unit, unit.centre, facing)


def in_open_order(unit: Unit, stands: Sequence[Stand], front: Pose) -> Unit:
    """Returns the unit spread out behind a front, its stands filling each row from the left.

    Rows are staggered, so that the second can see.
    """
    sizes = [stand_size(stand) for stand in stands]
    width, depth = max(w for w, _ in sizes), max(d for _, d in sizes)
    room = _ROOM_TO_TURN if depth < 1.5 * width else _ROOM_TO_TURN_LONG
    files = min(unit.files, len(stands))
    poses: dict[ModelId, Pose] = {}
    for n, stand in enumerate(stands):
        row, file = divmod(n, files)
        abreast = min(files, len(stands) - row * files)
        stagger = 0.5 if row % 2 and files > 1 and (files - abreast) % 2 == 0 else 0
        across = (file - (abreast - 1) / 2 + stagger) * (width + room)
        poses |= poses_on(stand, front.shifted(across, -depth / 2 - row * (depth + _BETWEEN_ROWS)))
    return standing_at(unit, poses, front)


def standing_at(unit: Unit, poses: Mapping[ModelId, Pose], frame: Pose | None = None) -> Unit:
    """Returns the unit with some of its models at new places on the table, each on its own base.

    Unless a frame is given, a machine's pose stays with the gun, and any other moves to the models' front.
    """
    poses = {model.id: poses.get(model.id) or unit.pose_of(model) for model in unit.standing}
    frame = frame or (unit.pose if unit.machine else _front_of(unit, poses))
    placed = {}
    for model in unit.standing:
        x, y = frame.to_local(poses[model.id].at)
        facing = round(poses[model.id].facing - frame.facing, 4) % 360
        placed[model.id] = placed_at(replace(model, post=None), x, y, facing, *model.part.base)
    framed = [model for model in placed.values() if model.is_machine] or placed.values()
    left, right = min(m.x - m.width / 2 for m in framed), max(m.x + m.width / 2 for m in framed)
    tray = round(left, 4), round(right, 4), round(-min(m.y - m.depth / 2 for m in framed), 4)
    return replace(unit, pose=frame, models=with_places(unit, placed), tray=tray)


def with_places(unit: Unit, placed: dict[ModelId, Model]) -> tuple[Model, ...]:
    """Returns the unit's models with these in their new places, and with any who ride on a body in their berths."""
    berthed = {model.id: _in_berth(model, placed[unit.body.id]) for model in unit.aboard} if unit.body else {}
    return tuple(berthed.get(model.id) or placed.get(model.id, model) for model in unit.models)


def _front_of(unit: Unit, poses: Mapping[ModelId, Pose]) -> Pose:
    lead = poses[unit.standing[0].id]
    local = [(*lead.to_local(poses[model.id].at), model.part.base[1]) for model in unit.standing]
    across = (min(x for x, _, _ in local) + max(x for x, _, _ in local)) / 2
    return lead.shifted(across, max(y + depth / 2 for _, y, depth in local))


def is_linked(unit: Unit) -> bool:
    """Returns whether the models make one group, each within 2" of another (SKI-1)."""
    apart = list(unit.footprint)
    reached = [apart.pop()]
    for shape in reached:
        near = [other for other in apart if within(shape, other, SKIRMISH_SPREAD)]
        apart = [other for other in apart if other not in near]
        reached += near
    return not apart


def placed_at(model: Model, x: float, y: float, facing: float, width: float, depth: float) -> Model:
    return replace(
        model, x=round(x, 4), y=round(y, 4), facing=facing, width=round(width, 4), depth=round(depth, 4)
    )

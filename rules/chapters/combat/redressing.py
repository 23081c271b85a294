"""Lets the winner of a round widen its front or lap round the enemy (COM-34 to COM-36)."""

from math import ceil

from msgspec.structs import replace

from rules.battle import Battle, step
from rules.chapters.combat.contact import foes_in_front, restore_contact
from rules.chapters.movement.lining_up import face_of
from rules.chapters.movement.surroundings import Surroundings, has_room
from rules.engine.questions import Choice, Option
from rules.geometry.points import Pose
from rules.geometry.shapes import centred_box, overlaps
from rules.geometry.tolerances import NEGLIGIBLE, NUDGE
from rules.model.formations.ranks import Ranks, cell_size, places_filled
from rules.model.parts import Trait
from rules.model.position import Position
from rules.model.units import Unit
from rules.names import Face, UnitId

_EACH_SIDE = 2


@step("combat.redress")
def redress(battle: Battle, unit_id: UnitId) -> None:
    unit = battle.unit(unit_id)
    if not (unit.won_last_round or Trait.OVERWHELMS in unit.rules):
        return
    restore_contact(battle)
    position, unit = battle.position, battle.unit(unit_id)
    foes = [position.units[key] for key in foes_in_front(position, unit_id)]
    if not (foes and unit.formation.rectangular and places_filled(unit) > unit.files):
        return
    wider = _widened(position, unit, foes) if unit.won_last_round else None
    lapped = _lapped(position, unit, foes)
    options = [Option("stand", "Keep formation")]
    if wider:
        note = f"To {wider.files} files, with models from the rear."
        options.append(Option("widen", "Widen the front", note))
    if lapped:
        note = "Rear models go round the enemy, and no longer count as ranks."
        options.append(Option("lap-round", "Lap round", note))
    question = Choice(
        side=unit.side,
        kind="redress",
        rule="COM-34",
        prompt=f"{unit.name} may bring more to bear.",
        about="redress the ranks",
        units=(unit_id,),
        options=tuple(options),
    )
    choice = battle.choose(question)
    if wider and choice == "widen":
        battle.put(wider)
        battle.log("COM-34", f"{unit.name}: widen their front.", unit_id)
    elif lapped and choice == "lap-round":
        battle.put(lapped)
        battle.log("COM-35", f"{unit.name}: lap round the enemy.", unit_id)


def _widened(position: Position, unit: Unit, foes: list[Unit]) -> Unit | None:
    """Returns it with a wider front, as far as there are enemies to touch, or None."""
    if any(model.lapping for model in unit.models):
        return None
    width = cell_size(unit)[0]
    across = [unit.pose.to_local(point)[0] for foe in foes for point in foe.outline.points]
    spare = places_filled(unit) - unit.files
    left = min(_EACH_SIDE, spare, max(0, ceil((unit.tray[0] - min(across)) / width + NUDGE)))
    right = min(_EACH_SIDE, spare - left, max(0, ceil((max(across) - unit.tray[1]) / width + NUDGE)))
    for more_left, more_right in ((left, right), (left, 0), (0, right)):
        if more_left or more_right:
            pose = Pose(*unit.pose.to_table((more_right - more_left) * width / 2, 0), unit.pose.facing)
            models = tuple(
                replace(m, post=(m.post[0], m.post[1] + more_left)) if m.post else m for m in unit.models
            )
            wider = Ranks().arrange(
                replace(unit, pose=pose, models=models), unit.files + more_left + more_right
            )
            touching = (foe for foe in position.foes_of(unit.id) if unit.touches(foe))
            if has_room(position, wider) and all(map(wider.touches, touching)):
                return wider
    return None


def _lapped(position: Position, unit: Unit, foes: list[Unit]) -> Unit | None:
    spare = [m for m in unit.models if m.is_trooper and not (m.lapping or m.team or m.duty or m.part.rank)]
    spare = spare[max(len(spare) - (places_filled(unit) - unit.files), 0) :]
    if not spare:
        return None
    size = spare[0].width, spare[0].depth  # a handler takes up the room of one of his beasts
    around, taken = Surroundings(position, unit, 12, margin=0), list(unit.footprint)
    places: list[Pose] = []
    for foe in (foe for foe in foes if foe.formation.can_be_lapped):
        for way_round in _ways_round(unit, foe, *size):
            found = 0
            for place in way_round:
                base = centred_box(place, *size)
                if found == _EACH_SIDE or around.obstruction([base]):
                    break
                if not any(overlaps(base, shape) for shape in taken):
                    found += 1
                    taken.append(base)
                    places.append(place)
    if not places:
        return None
    out = {}
    for model, place in zip(reversed(spare), places, strict=False):
        x, y = unit.pose.to_local(place.at)
        out[model.id] = replace(model, x=x, y=y, facing=(place.facing - unit.pose.facing) % 360, lapping=True)
    return unit.with_models(out.get(model.id, model) for model in unit.models)


def _ways_round(unit: Unit, foe: Unit, width: float, depth: float) -> list[list[Pose]]:
    """Returns the places down the side and along the back, for each enemy corner that its front reaches."""
    near = round((unit.pose.facing + 180 - foe.pose.facing) / 90) % 4
    faces = list(Face)
    back = face_of(foe, faces[(near + 2) % 4])
    ways = []
    for quarter, start in ((1, -1), (3, 1)):
        side = face_of(foe, faces[(near + quarter) % 4])
        x, y = unit.pose.to_local(side.pose.to_table(start * side.half_length, 0))
        if unit.tray[0] - NEGLIGIBLE <= x <= unit.tray[1] + NEGLIGIBLE and abs(y) < NEGLIGIBLE:
            way = []
            for edge, length in ((side, 2 * side.half_length), (back, back.half_length)):
                offsets = (edge.half_length - (n + 0.5) * width for n in range(ceil(length / width - NUDGE)))
                way += [
                    Pose(*edge.pose.to_table(start * offset, depth / 2), edge.pose.facing + 180)
                    for offset in offsets
                ]
            ways.append(way)
    return ways

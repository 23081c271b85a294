"""Plans charges from on high (FLY-6, FLY-8)."""

from rules.chapters.monsters.flying import check_may_descend
from rules.chapters.movement.landing import SHORT_OF_PREY, in_a_wood, put_against
from rules.chapters.movement.surroundings import has_room
from rules.engine.claims import Claim, clause
from rules.engine.events import Drawing, Mark
from rules.engine.plans import Plan
from rules.geometry.tolerances import CLEARANCE
from rules.hooks import actions
from rules.model.position import Position, Step
from rules.model.units import Unit, Whereabouts
from rules.names import Face
from rules.refusal import Refusal


def check_diver(unit: Unit) -> None:
    check_may_descend(unit)
    if reason := actions.CHARGE.forbidden(unit):
        raise Refusal(*reason)


def may_dive(unit: Unit) -> bool:
    try:
        check_diver(unit)
    except Refusal:
        return False
    return True


def plan_dive(position: Position, unit: Unit, target: Unit, face: Face | None = None) -> Plan:
    """Plans a dive, which comes down just short of its target and makes an ordinary charge from there."""
    check_diver(unit)
    aloft = target.whereabouts is Whereabouts.ALOFT and target.models
    if target.side is unit.side or not (aloft or target.on_table):
        raise Refusal("FLY-6", "A dive must be at an enemy on the table or in the air.")
    if aloft:
        return _plan_dogfight(unit, target)
    perches = _landing_places(position, unit, target)
    if not perches:
        raise Refusal("FLY-6", f"There is no room to land against {target.name}.")
    if face and face not in perches:
        raise Refusal("FLY-6", f"It can dive only on the {' or '.join(perches)} of {target.name}.")
    poised, arrives = perches[face or next(iter(perches))], Claim("reaches", unit.id, target.id)
    return Plan(
        "FLY-6",
        f"{unit.name}: dive on {target.name}.",
        (poised,),
        (Mark(Drawing.CHARGE, (poised.centre, target.centre)),),
        sequel=Step("movement.declare_dive", (unit.id, target.id)),
        brief=f"{clause(position, arrives)}: a dive cannot fall short.",
        claims=(arrives,),
    )


def choice_of_faces(position: Position, unit: Unit, target: Unit) -> list[Face]:
    """Returns the faces that it could dive on, if there are several."""
    faces = list(_landing_places(position, unit, target)) if target.on_table else []
    return faces if len(faces) > 1 else []


def _landing_places(position: Position, unit: Unit, target: Unit) -> dict[Face, Unit]:
    """Returns each face that it may dive on, with the diver just short of it.

    That is the front; or the flanks, if there is no room in front; or any free face, if the front is engaged.
    Skirmishers have no front.
    """

    def places(*faces: Face) -> dict[Face, Unit]:
        return {face: poised for face in faces if (poised := _poised(position, unit, target, face))}

    engaged = {
        engagement.face if engagement.defender == target.id else Face.FRONT
        for engagement in position.engagements_of(target.id)
    }
    if target.loose or Face.FRONT in engaged:
        return places(*(face for face in Face if target.loose or face not in engaged))
    return places(Face.FRONT) or places(*(face for face in (Face.RIGHT, Face.LEFT) if face not in engaged))


def _poised(position: Position, unit: Unit, target: Unit, face: Face) -> Unit | None:
    """Returns the diver an inch short of a face, or nearer if that is all the room there is."""
    touching = put_against(position, unit, target, face)
    if not touching or in_a_wood(position, touching):
        return None
    short = (touching.at(touching.pose.advanced(-gap)) for gap in (SHORT_OF_PREY, CLEARANCE))
    return next((poised for poised in short if has_room(position, poised)), None)


def _plan_dogfight(unit: Unit, target: Unit) -> Plan:
    return Plan(
        "FLY-8",
        f"{unit.name}: charge {target.name}, high in the air.",
        (unit.having(charged=True, halted=("FLY-8", "it is fighting in the air")),),
        sequel=Step("monsters.start_dogfight", (unit.id, target.id)),
        brief="In the air.",
    )

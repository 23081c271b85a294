"""Takes and plans the order for a unit that a spell moves (MAG-22)."""

from math import dist

from msgspec.structs import replace

from rules.battle import Battle
from rules.chapters.characters.joining import parted
from rules.chapters.machines.chariots import without_engine
from rules.chapters.movement.charge_moves import cut_down
from rules.chapters.movement.charge_paths import defends_obstacle, face_touched, faces_threatened, met_by
from rules.chapters.movement.landing import put_against
from rules.chapters.movement.reactions import run_if_unable_to_stand
from rules.chapters.movement.straight_moves import engage
from rules.chapters.movement.surroundings import Surroundings
from rules.chapters.movement.travel import as_planned, travel
from rules.chapters.psychology.panic import panic_at_friends_run_down
from rules.engine.events import Drawing, Mark
from rules.engine.paths import MoveReason
from rules.engine.plans import Plan, plans
from rules.engine.questions import Orders
from rules.geometry.points import Pose
from rules.geometry.shapes import TOUCH, overlaps
from rules.hooks.kinds import OnWheels
from rules.model.formations.ranks import trimmed
from rules.model.models import Model
from rules.model.parts import Trait
from rules.model.position import Position
from rules.model.terrain import ROUGH
from rules.model.units import Unit, Whereabouts
from rules.names import Face
from rules.orders import Charge, Done, Move, kinds_of
from rules.refusal import Refusal
from rules.utils.grammar import inches

MAGIC_MOVE = "magic-move"


def can_be_lifted(unit: Unit, model: Model | None) -> bool:
    """Returns whether magic can lift it.

    A rider takes his monster or his chariot. A champion or a crewman goes only with his whole unit.
    """
    if model and _parts_from(unit, model):
        return True
    is_one_of_many = model and len(unit.standing) > 1
    is_falling = model and model.aboard and not unit.body  # what carried him has just been struck down
    return not (unit.abandoned or is_one_of_many or is_falling or unit.garrison)


def _parts_from(unit: Unit, model: Model) -> Model | None:
    """Returns what leaves a unit when this model is lifted: a guest, or the engine that the unit pushes."""
    if model in unit.guests:
        return model
    is_pushed = unit.body and unit.body.home != unit.id
    return unit.body if is_pushed and (model.is_body or model.aboard) else None


def can_be_moved(unit: Unit, model: Model | None) -> bool:
    """Returns whether a spell can move it. Ruling: none moves those who are held, or fleeing."""
    return can_be_lifted(unit, model) and not unit.fleeing and Trait.HELD not in unit.rules


def lifted_out(position: Position, unit: Unit, model: Model | None) -> tuple[Position, Unit]:
    """Returns the position with one model, or with the whole unit, free of its company and of any combat."""
    if model and (leaver := _parts_from(unit, model)):
        host, unit = (
            without_engine(position, unit) if leaver not in unit.joiners else parted(position, unit, leaver)
        )
        position = position.with_units(host, unit)
    moving = {other.id for other in unit.models}
    gone = {unit.id, *(other.id for other in position.units.values() if not other.models)}
    engagements = tuple(e for e in position.engagements if not any(map(e.involves, gone)))
    duels = tuple(duel for duel in position.duels if not moving.intersection(duel))
    return replace(position, engagements=engagements, duels=duels), trimmed(unit)


def magic_move(battle: Battle, unit: Unit, model: Model | None, reach: float) -> None:
    mover = leaver.home if model and (leaver := _parts_from(unit, model)) else unit.id
    battle.change_turn(mover, must_go=reach)
    question = Orders(
        side=unit.side,
        kind=MAGIC_MOVE,
        rule="MAG-22",
        prompt=f"Put {battle.unit(mover).name} down, or pick an enemy to charge.",
        about="make a magic move",
        units=(mover,),
        accepts=kinds_of(Move, Charge, Done),
        finish="Stay where he is" if model else "Stay where they are",
    )
    order, plan = battle.take_order(question)

    def arrive() -> None:
        battle.carry_out(plan)
        if isinstance(order, Charge):
            _fall_upon(battle, battle.unit(mover), battle.unit(order.target))

    if not isinstance(order, Done):
        battle.position, _ = _taken_up(battle.position, battle.unit(mover))
        travel(battle, as_planned(battle, plan)._replace(arrive=arrive), MoveReason.MAGIC)
    battle.change_turn(mover, must_go=0)


def _fall_upon(battle: Battle, unit: Unit, target: Unit) -> None:
    """Engages the enemy that a magic move has ended against. One that is fleeing has no time to run."""
    if target.fleeing:
        cut_down(battle, unit, target, "MAG-22")
        battle.then(panic_at_friends_run_down)
        return
    across_obstacle = defends_obstacle(battle.position, target, unit, face := face_touched(unit, target))
    engage(battle, unit.id, target.id, face, across_obstacle=across_obstacle)
    run_if_unable_to_stand(battle, target.id)


def _taken_up(position: Position, unit: Unit) -> tuple[Position, Unit]:
    host = position.standing_in(unit.id)
    guest = next((model for model in host.standing if host.id != unit.id and model.home == unit.id), None)
    if not unit.this_turn.must_go or not can_be_lifted(host, guest):
        raise Refusal("MAG-22", f"It is not {unit.name} that the spell moves.")
    return lifted_out(position, host, guest)


@plans(Move, Charge, during=MAGIC_MOVE)
def plan_magic_move(position: Position, unit: Unit, order: Move | Charge) -> Plan:
    reach = unit.this_turn.must_go
    position, unit = _taken_up(position, unit)
    if isinstance(order, Charge):
        return _plan_charge(position, unit, position.named(order.target), reach)
    after = set_down(position, unit, order, "MAG-22")
    if (distance := dist(unit.centre, after.centre)) > reach + TOUCH:
        raise Refusal("MAG-22", f"The spell carries it {inches(reach)} at most.")
    return Plan("MAG-22", f"{unit.name}: whisked {inches(distance)}.", (after,), _trace(unit, after))


def set_down(position: Position, unit: Unit, order: Move, rule: str) -> Unit:
    """Returns the unit on the spot that an order names, without having crossed the ground between."""
    facing = unit.pose.facing if order.facing is None else order.facing
    landed = unit.at(Pose(*order.to, facing % 360))
    if obstacle := in_the_way(position, landed):
        raise Refusal(rule, f"It cannot be put down there: {obstacle} is in the way.")
    return landed


def in_the_way(position: Position, landed: Unit) -> str:
    """Returns what keeps a unit from being put down where it is shown, if anything does."""
    # It comes from nowhere, so having been close to an enemy is no excuse for landing close to him.
    around = Surroundings(position, replace(landed, whereabouts=Whereabouts.ALOFT))
    return _bad_ground(position, landed) or str(around.obstruction(landed.footprint) or "")


def _bad_ground(position: Position, landed: Unit) -> str:
    """Returns any fire under a unit, or any rough ground under its wheels (CHA-4)."""
    for feature in position.table.features:
        is_bad = feature.ablaze or (feature.ground in ROUGH and OnWheels.of(landed))
        if is_bad and any(overlaps(feature.shape, shape) for shape in landed.footprint):
            return f"the burning {feature.name}" if feature.ablaze else f"the {feature.name}"
    return ""


def _plan_charge(position: Position, unit: Unit, target: Unit, reach: float) -> Plan:
    if target.side is unit.side or not target.on_table or not target.is_obstacle:
        raise Refusal("MAG-22", "A magic move can end in contact only with an enemy that could be charged.")
    if unit.machine:
        raise Refusal("MAG-22", "A war machine never charges, even by magic.")
    for face in dict.fromkeys((*faces_threatened(unit, target), *Face)):
        after = put_against(position, unit, target, face)
        if not after or dist(unit.centre, after.centre) > reach or _bad_ground(position, after):
            continue
        if target.fleeing and in_the_way(position.with_units(replace(target, models=())), after):
            continue
        text = f"{unit.name}: whisked into {target.name}, which counts as a charge."
        return Plan("MAG-22", text, (after, met_by(position, after, target)), _trace(unit, after))
    raise Refusal(
        "MAG-22", f"There is no room within {inches(reach)} to put {unit.name} against {target.name}."
    )


def _trace(before: Unit, after: Unit) -> tuple[Mark, ...]:
    return (Mark(Drawing.SPELL, (before.centre, after.centre)),)

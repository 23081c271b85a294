"""Breath, and a cockatrice's gaze (MON-8)."""

from rules.battle import Battle, step
from rules.blow import Blow
from rules.events import Drawing, Mark
from rules.geometry.points import Pose, bearing_to, swing
from rules.geometry.shapes import Shape, within
from rules.harm import count_shot_down, slay
from rules.hooks import SpecialRule
from rules.machines.templates import covered, friends_beneath, hit_on, outline_of, strike, teardrop
from rules.magic.targets import models_of
from rules.names import Phase, UnitId, counted
from rules.orders import Fire, Shoot
from rules.parts import Trait
from rules.plans import Plan
from rules.position import Position
from rules.questions import Choice, Option
from rules.refusal import Refusal
from rules.shooting.methods import Method, note_shots, shooters, weapon_of
from rules.shooting.targets import target_named
from rules.sight import Sight
from rules.units import Unit

_GAZE = 8


class Breath(Method, slug="breath"):
    def plan(self, position: Position, unit: Unit, order: Shoot | Fire) -> Plan:
        if not isinstance(order, Shoot) or order.shots:
            raise Refusal("MON-8", f"{unit.name} breathes at a target, with no guessing.")
        target = target_named(position, unit, order.target)
        flame = _flame(unit, target.unit)
        caught = sum(hit.unit.id == target.unit.id for hit in covered(position, flame)[0])
        friends = friends_beneath(position, unit, flame)
        warning = f"It will fall on your own {' and '.join(friends)}." if friends else ""
        return Plan(
            "MON-8",
            f"{unit.name}: breathe at {target.name}. Each model under the template is hit on 4+.",
            marks=(Mark(Drawing.FLAME, outline_of(flame)),),
            brief=f"{counted(caught, 'model')} under it.",
            warning=warning if caught else "None of them would be under it.",
        )

    def shoot(self, battle: Battle, order: Shoot | Fire) -> None:
        assert isinstance(order, Shoot)
        note_shots(battle, order.unit, shooters(battle.unit(order.unit)))
        self.stand_and_shoot(
            battle, order.unit, (battle.position.host_of(order.target) or battle.unit(order.target)).id
        )

    def stand_and_shoot(self, battle: Battle, unit_id: UnitId, charger_id: UnitId) -> None:
        unit, target = battle.unit(unit_id), battle.unit(charger_id)
        weapon, flame = weapon_of(unit), _flame(unit, target)
        assert weapon
        text = f"{unit.name} looses its {weapon.name} at {target.name}."
        battle.log(
            weapon.rule,
            text,
            unit_id,
            units=(unit_id, target.id),
            marks=(Mark(Drawing.FLAME, outline_of(flame)),),
        )
        under = [hit for hit in covered(battle.position, flame)[0] if hit.unit.id != unit_id]
        strike(
            battle,
            hit_on(battle, unit_id, under, 4, "TPL-3", "under it"),
            Blow(weapon.strength, unit_id, weapon),
            "MON-8",
        )


def _flame(unit: Unit, target: Unit) -> Shape:
    """From the middle of its front edge, within its front arc. One that obeys nobody turns to its prey."""
    off_centre = swing(unit.pose.facing, bearing_to(unit.pose.at, target.centre))
    if abs(off_centre) > 90:
        return teardrop(Pose(*unit.centre, bearing_to(unit.centre, target.centre)).advanced(unit.tray[2] / 2))
    return teardrop(Pose(*unit.pose.at, unit.pose.facing + max(-45, min(45, off_centre))))


class Gaze(SpecialRule, slug="petrifying-gaze"):
    title, rule = "Petrifying gaze", "MON-1"

    def phase_begins(self, battle: Battle, unit_id: UnitId, phase: Phase) -> None:
        if phase is Phase.MAGIC and battle.unit(unit_id).side is battle.position.active:
            battle.then(gaze, unit_id)


@step
def gaze(battle: Battle, unit_id: UnitId) -> None:
    position, unit = battle.position, battle.unit(unit_id)
    if not unit.on_table or not unit.body or unit.fleeing or Trait.HELD in unit.rules:
        return
    near = (enemy for enemy in position.troops(unit.side.enemy) if unit.is_within(_GAZE, enemy))
    victims = {
        aim.key: (aim, enemy, aim.model)
        for enemy in near
        for aim in models_of(enemy, unit.centre)
        if aim.model and aim.model.part.profile.ld and within(unit.outline, aim.shapes[0], _GAZE)
        if Sight(position, unit, enemy, [aim.model]).exists()
    }
    options = [
        Option(key, f"Gaze at {aim.name}", f"Initiative {model.part.profile.i}")
        for key, (aim, _, model) in victims.items()
    ]
    question = Choice(
        side=unit.side,
        kind="gaze",
        rule="MON-1",
        prompt=f"{unit.name} may turn one model to stone, unless it rolls under its Initiative.",
        about="choose a victim for a gaze",
        units=(unit_id,),
        options=(*options, Option("none", "Look away")),
    )
    if (choice := battle.choose(question)) not in victims:
        return
    aim, enemy, model = victims[choice]
    (die,) = dice = battle.roll("gaze", model.id)
    safe = die < model.part.profile.i and die < 6
    battle.log(
        "MON-1",
        f"{unit.name} gazes at {aim.name}, who {'looks away in time' if safe else 'turns to stone'}.",
        unit_id,
        dice=dice,
    )
    if not safe:
        plain = [m for m in enemy.models if m.is_trooper and not m.duty and m.part.name == model.part.name]
        victim = plain[-1] if model.duty and not model.team and plain else model
        count_shot_down(battle, enemy.id, [victim])
        slay(battle, enemy.id, [victim])

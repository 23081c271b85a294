"""Where missile hits fall: which side of a combat, which part of a machine, which model of a unit."""

from collections import Counter

from rules.battle import Battle
from rules.harm import Blow, harm
from rules.names import UnitId, counted
from rules.parts import HitChart, Role
from rules.shooting.targets import CROWD, Target
from rules.units import Model, Unit


def land_hits(battle: Battle, target: Target, hits: int, blow: Blow) -> None:
    """The hits are placed by how the target stood before the volley (CREW-4, CHR-9)."""
    for unit_id, number in share_out(battle, target.unit.id, hits, blow.source).items():
        unit = target.unit if unit_id == target.unit.id else battle.unit(unit_id)
        struck = (
            [target.model] * number if target.model and unit is target.unit else locate(battle, unit, number)
        )
        harm(battle, unit_id, struck, blow)


def share_out(battle: Battle, target_id: UnitId, hits: int, shooter_id: UnitId) -> Counter[UnitId]:
    """SHO-17: the hits on each unit, when the target may be in a combat."""
    foes = [foe.id for foe in battle.position.foes_of(target_id)]
    if not foes or not hits:
        return +Counter({target_id: hits})
    dice = battle.roll("odd hit", target_id, hits % 2)
    own_side_first = battle.unit(target_id).side is not battle.unit(shooter_id).side
    astray = hits // 2 + sum((die <= 3) == own_side_first for die in dice)
    shares = Counter({target_id: hits - astray})
    shares.update(battle.pick("friend hit", target_id, foes) for _ in range(astray))
    fall = ", ".join(f"{number} on {battle.unit(key).name}" for key, number in shares.items())
    battle.log("SHO-17", f"Shooting into a combat, the hits are shared: {fall}.", shooter_id, dice=dice)
    return +shares


def locate(battle: Battle, unit: Unit, hits: int) -> list[Model]:
    """A model for each hit. A trooper stands for whichever trooper falls."""
    if unit.machine and unit.machine.part.hit_chart:
        return _by_chart(battle, unit, unit.machine.part.hit_chart, hits)
    troopers = [model for model in unit.models if not model.is_character]
    if troopers and (unit.strength >= CROWD or len(troopers) == unit.strength):
        return [troopers[-1]] * hits
    return _at_random(battle, unit, list(unit.models), hits, "CHR-9")


def _by_chart(battle: Battle, unit: Unit, chart: HitChart, hits: int) -> list[Model]:
    """CREW-3, CREW-4, CREW-6. Characters count among the crew."""
    parts: dict[Role, list[Model]] = {}
    for model in unit.models:
        parts.setdefault(Role.CREW if model.is_character else model.part.role, []).append(model)
    if len(parts) == 1:
        battle.log("CREW-4", f"With no crew there, every hit strikes {unit.name} itself.", unit.id)
        return [unit.models[0]] * hits
    dice = battle.roll("location", unit.id, hits)
    roles = Counter(chart.shooting[die - 1] for die in dice)
    fall = ", ".join(f"{counted(number, 'hit')} on the {role}" for role, number in roles.items())
    battle.log(chart.rule, f"{unit.name}: {fall}.", unit.id, dice=dice, reasons=_key_to(chart))
    struck = []
    for role in (role for role in parts if role in roles):
        models = parts[role]
        mixed = any(model.is_character for model in models)
        struck += (
            _at_random(battle, unit, models, roles[role], "CREW-6") if mixed else [models[-1]] * roles[role]
        )
    return struck


def _at_random(battle: Battle, unit: Unit, models: list[Model], hits: int, rule: str) -> list[Model]:
    struck = [battle.pick("model hit", unit.id, models) for _ in range(hits)]
    if len(models) > 1:
        fall = ", ".join(
            f"{number} on {name}" for name, number in Counter(m.part.name for m in struck).items()
        )
        battle.log(rule, f"Each hit falls on any of the {len(models)} with equal chance: {fall}.", unit.id)
    return struck


def _key_to(chart: HitChart) -> tuple[str, ...]:
    faces: dict[Role, list[int]] = {}
    for face, role in enumerate(chart.shooting, 1):
        faces.setdefault(role, []).append(face)
    return tuple(f"{'-'.join(map(str, sorted({on[0], on[-1]})))} the {role}" for role, on in faces.items())

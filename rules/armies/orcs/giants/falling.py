"""Tests whether a Giant falls over, and crushes those on whom he lands (ORC-21)."""

from rules.battle import Battle, step
from rules.chapters.harm.casualties import as_casualties, count_missile_losses, slay
from rules.chapters.machines.templates import Struck, covered, hit_on
from rules.chapters.magic.items.rerolls import roll_for
from rules.dice import Die
from rules.engine.events import Drawing, EventKind, Loss, Mark
from rules.engine.paths import Path
from rules.geometry.points import Point, Pose
from rules.geometry.shapes import box, chord, overlaps
from rules.model.items import Roll
from rules.model.terrain import Ground, Table
from rules.model.units import Effect
from rules.names import Phase, UnitId

_RULE = "ORC-21"
_FALLS_ON = 6
_WIDTH, _LENGTH = 2, 5  # of the template, in inches
_A_STEP = 0.1  # inches on to an obstacle, so that the rest of the move begins astride it

FALLEN = Effect(_RULE, "Fallen over", (), for_good=True, lasts="until he gets up")
RISING = _RULE, "he spends this movement phase getting up"


def reaches_obstacle(table: Table, path: Path) -> float | None:
    """Returns how far along a path he steps on to an obstacle that he was not astride already."""
    obstacles = (feature.shape for feature in table.features if feature.ground is Ground.OBSTACLE)
    ahead = [shape for shape in obstacles if not overlaps(path.start.outline, shape)]
    point = path.first(lambda unit: any(overlaps(unit.outline, shape) for shape in ahead)) if ahead else None
    return None if point is None else min(point + _A_STEP, path.length)


def keeps_his_feet(battle: Battle, unit_id: UnitId, cause: str) -> bool:
    """Tests whether he falls, unless he is down already. Returns whether he is still standing."""
    unit = battle.unit(unit_id)
    if FALLEN in unit.effects:
        return False
    (die,) = dice = battle.roll("fall", unit_id)
    outcome = "loses his balance" if die >= _FALLS_ON else "keeps his feet"
    battle.log(_RULE, f"{unit.name} {cause}, and {outcome}.", unit_id, dice=dice, limit=_FALLS_ON - 1)
    if die < _FALLS_ON:
        return True
    battle.change(unit_id, effects=(*unit.effects, FALLEN))
    battle.change_turn(unit_id, halted=(_RULE, "he has fallen over"))
    battle.call_off_charge(unit_id)
    _crash_down(battle, unit_id, "falls full length")
    return False


@step("orcs.giant_falls_dead")
def fall_dead(battle: Battle, unit_id: UnitId) -> None:
    _crash_down(battle, unit_id, "topples over dead")


def _crash_down(battle: Battle, unit_id: UnitId, deed: str) -> None:
    unit = battle.unit(unit_id)
    half = (unit.models or unit.lost)[0].part.base[1] / 2
    (bearing,) = dice = battle.roll("arrow", unit_id, die=Die.BEARING)
    feet = Pose(*unit.pose.advanced(-half).at, bearing)
    template = box(feet, -_WIDTH / 2, _WIDTH / 2, half, half + _LENGTH)
    battle.log(
        _RULE,
        f"{unit.name} {deed}.",
        unit_id,
        dice=dice,
        die=Die.BEARING,
        marks=(Mark(Drawing.BOUNCE, (feet.at, feet.advanced(half + _LENGTH).at)),),
        kind=EventKind.SPECIAL,
        subject="giant-falls",
    )
    under, grazed = (
        [s for s in some if s.unit.id != unit_id and not _is_sheltered(battle.position.table, feet.at, s)]
        for some in covered(battle.position, template)
    )
    beneath = under + hit_on(battle, unit_id, grazed, 4, "TPL-3", "that he only partly covers")
    for key in dict.fromkeys(struck.unit.id for struck in beneath):
        _crush(battle, unit_id, [struck for struck in beneath if struck.unit.id == key])


def _is_sheltered(table: Table, feet: Point, struck: Struck) -> bool:
    """Returns whether a building stands between him and a model. Ruling: it breaks his fall."""
    return any(f.storeys and chord(f.shape, feet, struck.base.centre, 0) for f in table.features)


def _crush(battle: Battle, giant_id: UnitId, beneath: list[Struck]) -> None:
    """Rolls for the models of one unit that he has landed on."""
    unit, crushed = beneath[0].unit, []
    for model in (struck.model for struck in beneath):
        profile = model.part.profile
        tests = [("Toughness", profile.t), *[("Initiative", profile.i)] * model.is_character]
        if not any(passes_test(battle, Struck(unit, model), _RULE, *test) for test in tests):
            crushed.append(model)
    if crushed:
        text = f"{unit.name}: {len(crushed)} crushed beneath him."
        where = Mark(Drawing.STRUCK, tuple(unit.bases[model.id].centre for model in crushed))
        battle.log(
            _RULE, text, unit.id, marks=(where,), kind=EventKind.CASUALTIES, loss=Loss(slain=len(crushed))
        )
        slain = slay(battle, unit.id, as_casualties(battle.unit(unit.id), crushed), by=giant_id)
        if battle.position.phase is not Phase.COMBAT:
            count_missile_losses(battle, unit.id, slain, giant_id)


def passes_test(battle: Battle, tested: Struck, rule: str, characteristic: str, limit: int) -> bool:
    """Rolls one die for a model, which passes on its characteristic or less."""
    die = roll_for(
        battle, tested.model, Roll.TEST, f"{characteristic.lower()} test", lambda face: face <= limit
    )
    text = f"{tested.model.part.name}: {characteristic} test {'passed' if die <= limit else 'failed'}."
    battle.log(rule, text, tested.unit.id, dice=(die,), limit=limit)
    return die <= limit

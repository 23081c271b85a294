"""Works out a unit's Leadership, and tests it (STA-3, PSY-2, GEN-2, SKI-11)."""

from rules.battle import Battle
from rules.chapters.magic.items.rerolls import character_id, rerolled
from rules.chapters.magic.items.revealing import reveal
from rules.chapters.scenario.registry import scenario_of
from rules.engine.events import EventKind
from rules.geometry.shapes import within
from rules.hooks import scores
from rules.model.items import RevealOn, Roll
from rules.model.models import Model
from rules.model.parts import Trait
from rules.model.position import Position
from rules.model.target_number import TargetNumber
from rules.model.units import Unit
from rules.names import UnitId

COMMAND_RANGE = 12  # GEN-2, GEN-3


def leadership(position: Position, unit: Unit) -> TargetNumber:
    """Returns the best Leadership that a unit may use. An attached unit tests on its regiment's."""
    unit = position.regiment_of(unit)
    present = [
        model
        for mate in position.battery_of(unit)
        for model in _leaders(mate)
        if not (model.is_body and mate.rider)  # MON-5
    ]
    kinds = {(model.part.id, model.part.profile.ld): model for model in present or unit.models}.values()
    best = max(
        (
            _own_leadership(unit, model, f"from {model.part.name}" if model.is_character else "of its own")
            for model in sorted(kinds, key=lambda model: model.is_character)
        ),
        key=lambda own: own.value,
    )
    if general := None if unit.skirmishing else inspiring(position, unit, Trait.GENERAL):
        source = f'from {general.part.name}, within {COMMAND_RANGE}"'
        lent = _own_leadership(position.standing_in(general.home), general, source)
        best = max(best, lent, key=lambda each: each.value)
    return scenario_of(position.terms).leadership(position, unit, scores.LEADERSHIP.of(best, unit, position))


def unmodified_leadership(position: Position, unit: Unit) -> TargetNumber | None:
    """Returns the Leadership on which it takes Break tests however badly it has lost, if a leader gives it one."""
    for led in _led_with(position, unit):
        for model in _leaders(led):
            if Trait.BREAKS_ON_TEN in model.part.confers:
                return _own_leadership(led, model, f"from {model.part.name}, whatever the combat result")
    return None


def _leaders(unit: Unit) -> tuple[Model, ...]:
    """Returns the models whose Leadership it may use. Skirmishers use no character's, while any of them is left."""
    own = tuple(model for model in unit.members if not model.is_character) if unit.skirmishing else ()
    return own or unit.models


def _led_with(position: Position, unit: Unit) -> tuple[Unit, ...]:
    regiment = position.regiment_of(unit)
    return scores.LED_WITH.of((regiment,), regiment, position)


def _own_leadership(unit: Unit, model: Model, source: str) -> TargetNumber:
    value = model.part.profile.ld
    return scores.OWN_LEADERSHIP.of(TargetNumber(value, (f"Leadership {value} {source}",)), unit, model)


def inspiring(position: Position, unit: Unit, trait: Trait) -> Model | None:
    """Returns the general or battle standard bearer, if he is near enough to help and not running."""
    for friend in position.troops(unit.side):
        if friend.fleeing or not friend.includes(trait):
            continue
        for model in friend.models:
            if trait in model.part.rules:
                base = friend.base_of(model)
                if friend.id == unit.id or any(
                    within(base, shape, COMMAND_RANGE) for shape in unit.footprint
                ):
                    return model
    return None


def reveal_leadership(battle: Battle, unit_id: UnitId, *, to_break: bool = False) -> None:
    """Reveals any item that would steady it, on whoever might lend it his Leadership."""
    position = battle.position

    def nerve(at: Position) -> tuple[int, TargetNumber | None]:
        tested = at.units[unit_id]
        return leadership(at, tested).value, unmodified_leadership(at, tested) if to_break else None

    if position.secrets:
        unit = position.regiment_of(position.units[unit_id])
        general = None if unit.skirmishing else inspiring(position, unit, Trait.GENERAL)
        leaders = (m for led in (*_led_with(position, unit), *position.battery_of(unit)) for m in led.models)
        reveal(battle, (*leaders, *filter(None, [general])), RevealOn.LEADERSHIP, effect=nerve)


def declared_limit(
    battle: Battle, unit_id: UnitId, test: str, limit: TargetNumber, *, to_break: bool = False
) -> TargetNumber:
    """Returns the limit of a Leadership test, with any bonus that the unit's characters declare before the roll."""
    for model in battle.position.regiment_of(battle.unit(unit_id)).characters:
        limit = scores.LEADERSHIP_TEST.of(limit, battle.unit(unit_id), model, battle, test, to_break)
    return limit


def leadership_test(
    battle: Battle,
    unit_id: UnitId,
    rule: str,
    test: str,
    limit: TargetNumber | None = None,
    *,
    kind: EventKind = EventKind.LEADERSHIP_TEST,
    failure: str = "",
    flees: bool = False,
    second_try: bool = False,
    reroll_available: bool = False,
) -> bool:
    """Takes a test, which `test` names for the log.

    `failure` says what follows, unless it is that the unit `flees`. A Break test gives its own limit.
    """
    if not limit:
        reveal_leadership(battle, unit_id)
        limit = declared_limit(battle, unit_id, test, leadership(battle.position, battle.unit(unit_id)))
    dice = battle.roll(rule, unit_id, 2)
    unit = battle.unit(unit_id)
    another_try = Trait.REROLLS in unit.rules and not second_try
    if not (second_try or another_try or reroll_available):  # STA-4
        dice = _with_luck(battle, unit, dice, limit.value)
    passed = sum(dice) <= limit.value
    text = f"{unit.name}: {test} {'passed' if passed else 'failed'}, {sum(dice)} against {limit.value}."
    has_failed = not (passed or another_try)
    if has_failed and (flees or failure):
        text += f" {unit.does('flee')}." if flees else f" {failure}"
    battle.log(
        rule,
        text,
        unit_id,
        dice=dice,
        limit=limit.value,
        reasons=limit.reasons,
        kind=kind,
        succeeded=passed,
        test=test.partition(" for ")[0],
        flees=flees and has_failed,
    )
    if not passed and another_try:
        return leadership_test(
            battle, unit_id, rule, "re-roll", limit, failure=failure, flees=flees, second_try=True, kind=kind
        )
    return passed


def _with_luck(battle: Battle, unit: Unit, dice: tuple[int, ...], limit: int) -> tuple[int, ...]:
    """Returns a test's dice, after any character has had the higher one rolled again (ITM-27)."""
    low, high = sorted(dice)
    for model in unit.models if low + high > limit else ():
        (again,) = rerolled(
            battle, character_id(model), Roll.LEADERSHIP, (high,), lambda die: low + die <= limit
        )
        if again != high:
            return low, again
    return dice

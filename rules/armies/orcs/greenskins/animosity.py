"""Tests each Mob for Animosity as its turn starts, and applies the table (ORC-5, ORC-6, ITM-84)."""

from msgspec.structs import replace

from rules.armies.orcs.greenskins.infighting import attack_a_friend, lose_the_turn
from rules.armies.orcs.greenskins.races import BLACK_ORC
from rules.battle import Battle, step
from rules.chapters.magic.items.revealing import reveal_item, secret_items
from rules.chapters.movement.charge_moves import go_toward
from rules.chapters.movement.rates import movement_rate
from rules.chapters.movement.travel import travel
from rules.engine.events import Chart, ChartRow, EventKind
from rules.engine.paths import MoveReason
from rules.hooks import SpecialRule, places
from rules.hooks.families import at
from rules.model.models import Model
from rules.model.parts import Trait
from rules.model.position import Position
from rules.model.units import Effect, Unit
from rules.names import Side, UnitId
from rules.refusal import Reason

GET_EM = ChartRow(1, 1, "Get 'em! The Mob attacks the nearest Orcs or Goblins.")
SQUABBLE = ChartRow(2, 5, "Squabble. The Mob does nothing this turn.")
SHOW_EM = ChartRow(6, 6, "We'll show 'em! The Mob makes an extra move toward the nearest enemy.")
TABLE = Chart("Animosity", (GET_EM, SQUABBLE, SHOW_EM))

_BORK = "sword-of-bork"  # the rule's slug, and a counter that is set once the sword has been used
_RUSHED = Effect("ORC-6", "Animosity: rushed forward", (Trait.ON_THE_MOVE,))


class Animosity(SpecialRule, slug="animosity"):
    """Marks a Mob that tests. As a rule of the army, it puts the tests on the agenda."""

    title, rule = "Animosity", "ORC-5"

    @at(places.AFTER_TESTS)
    def queue_tests(self, battle: Battle, side: Side) -> None:
        if side is battle.position.active:
            battle.then(go_down_the_line)

    def notes(self, unit: Unit) -> list[Reason]:
        return [(self.rule, "Led by a Black Orc: no Animosity")] if _has_a_black_orc(unit) else []


class SwordOfBork(SpecialRule, slug=_BORK):
    title, rule = "Sword of Bork", "ITM-84"

    def notes_on(self, character: Model) -> list[Reason]:
        return (
            [(self.rule, "The Sword of Bork has quelled its one quarrel")] if character.counter(_BORK) else []
        )


def is_liable(position: Position, unit: Unit) -> bool:
    """Returns whether a unit is subject to Animosity just now, and so may be the victim of it too."""
    excused = (
        unit.fleeing or position.is_engaged(unit.id) or Trait.HELD in unit.rules or _has_a_black_orc(unit)
    )
    return unit.on_table and "animosity" in unit.rules and not excused


def _has_a_black_orc(unit: Unit) -> bool:
    return any(BLACK_ORC in model.part.rules for model in unit.characters)


@step("orcs.animosity.go_down_the_line")
def go_down_the_line(battle: Battle) -> None:
    """Queues a test for each Mob, from the player's left to his right."""
    position = battle.position
    mobs = [unit for unit in position.troops(position.active) if is_liable(position, unit)]
    for mob in sorted(mobs, key=lambda mob: mob.centre[0], reverse=position.active is Side.NORTH):
        battle.then(take_test, mob.id)


@step("orcs.animosity.take_test")
def take_test(battle: Battle, mob_id: UnitId) -> None:
    mob = battle.unit(mob_id)
    # A Mob that a neighbour has charged has lost its turn already.
    if not is_liable(battle.position, mob) or "squabbling" in mob.granted:
        return
    (die,) = dice = battle.roll("animosity", mob_id)
    text = f"{mob.name}: Animosity test {'passed' if die > 1 else 'failed'}."
    battle.log("ORC-5", text, mob_id, dice=dice, need=2, test="Animosity test", succeeded=die > 1)
    if die == 1 and not _is_quelled(battle, mob):
        _roll_on_table(battle, mob)


def _is_quelled(battle: Battle, mob: Unit) -> bool:
    """Uses up the Sword of Bork, if anyone in the Mob has it unused, and returns whether he had."""
    battle.secrets_read.add(mob.owner)
    for model in mob.characters:
        secret = [item for item in secret_items(battle.position, model) if _BORK in item.rules]
        if (secret or _BORK in model.part.rules) and not model.counter(_BORK):
            for item in secret:
                reveal_item(battle, model, item)
            battle.change_model(model.id, lambda bearer: bearer.counting(_BORK, 1))
            battle.log("ITM-84", f"{model.part.name} draws the Sword of Bork, and the quarrel ends.", mob.id)
            return True
    return False


def _roll_on_table(battle: Battle, mob: Unit) -> None:
    (die,) = dice = battle.roll("animosity table", mob.id)
    row = TABLE.row(die)
    battle.log("ORC-6", f"{mob.name}: {row.text}", mob.id, dice=dice, chart=TABLE)
    if row is SHOW_EM:
        _rush_forward(battle, mob)
    elif row is SQUABBLE:
        lose_the_turn(battle, mob.id, "squabbling")
    else:
        position = battle.position
        attack_a_friend(battle, mob, [unit for unit in position.friends_of(mob) if is_liable(position, unit)])


def _rush_forward(battle: Battle, mob: Unit) -> None:
    """Makes the extra move, which leaves the Mob all of its usual one."""
    enemy = min(battle.position.troops(mob.side.enemy), key=mob.distance_to, default=None)
    if not enemy or mob.garrison:
        battle.log("ORC-6", f"{mob.name}: nowhere to rush to.", mob.id)
        return
    battle.change(mob.id, effects=(*mob.effects, _RUSHED))
    deed = f"{mob.verb('advance')} on {enemy.name},"
    move = go_toward(battle, mob.id, enemy, movement_rate(mob), deed, "ORC-6")
    travel(battle, move, MoveReason.MOVE)
    after = battle.unit(mob.id)
    if after.on_table and not after.fleeing:
        models = tuple(replace(model, moved=0) for model in after.models)
        battle.put(replace(after, models=models, this_turn=mob.this_turn))
        text = f"{mob.name} may still act as usual, but any shots count as made on the move."
        battle.log("ORC-6", text, mob.id, kind=EventKind.SPECIAL, subject="show-em")

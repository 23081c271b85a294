"""Resolves what comes between the declaration of charges and their moves, in the order of MOV-18."""

from typing import Any

from msgspec.structs import replace

from rules.battle import Battle, step
from rules.chapters.combat.pursuit import rout
from rules.chapters.movement.charge_paths import find_charge
from rules.chapters.movement.charges import declare, targets_in_reach
from rules.chapters.movement.fleeing import must_flee, threat_to
from rules.chapters.movement.rates import charge_move, movement_rate, running_bonus, running_dice
from rules.chapters.psychology.attitudes import Dread, is_in_frenzy
from rules.chapters.psychology.failed_tests import lose_nerve
from rules.chapters.psychology.fear import (
    characters_face_charger,
    dares_to_charge,
    dread_of,
    passes_terror_test,
    reveal_dread,
)
from rules.chapters.psychology.leadership import leadership_test
from rules.chapters.psychology.panic import charged_in_flank, heavy_casualties
from rules.chapters.shooting.methods import armament, can_see_to_shoot, method_of
from rules.engine.events import EventKind
from rules.engine.questions import Choice, Option
from rules.hooks import actions, scores, triggers
from rules.hooks.kinds import Machine
from rules.model.combats import Charge, Reaction, Reactions
from rules.model.parts import Trait
from rules.model.position import Position
from rules.model.units import Unit, Whereabouts
from rules.names import Face, UnitId
from rules.refusal import Reason

_LABELS = {Reaction.HOLD: "Hold", Reaction.STAND_AND_SHOOT: "Stand and shoot", Reaction.FLEE: "Flee"}
GO_ON = "go-on"


@step("movement.answer_charges")
def answer_charges(battle: Battle) -> None:
    """Queues the answers to the charges.

    It runs again after any redirected charges, the only ones then unanswered.
    """
    pending = [charge for charge in battle.position.charges if not charge.answered and not charge.in_pursuit]
    if not pending:
        return
    targets = list(dict.fromkeys(charge.target for charge in pending))
    for target in targets:
        battle.then(react, target)
    for charge in pending:
        battle.then(check_nerve_to_charge, charge.unit)
    for stage in (face_chargers, face_flank_charge, stand_and_shoot, evade):
        for target in targets:
            battle.then(stage, target)
    battle.then(charges_answered)
    for charge in pending:
        battle.then(redirect, charge.unit)
    battle.then(answer_charges)


def charges_at(position: Position, unit_id: UnitId) -> list[Charge]:
    """Returns the charges at a unit that it has still to answer."""
    charges = (charge for charge in position.charges if charge.target == unit_id and not charge.answered)
    return [charge for charge in charges if position.units[charge.unit].on_table]


def charge_by(position: Position, unit_id: UnitId) -> Charge | None:
    return next((c for c in position.charges if c.unit == unit_id and position.units[c.unit].on_table), None)


def amend_charges(battle: Battle, charges: list[Charge], **changes: Any) -> None:
    chargers = [charge.unit for charge in charges]
    battle.update(
        charges=tuple(replace(c, **changes) if c.unit in chargers else c for c in battle.position.charges)
    )


# --- 1. Reactions


def reaction_question(position: Position, unit_id: UnitId) -> Choice:
    """Returns the choice of reactions that a charged unit has (MOV-19)."""
    unit = position.units[unit_id]
    chargers = [position.units[charge.unit] for charge in charges_at(position, unit_id)]
    reactions = _barred_reactions(position, unit)
    return Choice(
        side=unit.side,
        kind="charge-reaction",
        rule="MOV-19",
        prompt=f"{unit.name}: charged by {' and '.join(charger.name for charger in chargers)}.",
        about="react to a charge",
        units=(unit_id, *(charger.id for charger in chargers)),
        options=tuple(
            Option(r, label, _note(position, unit, r))
            for r, label in _LABELS.items()
            if r not in reactions.barred
        ),
        barred={str(reaction): reason for reaction, reason in reactions.barred.items()},
    )


def _barred_reactions(position: Position, unit: Unit) -> Reactions:
    reactions = Reactions()
    if why := _why_not_shoot(position, unit):
        reactions = reactions.without(Reaction.STAND_AND_SHOOT, *why)
    if is_in_frenzy(position, unit):
        reactions = reactions.without(Reaction.FLEE, "PSY-20", "Frenzied troops will not run from a charge.")
    if Trait.UNBREAKABLE in unit.rules:
        reactions = reactions.without(Reaction.FLEE, "MOV-19", f"{unit.name} will never run from a charge.")
    reactions = scores.CHARGE_REACTIONS.of(reactions, unit, position)
    if Trait.HELD in unit.rules:
        reactions = reactions.only(Reaction.HOLD, "MAG-23", f"{unit.name_is} held by a spell.")
    if unit.abandoned:
        reactions = reactions.only(
            Reaction.HOLD, "CREW-10", "A machine does not flee, and has no crew to fire it."
        )
    elif unit.fleeing:
        reactions = reactions.only(Reaction.FLEE, "MOV-19", "A unit that is already fleeing must flee.")
    return reactions


def _why_not_shoot(position: Position, unit: Unit) -> Reason | None:
    charges = charges_at(position, unit.id)
    if position.is_engaged(unit.id):
        return "MOV-19", "A unit in close combat cannot shoot."
    if not method_of(unit):
        return "MOV-20", f"{unit.name_has} nothing to shoot with."
    if all(charge.diving for charge in charges) and _shoots_where_chargers_start(unit):
        return "FLY-6", "Its weapon cannot be aimed at a flyer that dives from on high."
    if unit.stupefied:
        return "PSY-26", f"{unit.name_is} overcome by stupidity."
    if chargers_to_shoot(position, unit):
        return None
    if all(charge.unseen for charge in charges):
        return "MOV-22", "Only a flight uncovered it, so it has no time to shoot."
    return (
        "MOV-20",
        "It can shoot only at chargers that it sees to its front, and that start over half their charge move away.",
    )


def _note(position: Position, unit: Unit, reaction: Reaction) -> str:
    if reaction is not Reaction.FLEE:
        return "It shoots once, and then holds." if reaction is Reaction.STAND_AND_SHOOT else ""
    if unit.machine:
        return "The crew abandon the machine."
    if position.is_engaged(unit.id):
        return "Enemies who won the last round may pursue."
    bonus = running_bonus(unit).value
    runs = f"It runs {running_dice(unit)}D6{f'{bonus:+}' if bonus else ''} inches"
    if all(charge.diving for charge in charges_at(position, unit.id)):
        return f"{runs}, and a diver cannot follow."
    return f"{runs}, and is destroyed if the chargers can still reach it."


@step("movement.react")
def react(battle: Battle, unit_id: UnitId) -> None:
    unit = battle.unit(unit_id)
    if unit.on_table and unit.living and charges_at(battle.position, unit_id):
        question = reaction_question(battle.position, unit_id)
        reaction = Reaction(battle.choose(question))
        amend_charges(battle, charges_at(battle.position, unit_id), reaction=reaction)
        rule, reason = question.barred.get(Reaction.HOLD, ("MOV-19", ""))
        text = f"{unit.name}: {_LABELS[reaction].lower()}. {reason}".strip()
        battle.log(
            rule,
            text,
            unit_id,
            kind=EventKind.CHARGE_REACTION,
            subject=reaction.value,
            flees=reaction is Reaction.FLEE,
        )


# --- 2 to 4. Fear, terror and panic


@step("movement.dare")
def check_nerve_to_charge(battle: Battle, unit_id: UnitId) -> None:
    if not (charge := charge_by(battle.position, unit_id)):
        return
    reveal_dread(battle, battle.unit(unit_id), battle.unit(charge.target))
    reveal_dread(battle, battle.unit(charge.target), battle.unit(unit_id))
    target = battle.unit(charge.target)
    if triggers.ABOUT_TO_ACT.fire(battle, battle.unit(unit_id), "charge") or not dares_to_charge(
        battle, unit_id, target, charge.face
    ):
        battle.call_off_charge(unit_id)
        if charge.diving and not battle.unit(unit_id).fleeing:
            battle.change(unit_id, whereabouts=Whereabouts.ALOFT)  # FLY-7
        elif charge.diving:
            battle.change(unit_id, flees_from=None)
    elif target.on_table and find_charge(battle.position, battle.unit(unit_id), target, charge.face):
        amend_charges(battle, [charge], in_reach=True)


@step("movement.brace")
def face_chargers(battle: Battle, unit_id: UnitId) -> None:
    """Takes a charged unit's fear and terror tests (PSY-12, PSY-14)."""
    charges = [charge for charge in charges_at(battle.position, unit_id) if charge.in_reach]
    chargers = [battle.unit(charge.unit) for charge in charges]
    feared = sum(c.strength for c in chargers if dread_of(battle.position, battle.unit(unit_id), c))
    for charge, charger in zip(charges, chargers, strict=True):
        unit = battle.unit(unit_id)
        match dread_of(battle.position, unit, charger):
            case Dread.TERROR:
                runs = not passes_terror_test(battle, unit_id, charger)
            case Dread.FEAR if not leadership_test(
                battle, unit_id, "PSY-12", f"Fear test for {charger.name}", kind=EventKind.FEAR_TEST
            ):
                runs = feared > unit.strength
                amend_charges(battle, [charge], cowed=True)
                if not runs:
                    battle.log(
                        "PSY-12",
                        f"{unit.name}: not outnumbered, so {unit.verb('stand')}, but will hit only on 6.",
                        unit_id,
                    )
            case _:
                runs = False
                characters_face_charger(battle, unit_id, charger)
        if runs:
            if unit.attached_to:
                stand_and_shoot(battle, unit_id)  # Even so, it fires first
            if battle.unit(unit_id).on_table and not battle.unit(unit_id).fleeing:
                lose_nerve(battle, unit_id, charger.centre)


@step("movement.brace_flank")
def face_flank_charge(battle: Battle, unit_id: UnitId) -> None:
    charged_in_flank(battle, unit_id)


# --- 5. Standing and shooting


def _shoots_where_chargers_start(unit: Unit) -> bool:
    return any(rule.shoots_at_any_charger for rule in Machine.of(unit))


def chargers_to_shoot(position: Position, unit: Unit) -> list[Unit]:
    """Returns the chargers at which a unit may stand and shoot (MOV-20, MOV-22, FLY-6)."""
    charges = charges_at(position, unit.id)
    return [position.units[charge.unit] for charge in charges if _may_shoot_at(position, unit, charge)]


def _may_shoot_at(position: Position, unit: Unit, charge: Charge) -> bool:
    charger = position.units[charge.unit]
    if _shoots_where_chargers_start(unit):
        return not charge.diving and can_see_to_shoot(position, unit, charger)
    has_time = charge.diving or not (charge.unseen or unit.is_within(charge_move(charger) / 2, charger))
    is_ahead = charge.face is Face.FRONT or unit.garrison
    return has_time and is_ahead and can_see_to_shoot(position, unit, charger)


def _stays_out_of_range(position: Position, unit: Unit, charge: Charge) -> bool:
    """Returns whether a charge will fail, and leave the chargers beyond the range of a unit's weapons (MOV-20)."""
    if charge.in_reach or _shoots_where_chargers_start(unit):
        return False
    charger = position.units[charge.unit]
    return not unit.is_within(armament(unit).range + movement_rate(charger), charger)


@step("movement.stand_and_shoot")
def stand_and_shoot(battle: Battle, unit_id: UnitId) -> None:
    position, unit = battle.position, battle.unit(unit_id)
    charges = [c for c in charges_at(position, unit_id) if c.reaction is Reaction.STAND_AND_SHOOT]
    method = method_of(unit) if charges and unit.on_table and not unit.fleeing else None
    if not method or (unit_id, "MOV-20") in position.this_phase.tests:
        return
    if not (chargers := chargers_to_shoot(position, unit)):
        return
    target = battle.choose(
        Choice(
            side=unit.side,
            kind="stand-and-shoot-target",
            rule="MOV-20",
            prompt=f"Which chargers will {unit.name} shoot at?",
            about="pick a target",
            units=(unit_id, *(charger.id for charger in chargers)),
            options=tuple(Option(charger.id, charger.name) for charger in chargers),
        )
    )
    battle.update_phase(tests=(*position.this_phase.tests, (unit_id, "MOV-20")))
    if _stays_out_of_range(
        position, unit, next(c for c in charges_at(position, unit_id) if c.unit == target)
    ):
        text = f"{unit.name}: no shot, as the charge will fail with {battle.unit(target).name} still out of range."
        battle.log("MOV-20", text, unit_id)
        return
    if triggers.ABOUT_TO_ACT.fire(battle, battle.unit(unit_id), "shoot"):
        return
    method.stand_and_shoot(battle, unit_id, target)
    heavy_casualties(battle, target, unit.centre)
    if Trait.HELD in battle.unit(target).rules:  # as by a breath that freezes
        battle.call_off_charge(target)


# --- 6. Fleeing by choice


@step("movement.evade")
def evade(battle: Battle, unit_id: UnitId) -> None:
    """Makes a unit that chose to flee run (MOV-21). A team attached to it stays where it is."""
    position, unit = battle.position, battle.unit(unit_id)
    holding = charges_at(position, unit_id) and unit.on_table and not unit.fleeing
    if holding and triggers.CHARGED.fire(battle, unit):
        amend_charges(battle, charges_at(position, unit_id), eluded=True, runners=unit_id)
    charges = [c for c in charges_at(position, unit_id) if c.reaction is Reaction.FLEE and not c.runners]
    if charges and unit.on_table and unit.living:
        nearest = min((position.units[charge.unit] for charge in charges), key=unit.distance_to)
        must_flee(
            battle, unit_id, threat_to(position, unit) if position.is_engaged(unit_id) else nearest.centre
        )
        rout(battle, [unit_id])


@step("movement.charges_answered")
def charges_answered(battle: Battle) -> None:
    amend_charges(
        battle, [charge for charge in battle.position.charges if not charge.in_pursuit], answered=True
    )


# --- 7. Redirecting


@step("movement.redirect")
def redirect(battle: Battle, unit_id: UnitId) -> None:
    """Offers another target to a charger whose own has run out of reach (MOV-22)."""
    position, unit = battle.position, battle.unit(unit_id)
    charge = charge_by(position, unit_id)
    if not charge or not charge.runners or charge.diving or charge.redirected or position.is_engaged(unit_id):
        return
    runners = position.units[charge.runners]
    if runners.on_table and not charge.eluded and find_charge(position, unit, runners, charge.face):
        return
    others = [
        enemy for enemy in targets_in_reach(position, unit) if enemy.id not in (charge.target, charge.runners)
    ]
    choice = battle.choose(
        Choice(
            side=unit.side,
            kind="redirect",
            rule="MOV-22",
            prompt=f"The enemy has run out of reach of {unit.name}.",
            about="decide whether to redirect a charge",
            units=(unit_id, *(enemy.id for enemy in others)),
            options=(
                Option(GO_ON, "Do not redirect"),
                *(Option(enemy.id, f"Charge {enemy.name}") for enemy in others),
            ),
        )
    )
    if choice != GO_ON:
        declare(battle, unit_id, choice, redirected=True, unseen=choice not in charge.in_sight)


# --- After a pursuit


def run_if_unable_to_stand(battle: Battle, unit_id: UnitId) -> None:
    """Makes those who never fight flee from a charge that allows no reaction (CREW-16)."""
    unit = battle.unit(unit_id)
    if unit.living and not unit.fleeing and (excuse := actions.STAND_IN_COMBAT.forbidden(unit)):
        battle.log(excuse[0], f"{unit.does('run')}: {excuse[1]}.", unit_id)
        lose_nerve(battle, unit_id)


@step("movement.face_pursuers")
def face_pursuers(battle: Battle) -> None:
    """Takes the tests for being charged, for a unit that has been run into (COM-32)."""
    charge = next((charge for charge in battle.position.charges if charge.in_pursuit), None)
    if charge is None:
        return
    if battle.unit(charge.target).on_table and battle.unit(charge.unit).on_table:
        face_chargers(battle, charge.target)
        charged_in_flank(battle, charge.target)
        run_if_unable_to_stand(battle, charge.target)
    position = battle.position
    cowed = any(other.unit == charge.unit and other.cowed for other in position.charges)
    battle.update(
        charges=tuple(c for c in position.charges if (c.unit, c.target) != (charge.unit, charge.target)),
        engagements=tuple(
            replace(e, cowed=cowed) if e.attacker == charge.unit else e for e in position.engagements
        ),
    )
    battle.then(face_pursuers)

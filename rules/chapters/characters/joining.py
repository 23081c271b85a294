"""Lets characters join and leave units (CHR-3 to CHR-5, ART-9)."""

from msgspec.structs import replace

from rules.battle import Battle
from rules.chapters.magic.items.revealing import secret_items
from rules.chapters.movement.free_moves import plan_contact
from rules.chapters.movement.rates import check_free, is_pinned, movement_rate
from rules.chapters.movement.surroundings import has_room
from rules.engine.plans import Plan
from rules.geometry.points import Pose
from rules.geometry.tolerances import CLEARANCE
from rules.hooks import actions, rules_in_force, rules_named
from rules.model.formations.layout import standing_at
from rules.model.formations.unformed import Single
from rules.model.joining import joined
from rules.model.models import Model
from rules.model.parts import Trait
from rules.model.position import Position
from rules.model.units import Category, ThisTurn, Unit, Whereabouts
from rules.refusal import Reason, Refusal
from rules.rosters.catalogue import look_up


def parted(position: Position, host: Unit, guest: Model) -> tuple[Unit, Unit]:
    """Returns the host without the character, and the character by himself where he stood in it.

    For a character who rides a monster, `guest` is the monster.
    """
    home, party = position.units[guest.home], host.party_of(guest)
    personal = [effect for effect in host.effects if any(map(effect.is_personal_to, party))]
    done = host.this_turn
    used = max(guest.moved, done.spent if host.formed else 0)
    alone = replace(
        home,
        models=(replace(guest, moved=used), *party[1:]),
        formation_slug=Single.slug,
        whereabouts=Whereabouts.TABLE,
        fleeing=host.fleeing,
        effects=tuple(effect for effect in host.effects if not effect.spell or effect in personal),
        met_terror=home.met_terror or host.met_terror,
        this_turn=ThisTurn(
            spent=used,
            moved=done.moved,
            marched=done.marched,
            enemy_near=done.enemy_near,
            grounded=done.grounded,
        ),
    )
    gone = {model.id for model in party}
    remainder = host.with_models(model for model in host.models if model.id not in gone)
    remainder = replace(remainder, effects=tuple(e for e in host.effects if e not in personal))
    return remainder, standing_at(alone, {guest.id: host.pose_of(guest)})


def leaving(position: Position, character: Unit) -> tuple[Position, Unit, Unit | None]:
    """Returns the position with a character out of his unit, himself, and the unit that he has left, if any
    (CHR-5).
    """
    host = position.host_of(character.id)
    if host is None:
        return position, character, None
    guest = next((g for g in host.joiners if any(m.home == character.id for m in host.party_of(g))), None)
    if not guest or (guest.is_body and not host.rider):
        rule = "CHR-5"
        if host.body and any(model.home == character.id for model in (host.body, *host.aboard)):
            body = look_up(position.units[host.body.home].entry)[1].body
            rule = body.pushers_rule if body and body.pushers_rule else rule
        raise Refusal(rule, f"{character.name} cannot be parted from {host.name}.")
    if host.whereabouts is not Whereabouts.TABLE:
        raise Refusal("CHR-5", f"{character.name} is off the table with {host.name}.")
    if guest.home in host.this_turn.joined:
        raise Refusal("CHR-5", f"{character.name} cannot join and leave {host.name} in one turn.")
    if any(model.stupefied for model in host.party_of(guest)):
        raise Refusal("PSY-26", f"{character.name} is overcome by stupidity, and cannot leave {host.name}.")
    charging = any(charge.unit == host.id for charge in position.charges)
    if is_pinned(position, host) or charging or host.this_turn.halted:
        raise Refusal(
            "CHR-5", f"{character.name} cannot leave a unit that is fighting, fleeing, charging or held up."
        )
    host, alone = parted(position, host, guest)
    return position.with_units(host, alone), alone, host


def stepping_out(position: Position, host: Unit, alone: Unit) -> Unit | None:
    """Returns a character who has just left a block, moved clear of its front rank. None if there is no room."""
    if host.formed and host.models:
        right, ahead = host.pose.to_local(alone.pose.at)
        step = alone.models[0].depth - ahead
        pose = Pose(*host.pose.to_table(right, ahead + step), host.pose.facing)
        alone = alone.at(pose).having(spent=alone.this_turn.spent + step)
    return alone if has_room(position, alone) else None


def dropping_back(position: Position, host: Unit, alone: Unit) -> Unit | None:
    """Returns a character who has just left a block, moved clear of its rear rank. None if there is no room."""
    if host.formed and host.models:
        right, _ = host.pose.to_local(alone.pose.at)
        alone = alone.at(Pose(*host.pose.to_table(right, -host.tray[2] - CLEARANCE), host.pose.facing))
    return alone if has_room(position, alone) else None


def may_join(unit: Unit) -> bool:
    """Returns whether it is a character by himself, or one who rides a monster (CHR-3)."""
    return unit.category is Category.CHARACTER or (unit.category is Category.MONSTER and bool(unit.rider))


def can_host(unit: Unit, guest: Unit) -> bool:
    return (
        bool(unit.living)
        and unit.category not in (Category.CHARACTER, Category.MONSTER)
        and Trait.NO_GUESTS not in unit.rules
        and not unit.attached_to
        and unit.body not in unit.members
        and (not guest.rider or _has_place_for_mount(unit))
        and not actions.BE_JOINED.forbidden(unit, guest)
    )


def _has_place_for_mount(unit: Unit) -> bool:
    return unit.category is Category.REGIMENT and unit.formation.rectangular and not unit.body


def _why_unwelcome(position: Position, host: Unit, character: Unit) -> Reason | None:
    """Returns what keeps a friend out of a unit, which may be an item that only their own side knows of."""
    secret = (
        rule for model in host.models for item in secret_items(position, model) for rule in item.confers
    )
    return actions.BE_JOINED.among([*rules_in_force(host), *rules_named(secret)]).forbidden(host, character)


def plan_joining(position: Position, character: Unit, host: Unit) -> Plan:
    is_ridden = character.category is Category.MONSTER and position.standing_in(character.id).rider
    if not (character.category is Category.CHARACTER or is_ridden):
        raise Refusal("CHR-3", f"Only a character can join a unit, and {character.name_is} not one.")
    if position.host_of(character.id) is host:
        raise Refusal("CHR-3", f"{character.name} is with {host.name} already.")
    position, character, old_host = leaving(position, character)
    check_free(position, character)
    if host.side is character.side and (reason := _why_unwelcome(position, host, character)):
        raise Refusal(*reason)
    if character.rider and not _has_place_for_mount(host):
        raise Refusal(
            "CHR-3",
            f"{character.name} can join only a regiment in ranks that has no other monster or engine in it.",
        )
    if host.side is not character.side or not host.on_table or not can_host(host, character):
        raise Refusal("CHR-3", f"{character.name} can join only a friendly regiment or a machine's crew.")
    if host.fleeing:
        raise Refusal("CHR-4", f"{host.name_is} fleeing, and cannot be joined.")
    approach = plan_contact(position, character, host, [old_host.id] if old_host else [])
    character = approach.units[0]
    grown, emptied = joined(host, character)
    if not has_room(position.with_units(emptied), grown):
        raise Refusal("CHR-3", f"There is no room for {host.name} to take in {character.name}.")
    # CHR-3: the unit may use no more of its move than he has left of his.
    spent = max(
        host.this_turn.spent, character.this_turn.spent / movement_rate(character) * movement_rate(host)
    )
    marchers = (model.id for model in character.models if character.this_turn.marched)
    grown = grown.having(
        spent=spent,
        joined=(*host.this_turn.joined, character.id),
        have_shot=(*host.this_turn.have_shot, *marchers),
    )
    plan = Plan(
        "CHR-3", f"{character.name} joins {host.name}.", (grown, emptied), approach.marks, path=approach.path
    )
    return plan.leaving(old_host) if old_host else plan


def release_survivors(battle: Battle) -> None:
    """Parts characters from a unit that they have outlived, once it is out of combat."""
    for unit in battle.position.on_table:
        only_guests = len(unit.joiners) == len(unit.standing) - bool(unit.machine)
        if only_guests and not unit.garrison and not battle.position.is_engaged(unit.id):
            for guest in unit.joiners:
                host, alone = parted(battle.position, battle.unit(unit.id), guest)
                host, alone = replace(host, trophies=()), replace(alone, trophies=host.trophies)
                alone = replace(alone, this_turn=unit.this_turn, flees_from=unit.flees_from)
                if has_room(battle.position.with_units(host), alone):
                    battle.put(replace(host, fleeing=host.fleeing and bool(host.living)), alone)

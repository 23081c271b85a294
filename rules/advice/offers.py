"""What a unit may be ordered to do now. Pages and computer players both choose from this."""

from collections.abc import Iterator
from math import ceil, dist

from msgspec.structs import replace

from rules import rulebook  # noqa: F401  (enrols the planners)
from rules.advice.overlays import arc_of, reach_of
from rules.advice.spells import spellbook
from rules.advice.terms import Advice, Gesture, Offer
from rules.buildings.damage import structures
from rules.characters.joining import can_host, leaving
from rules.events import Drawing, Mark
from rules.formation import file_count, places_filled
from rules.machines.artillery import Artillery, guess_range
from rules.machines.crews import crew_of, wants_crew
from rules.magic.items.powers import uses_open_to
from rules.magic.moving import MAGIC_MOVE
from rules.magic.spells.book import ANYWHERE
from rules.magic.targets import casters
from rules.monsters.diving import check_diver
from rules.monsters.flying import check_may_descend
from rules.movement.charges import check_charger, setting_off
from rules.movement.manoeuvres import left_to_go
from rules.movement.rates import charge_move, check_free, flies, moves_left
from rules.movement.reforming import can_form_ranks
from rules.movement.roaming import can_snake
from rules.names import UnitId, inches
from rules.orders import (
    Advance,
    ChangeFormation,
    Charge,
    Demolish,
    Deploy,
    Fire,
    FlyHigh,
    Join,
    LeaveMachine,
    Move,
    Occupy,
    Order,
    Reform,
    Shoot,
    SpreadOut,
    Steer,
    StepUp,
    Turn,
    Wheel,
    kind_of,
)
from rules.parts import Trait
from rules.plans import Plan, plan_for
from rules.position import Position
from rules.questions import Orders
from rules.refusal import Refusal
from rules.scenarios.placing import zone
from rules.secrets import View
from rules.shooting.methods import check_ready, shooters, weapon_of
from rules.shooting.targets import conspicuous
from rules.units import Category, Unit, Whereabouts

_WINDS = ("north", "east", "south", "west")

__all__ = ["Advice", "Gesture", "Offer", "advise", "preview"]


def advise(view: View, unit_id: UnitId) -> Advice:
    position, question = view.position, view.question
    unit = position.named(unit_id)
    if not isinstance(question, Orders) or unit.side is not question.side or question.kind not in _ADVISERS:
        return Advice()
    try:
        return _ADVISERS[question.kind](view, question, unit)
    except Refusal as refusal:
        return Advice(refusal.reason)


def preview(view: View, order: Order) -> Plan:
    """What an order would do, or a `Refusal`. It rolls nothing."""
    if not isinstance(view.question, Orders):
        raise Refusal("", "It is not your turn to give orders.")
    return plan_for(view.position, view.question, order)


def _offer(view: View, label: str, order: Order, target: UnitId | None = None) -> Offer:
    try:
        plan = preview(view, order)
    except Refusal as refusal:
        return Offer(label, order, target, refusal=refusal.reason, rule=refusal.rule)
    return Offer(
        label, order, target, plan.warning or plan.brief, doubtful=bool(plan.warning), rule=plan.rule
    )


def _possible(offers: Iterator[Offer]) -> list[Offer]:
    return [offer for offer in offers if not offer.refusal]


def _best_first(offers: Iterator[Offer]) -> tuple[Offer, ...]:
    return tuple(sorted(offers, key=lambda offer: (bool(offer.refusal), offer.doubtful)))


def _nearest_first(position: Position, unit: Unit) -> list[Unit]:
    return sorted(position.enemies_of(unit), key=lambda enemy: dist(enemy.centre, unit.centre))


def _deployment(view: View, question: Orders, unit: Unit) -> Advice:
    position = view.position
    if unit.id not in question.units:
        return Advice("" if unit.on_table or not unit.models else "It cannot be placed yet.")
    hosts = [
        host for host in position.troops(unit.side) if unit.category is Category.CHARACTER and can_host(host)
    ]
    otherwise = ", or on a unit to join it" if hosts else ""
    marks = [Mark(Drawing.ZONE, tuple(zone(position.table, unit.side).points))]
    if Trait.INFILTRATES in unit.rules:
        otherwise = ", or anywhere outside the enemy's where he cannot see it"
        barred = tuple(zone(position.table, unit.side.enemy).points)
        marks.append(Mark(Drawing.ARC, barred, label="The enemy's zone"))
    return Advice(
        f"Place it in your zone{otherwise}.",
        Gesture.DEPLOY,
        tuple(
            _possible(
                _offer(view, f"With {host.name}", Deploy(unit.id, host.centre), host.id) for host in hosts
            )
        ),
        marks=tuple(marks),
        most_files=len(unit.stands) if unit.ranked or unit.skirmishing else 0,
        may_skirmish=Trait.SKIRMISH in unit.rules,
    )


def _charges(view: View, question: Orders, unit: Unit) -> Advice:
    if unit.whereabouts is Whereabouts.ALOFT:
        check_diver(unit)
        prey = [
            enemy for enemy in (*view.position.on_table, *view.position.aloft) if enemy.side is not unit.side
        ]
        dives = (_offer(view, f"Dive on {enemy.name}", Charge(unit.id, enemy.id), enemy.id) for enemy in prey)
        return Advice("It is flying high, and may dive on any enemy.", offers=_best_first(dives))
    position, unit = setting_off(view.position, unit)
    check_charger(position, unit)
    offers = (
        _offer(view, f"Charge {e.name}", Charge(unit.id, e.id), e.id) for e in _nearest_first(position, unit)
    )
    reach = charge_move(unit)
    return Advice(
        f"It charges {inches(reach)}. Pick an enemy.",
        offers=_best_first(offers),
        marks=(arc_of(unit, reach),),
    )


def _moves(view: View, question: Orders, unit: Unit) -> Advice:
    """Items can be used even by one who cannot move."""
    uses = _uses(view, unit)
    try:
        advice = _ways_to_move(view, unit)
    except Refusal as refusal:
        advice = Advice(refusal.reason)
    return replace(advice, offers=(*advice.offers, *uses))


def _uses(view: View, unit: Unit) -> list[Offer]:
    return [
        Offer(label, use, note=plan.brief if plan.brief != label else "", rule=plan.rule)
        for label, use, plan in uses_open_to(view.position, unit)
    ]


def _ways_to_move(view: View, unit: Unit) -> Advice:
    position = view.position
    if unit.whereabouts is Whereabouts.ALOFT:
        check_may_descend(unit)
        return Advice("It is flying high. Point anywhere to bring it down, or leave it there.", Gesture.MOVE)
    if position.is_engaged((position.host_of(unit.id) or unit).id):
        offers = _possible(iter([_offer(view, "Get into the fight", StepUp(unit.id))]))
        return Advice("It is in close combat, and cannot move.", offers=tuple(offers))
    files = len(unit.stands) if unit.models and (can_form_ranks(unit) or unit.skirmishing) else 0
    if unit.this_turn.rallied and can_form_ranks(unit):
        return Advice(
            "It has rallied, and may take any formation and facing.",
            forms=(kind_of(Reform),),
            most_files=files,
        )
    position, unit, _ = leaving(position, unit)
    check_free(position, unit)
    if unit.garrison:
        doors = (
            _offer(view, f"Come out to the {name}", Reform(unit.id, unit.files, 90 * n))
            for n, name in enumerate(_WINDS)
        )
        summary = "It holds a building. Point to the side on which it should come out."
        return Advice(
            summary, Gesture.MOVE, tuple(_possible(doors)), (kind_of(Reform),), most_files=len(unit.stands)
        )
    forms: list[type[Order]] = [Advance, Wheel, ChangeFormation] if unit.ranked else [Advance]
    forms += [ChangeFormation] * (unit.skirmishing and files > 1) + [Reform] * (
        can_form_ranks(unit) and not unit.this_turn.moved
    )
    return Advice(
        left_to_go(unit),
        Gesture.MOVE,
        (*_possible(_manoeuvres(view, unit)), *_possible(_joinings(view, position, unit))),
        tuple(map(kind_of, forms)),
        tuple(reach_of(unit, length) for length in reversed(moves_left(unit)) if length > 0.05),
        most_files=files,
        may_snake=can_snake(unit),
        one_by_one=unit.skirmishing and files > 1,
    )


def _manoeuvres(view: View, unit: Unit) -> Iterator[Offer]:
    walk, march = moves_left(unit)
    for verb, length in (("Fly" if flies(unit) else "Advance", walk), ("March", march)):
        if length > 0.05:
            yield _offer(view, f"{verb} {inches(length)}", Advance(unit.id, length))
    if unit.ranked:
        yield _offer(view, "Turn left", Turn(unit.id, -90))
        yield _offer(view, "Turn right", Turn(unit.id, 90))
        yield _offer(view, "Turn about", Turn(unit.id, 180))
        ranks = ceil(places_filled(unit) / file_count(unit))
        for label, wanted in (("Add a rank", ranks + 1), ("Drop a rank", ranks - 1)):
            if wanted:
                yield _offer(view, label, ChangeFormation(unit.id, ceil(places_filled(unit) / wanted)))
        yield _offer(view, "Spread out to skirmish", SpreadOut(unit.id))
    for _, feature in structures(view.position.table):
        if feature.shape.near(unit.outline, walk + 1):
            yield _offer(view, f"Occupy the {feature.name}", Occupy(unit.id, feature.shape.centre))
            yield _offer(view, f"Attack the {feature.name}", Demolish(unit.id, feature.shape.centre))
    if Trait.FLIES in unit.rules:
        yield _offer(view, "Fly high", FlyHigh(unit.id))
    if unit.machine:
        yield _offer(view, "Abandon the machine", LeaveMachine(unit.id))


def _joinings(view: View, position: Position, unit: Unit) -> Iterator[Offer]:
    for friend in position.on_table:
        if unit.category is Category.REGIMENT and not friend.body:
            continue
        if friend.side is unit.side and friend.id != unit.id and friend.outline.near(unit.outline, 20):
            verb = (
                "Take over"
                if wants_crew(friend) and crew_of(unit)
                else "Take up"
                if friend.body in friend.members
                else "Join"
            )
            yield _offer(view, f"{verb} {friend.name}", Join(unit.id, friend.id), friend.id)


def _shooting(view: View, question: Orders, unit: Unit) -> Advice:
    position = view.position
    unit = position.host_of(unit.id) or unit
    method, weapon = check_ready(position, unit), weapon_of(unit)
    assert weapon
    enemies = _nearest_first(position, unit)
    if isinstance(method, Artillery):
        allowance = unit.tray[2] / 2 + method.allowance
        least, most = guess_range(weapon)

        def laid_on(enemy: Unit) -> Offer:
            guess = min(max(round(2 * (dist(unit.centre, enemy.centre) - allowance)) / 2, least), most)
            return _offer(view, f"Fire at {enemy.name}", Fire(unit.id, enemy.centre, guess))

        return Advice(
            f"Point the {weapon.name} and guess the range, up to {inches(most)}.",
            Gesture.AIM,
            tuple(_possible(laid_on(enemy) for enemy in enemies if not position.is_engaged(enemy.id)))
            if position.terms.measuring
            else (),
            guess_range=(least, most),
            guess_from=(unit.centre, allowance),
        )
    named = [(enemy.id, enemy.name) for enemy in enemies]
    named += [
        (model.home, position.units[model.home].name) for enemy in enemies for model in conspicuous(enemy)
    ]
    offers = _best_first(_offer(view, f"Shoot at {name}", Shoot(unit.id, key), key) for key, name in named)
    if method.hits_structures:
        walls = (
            _offer(view, f"Shoot at the {f.name}", Shoot(unit.id, key))
            for key, f in structures(position.table)
        )
        offers += tuple(replace(offer, doubtful=True) for offer in _possible(walls))
    divisible = weapon.method == "volley" and len(shooters(unit)) > 1
    return Advice(
        f"The {weapon.name} reaches {inches(weapon.range)}. Pick a target.",
        offers=offers,
        forms=(kind_of(Shoot),) if divisible and any(len(enemy.models) == 1 for enemy in enemies) else (),
        marks=(reach_of(unit, weapon.range) if weapon.pivots else arc_of(unit, weapon.range),),
    )


def _steering(view: View, question: Orders, unit: Unit) -> Advice:
    if unit.id not in question.units:
        return Advice()
    distance = unit.this_turn.must_go
    near = (enemy for enemy in _nearest_first(view.position, unit) if unit.is_within(distance + 6, enemy))
    return Advice(
        f"It must go {inches(distance)}, with one wheel. Point where it should head; turn the ghost to wheel later.",
        Gesture.MOVE,
        _best_first(
            _offer(view, f"Head for {enemy.name}", Move(unit.id, enemy.centre), enemy.id) for enemy in near
        ),
        (kind_of(Steer),),
        (Mark(Drawing.RING, (unit.centre,), distance + unit.tray[2] / 2),),
    )


def _casting(view: View, question: Orders, unit: Unit) -> Advice:
    """For a regiment, the spells of the wizards who stand in it."""
    position = view.position
    who = [
        caster for caster in casters(position, unit.side) if unit.id in (caster.unit.id, caster.model.home)
    ]
    book = [page for caster in who for page in spellbook(position, caster)]
    offers = [offer for _, castings in book for offer in castings]
    summary = "Pick a spell, and then its target." if offers else "It has nothing that it can cast."
    for key in dict.fromkeys(caster.model.home for caster in who):
        offers += _uses(view, position.units[key])
    return Advice(summary, offers=tuple(offers), spells=tuple(spell for spell, _ in book))


def _magic_move(view: View, question: Orders, unit: Unit) -> Advice:
    if unit.id not in question.units:
        return Advice()
    reach, standing_in = unit.this_turn.must_go, view.position.host_of(unit.id) or unit
    charges = (
        _offer(view, f"Charge {e.name}", Charge(unit.id, e.id), e.id)
        for e in _nearest_first(view.position, standing_in)
    )
    ring = (Mark(Drawing.RING, (standing_in.centre,), reach),) if reach < ANYWHERE else ()
    return Advice(
        "Point where the spell should put it down.", Gesture.MOVE, tuple(_possible(charges)), marks=ring
    )


_ADVISERS = {
    "casting": _casting,
    MAGIC_MOVE: _magic_move,
    "deployment": _deployment,
    "charges": _charges,
    "moves": _moves,
    "steering": _steering,
    "shooting": _shooting,
}

"""Builds the context of the selected unit: its card, its options, and what the page's script needs to move it."""

from collections.abc import Iterator

from msgspec.structs import replace

from games.table.crew import figures
from games.table.drawing.svg import number
from games.table.panels import Context
from rules.analysis.advice import odds_text
from rules.analysis.advice.cards import Card, PartLine, card
from rules.analysis.advice.crews import moved_on
from rules.analysis.advice.notes import Note
from rules.analysis.advice.offering import preview
from rules.analysis.advice.predictions import MOST_WITH_ODDS
from rules.analysis.advice.terms import Advice, Offer
from rules.analysis.odds.budget import Budget, OverBudget
from rules.chapters.deployment.orders import infiltrates
from rules.chapters.movement.rates import moves_left
from rules.engine.events import Drawing
from rules.engine.views import View
from rules.geometry.points import Pose, middle
from rules.model.formations.layout import stand_pose
from rules.model.parts import Role
from rules.model.units import Unit
from rules.names import UnitId
from rules.orders import Deploy, Move, Steer, kind_of
from rules.refusal import Refusal

MOST_SIMULATED = 5  # offers whose odds are simulated; any other shows its odds when it is previewed


def context(view: View, unit_id: UnitId, advice: Advice) -> Context:
    unit, host = view.position.units[unit_id], view.position.host_of(unit_id)
    offers = [offer for offer in advice.offers if not (offer.refusal or offer.group)]
    budget = Budget(runs=0)
    offers, simulated = _with_odds(view, offers, budget)
    simulated, spells = simulated[:MOST_SIMULATED], []
    for spell in (spell for spell in advice.spells if not spell.refusal):
        castings, waiting = _with_odds(view, [o for o in advice.offers if o.group == spell.group], budget)
        spells.append((spell, castings))
        simulated += waiting  # the page asks only for those of the spell that is picked
    stands = unit.stands if advice.one_by_one else ()
    facts, steering = card(view, unit_id), kind_of(Steer) in advice.forms
    # One who is steered must go somewhere, so a course that falls short is still worth showing.
    doubtful = [offer for offer in offers if offer.doubtful and not steering]
    standing = host or unit
    if crew := moved_on(view.position, unit):
        advice = replace(advice, summary=f"They are now with {crew[0][1].name}.")
    return {
        "unit": unit,
        "host": host,
        "card": facts,
        "lines": list(_profiles(facts, standing)),
        "leadership_differs": any(
            line.count and line.profile.ld not in (0, facts.leadership) for line in facts.lines
        ),
        "figures": figures(view.position, unit_id),
        "steering": steering,
        "may_wheel": steering and _is_legal(view, Steer(unit_id, degrees=1)),
        "directing": unit.this_turn.awaits_direction and bool(advice.gesture),
        "may_pivot": steering and _is_legal(view, Steer(unit_id, pivot=1)),
        "advice": advice,
        "offers": offers,
        "simulated": simulated,
        "likely_first": sorted(offers, key=lambda offer: offer in doubtful),
        "spells": spells,
        "infiltrating": infiltrates(view.position, unit),
        "targets": [view.position.units[offer.target] for offer in offers if offer.target],
        "refused": [offer for offer in advice.offers if offer.refusal],
        "pose": written(_starting_pose(unit, host, advice)),
        "inches_left": "advance" in advice.forms and _inches_left(unit),
        "facing": round(unit.pose.facing) % 360,
        "guess_from": advice.guess_from
        and " ".join(map(number, (*advice.guess_from[0], advice.guess_from[1]))),
        "guns_to_follow": view.position.this_phase.guessing
        and view.question is not None
        and any(key != unit_id for key in view.question.units),
        "stands": [
            {"models": [model.id for model in stand], "pose": written(stand_pose(unit, stand))}
            for stand in stands
        ],
    }


def _with_odds(view: View, offers: list[Offer], budget: Budget) -> tuple[list[Offer], list[Offer]]:
    """Returns the offers with odds in their notes, and those whose odds must be simulated."""
    shown, simulated = list(offers), []
    for place, offer in enumerate(offers[:MOST_WITH_ODDS]):
        try:
            if not offer.doubtful and (brief := odds_text.in_brief(view.position, offer.order, budget)):
                shown[place] = replace(offer, note=f"{offer.note} {brief}")
        except OverBudget:
            simulated.append(offer)
    return shown, simulated


def pose_moved_by(order: Deploy | Move, unit: Unit) -> Pose:
    """Returns the point of a unit that an order brings to its spot."""
    if isinstance(order, Move):
        for stand in unit.stands:
            if any(model.id == order.model for model in stand):
                return stand_pose(unit, stand)
    return unit.pose


def written(pose: Pose) -> str:
    return " ".join(number(value, 3) for value in (pose.x, pose.y, pose.facing))


def _inches_left(unit: Unit) -> str:
    """Returns what is left of its walk, or else of its march, rounded down."""
    walk, march = moves_left(unit)
    return number(int((walk or march) * 10) / 10)


def _is_legal(view: View, order: Steer) -> bool:
    try:
        preview(view, order)
    except Refusal:
        return False
    return True


def _starting_pose(unit: Unit, host: Unit | None, advice: Advice) -> Pose:
    """Returns where a drag or a nudge begins: the unit's front, or for one in reserve the middle of its zone."""
    if host and host.on_table:
        guest = next(model for model in host.models if model.home == unit.id)
        return host.pose_of(guest).advanced(guest.depth / 2)
    zone = next((mark for mark in advice.marks if mark.drawing is Drawing.ZONE), None)
    if zone and not unit.on_table:
        return Pose(*middle(zone.points), unit.side.forward)
    return unit.pose


def _profiles(card: Card, unit: Unit) -> Iterator[PartLine]:
    """Yields a card's profiles, without the figures that only the referee uses: a fitting's Wounds, and a gun's BS."""
    roles = {model.part.name: model.part.role for model in (*unit.lost, *unit.models)}
    for line in card.lines:
        match roles.get(line.name):
            case Role.FITTING:
                yield replace(line, profile=replace(line.profile, w=0), wounds=0)
            case Role.MACHINE:
                weapons = tuple(_without_name(note, line.name) for note in line.equipment)
                yield replace(line, profile=replace(line.profile, bs=0), equipment=weapons)
            case _:
                yield line


def _without_name(weapon: Note, machine: str) -> Note:
    """Returns only a weapon's figures, if it has the name of the machine that it stands beside."""
    name, _, figures = weapon.text.removesuffix(")").partition(" (")
    return replace(weapon, text=figures) if figures and name.lower() == machine.lower() else weapon

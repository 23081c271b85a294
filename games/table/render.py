"""Renders the answers to what a page asks: a selection, a preview, a survey or a refusal. htmx swaps them in."""

from django.utils.safestring import SafeString
from msgspec.structs import replace

from games.battles.scenes import Scene
from games.table import odds, order_previews, selected
from games.table.drawing.marks import marks
from games.table.drawing.svg import joined, tag
from games.table.drawing.threats import lines_to, outlines
from games.table.fragments import fragment, into, into_svg
from games.table.panels import Context
from rules.analysis.advice import offering, offers
from rules.analysis.advice.deploying import blind_guns
from rules.analysis.advice.notes import changes_of_place
from rules.analysis.advice.threats import must_guess, reaches, sightings, threats_from
from rules.chapters.movement.travel import hazards
from rules.engine.views import View
from rules.model.units import Unit
from rules.names import Side, UnitId
from rules.orders import Deploy, Order
from rules.refusal import Refusal


def selection(scene: Scene, unit_id: UnitId) -> str:
    """Renders a unit's card, what it may do, and its reach on the table. An unknown unit clears all three."""
    position = scene.view.position
    if unit_id not in position.units:
        return no_selection()
    advice = offers.advise(scene.view, unit_id)
    standing = position.standing_in(unit_id)
    context = selected.context(scene.view, unit_id, advice) | odds.of_combat(scene, standing)
    panels = (into(name, fragment(name, context)) for name in ("card", "options"))
    return joined([*panels, into_svg("advice", marks(advice.marks, standing.pose.facing))])


def preview(scene: Scene, order: Order) -> str:
    try:
        plan = offering.preview(scene.view, order)
    except Refusal as refused:
        context: Context = {"refusal": refused}
        drawn, outlook = order_previews.crossed_out(scene.view.position, order), SafeString()
    else:
        warnings = [plan.warning, *(text for _, text in hazards(scene.view.position, plan))]
        if isinstance(order, Deploy):
            warnings += blind_guns(scene.view.position, plan)
        warning = " ".join(dict.fromkeys(filter(None, warnings)))
        sequel = " ".join((plan.outlook, *changes_of_place(scene.view.position, plan))).strip()
        context = {"plan": replace(plan, warning=warning, outlook=sequel)}
        outlook = fragment("odds", odds.of_order(scene, order, plan))
        drawn = order_previews.of_plan(scene.view.position, order, plan, scene.memo)
    drawn = joined([drawn, order_previews.terrain_ghost(scene.view, order)])
    # Morphed, so that a ghost that is dragged is only moved, and the browser need not build its models again.
    layer = into_svg("ghosts", drawn, "innerMorph")
    return joined([into("plan", fragment("plan", context)), into("odds", outlook), layer])


def survey(scene: Scene, unit_id: UnitId, threats: bool, sight: bool = True) -> str:
    """Renders what one unit sees, and where the viewer's enemies can strike."""
    position = scene.view.position
    unit = position.standing_in(unit_id) if unit_id in position.units else None
    dangers = _threats(scene.view, unit) if threats and position.may_measure else ""
    seen = marks(sightings(position, unit)) if sight and unit and unit.on_table else ""
    return into_svg("survey", joined([tag("g", dangers, class_="threats"), tag("g", seen, class_="sight")]))


def _threats(view: View, selected: Unit | None) -> SafeString:
    """Draws every enemy's threats, and marks those that reach the viewer's selected unit."""
    position = view.position
    threats = [each for side in Side if side is not view.audience for each in threats_from(position, side)]
    drawn = outlines(position, threats, selected.id if selected else "")
    if not (selected and selected.on_table and selected.side is view.audience):
        return drawn
    if must_guess(position, selected):
        return drawn
    reaching = [threat for threat in threats if reaches(position, threat, selected)]
    return joined([drawn, lines_to(position, selected, reaching)])


def receipt(number: int, scene: Scene) -> str:
    """Says which of a page's queries a reply answers, and for which version. `static/js/socket.js` reads it."""
    return f"<!--reply {number} {scene.version}-->" if number else ""


def refusal(refusal: Refusal) -> str:
    return into("refusal", fragment("plan", {"refusal": refusal}))


def no_selection() -> SafeString:
    return joined([into("card", ""), into("options", ""), into_svg("advice", "")])

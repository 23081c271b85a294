"""Draws the emblem that stands for a unit's figures while they are too small to see: its kind, facing and strength."""

from enum import StrEnum
from math import dist

from django.utils.safestring import SafeString
from msgspec import Struct

from games.table.drawing.svg import classes, tag, turned
from rules.analysis.advice.cards import headcount
from rules.geometry.points import Point
from rules.model.parts import Size
from rules.model.units import Category, Unit

_BROAD = 2.2  # inches each way, from which a unit shows all round its emblem
_SIDEARM = 8  # inches: a weapon of no longer range does not make its bearers shooters


class Kind(StrEnum):
    """Each has a piece named `art-kind-…` in `emblems.svg`."""

    FOOT = "foot"
    HORSE = "horse"
    SHOOTERS = "shooters"
    GUN = "gun"
    CHARIOT = "chariot"
    MONSTER = "monster"
    SWARM = "swarm"
    HERO = "hero"
    WIZARD = "wizard"


class Emblem(Struct, frozen=True):
    at: Point
    facing: float
    kind: Kind
    strength: str
    is_broad: bool
    is_pointed: bool  # as it may hide the unit's own front
    is_starred: bool  # as it may hide a character who has joined the unit


def emblem_of(unit: Unit) -> Emblem:
    is_deep = (unit.formed or unit.garrison) and unit.tray[2] >= _BROAD
    is_broad = is_deep and unit.frontage >= _BROAD
    return Emblem(
        min(unit.centres, key=lambda centre: dist(centre, unit.centre)) if unit.loose else unit.centre,
        unit.pose.facing,
        kind_of(unit),
        _strength(unit),
        is_broad,
        is_pointed=not (is_deep or unit.loose),
        is_starred=not is_broad and any(model.home != unit.id for model in unit.characters),
    )


def emblem(drawn: Emblem, *, is_fighting: bool = False) -> SafeString:
    """Draws an emblem round the origin. Its pointer faces as the unit does, and the rest stays upright."""
    face = tag(
        "g",
        tag("use", href=f"#art-kind-{drawn.kind}"),
        tag("use", href="#art-led") if drawn.is_starred else "",
        tag("text", drawn.strength) if drawn.strength else "",
        class_="upright",
        transform=turned(-drawn.facing),
    )
    pieces = [face]
    if not drawn.is_broad:
        pieces.insert(0, tag("use", href="#art-pointed-disc" if drawn.is_pointed else "#art-disc"))
        if is_fighting:  # as a small unit's emblem may hide the crossed swords
            pieces.insert(0, tag("use", href="#art-burst", transform="scale(1.25)"))
    return tag("g", *pieces, class_=classes("emblem", broad=drawn.is_broad), transform=turned(drawn.facing))


def kind_of(unit: Unit) -> Kind:
    if unit.body and unit.body.home == unit.id:
        return Kind.MONSTER if unit.body.is_monster else Kind.CHARIOT
    # The largest of the rank and file, as a pack is known by its beasts and not by their handlers.
    model = max(unit.members, key=lambda model: (model.is_trooper, model.width))
    part = model.part
    if unit.machine or model.team:
        return Kind.GUN
    if unit.category is Category.CHARACTER:
        return Kind.WIZARD if part.level else Kind.HERO
    if part.figure == "swarm":
        return Kind.SWARM
    if part.steed:
        return Kind.HORSE
    if unit.category is Category.MONSTER or part.size > Size.MAN:
        return Kind.MONSTER
    return Kind.SHOOTERS if part.missile_weapon and part.missile_weapon.range > _SIDEARM else Kind.FOOT


def _strength(unit: Unit) -> str:
    """Returns the number of models, or for one that is alone and hurt, the wounds that it has left."""
    if heads := headcount(unit):
        return str(heads)
    model = unit.standing[0]
    return f"{model.wounds_left}/{model.part.profile.w}" if model.wounds else ""

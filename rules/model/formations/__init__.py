"""Defines `Formation`: how a unit's models stand, and what that lets the unit do.

A subclass enrols itself by its slug, which is what a unit stores. Other code asks a formation what it can do, and never
which one it is.
"""

from abc import ABC, abstractmethod
from math import dist
from typing import TYPE_CHECKING

from msgspec.structs import replace

from rules.geometry.points import Point
from rules.geometry.shapes import Shape
from rules.model.models import Duty, Model
from rules.names import ModelId

if TYPE_CHECKING:
    from rules.model.units import Unit

FORMATIONS: dict[str, "Formation"] = {}
# CMD-2: troopers fall first, then these in turn.
LAST_TO_FALL = {Duty.MUSICIAN: 1, Duty.STANDARD: 2, Duty.LEADER: 3}


class Formation(ABC):
    slug: str
    formed = False  # it wheels as one body, takes characters into its ranks, and leaves no gaps
    rectangular = False  # it has files and cells, so it can turn, add ranks and lap round
    has_faces = False  # an enemy gains by fighting its flank or rear
    can_be_lapped = False  # COM-35
    loose = False  # its models stand apart, and face any way
    skirmishing = False  # SKI-1
    garrison = False  # it holds a building (BLD-1)
    serves_gun = False  # its models are drawn as a crew at work
    follows_leader = False  # each model moves in the steps of the one ahead
    move_rule = "CHR-2"  # cited when it moves freely

    def __init_subclass__(cls, slug: str) -> None:
        cls.slug = slug
        if FORMATIONS.setdefault(slug, enrolled := cls()) is not enrolled:
            raise ValueError(f"Two formations have the slug {slug!r}.")

    def arrange(self, unit: "Unit", files: int = 0) -> "Unit":
        """Returns the unit in this formation's standard shape, behind the same front edge."""
        return replace(self.layout(unit, files or unit.files), formation_slug=self.slug)

    @abstractmethod
    def layout(self, unit: "Unit", files: int) -> "Unit":
        """Returns the unit with each model in its place, and with the tray that encloses them."""

    def close_up(self, unit: "Unit") -> "Unit":
        """Returns the unit after losses. A formed unit closes its ranks, and in any other the models stay put."""
        return self.layout(unit, unit.files) if self.formed and unit.standing else unit

    def footprint(self, unit: "Unit") -> tuple[Shape, ...]:
        """Returns the ground that nobody else may stand on."""
        if self.formed or self.garrison:
            return (unit.block, *map(unit.base_of, unit.lapping))
        return tuple(unit.bases[model.id] for model in unit.standing or unit.models)

    def fighting_ground(self, unit: "Unit") -> dict[ModelId, Shape]:
        """Returns the ground that each model holds. It fights whoever touches that (COM-3)."""
        return unit.bases

    def fights_over(self, unit: "Unit", model: Model) -> list[Model]:
        """Returns those over whom a model may strike from behind, if it has the reach (WPN-7)."""
        return []

    def rank_bonus(self, unit: "Unit") -> int:
        """Returns what its ranks are worth while it is in good order (COM-12)."""
        return 0

    def next_casualty(self, unit: "Unit", alike: list[Model], threat: Point | None) -> Model:
        """Returns which of these models falls first. A scattered group loses those furthest from the threat (SKI-9)."""
        if threat and (self.loose or unit.machine):
            alike = sorted(alike, key=lambda model: dist(unit.pose.to_table(model.x, model.y), threat))
        return min(reversed(alike), key=lambda m: (not m.wounds, LAST_TO_FALL.get(m.duty, 0), m.lapping))

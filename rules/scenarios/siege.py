"""Sets up the Siege of the guns, a demonstration that opens with every machine deployed and in range."""

from functools import cache
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from rules.armies.ready_made import ready_made
from rules.battle import Battle, queued, step
from rules.chapters.buildings.doors import inside
from rules.chapters.deployment.placing import standing
from rules.chapters.magic.dealing import deal_spells
from rules.chapters.sequence.battle import play_turn, take_the_field
from rules.geometry.points import Point, Pose
from rules.model.joining import joined
from rules.model.position import Position
from rules.model.terrain import Table
from rules.model.units import Category
from rules.names import Side, line_id_of
from rules.rulebook import battle_of
from rules.terms import Measuring, Scoring, Terms
from rules.utils.data_files import read_toml


class Camp(Struct, frozen=True, forbid_unknown_fields=True):
    army: str  # a ready-made one
    places: dict[str, Pose]
    garrisons: dict[str, Point] = {}  # a spot in the building that the unit holds


class Layout(Struct, frozen=True, forbid_unknown_fields=True):
    turns: int
    besiegers: Camp
    defenders: Camp
    table: Table
    summary: str
    briefing: str
    advice: str

    @property
    def is_playable(self) -> bool:
        """Returns whether both of its armies exist."""
        return {self.besiegers.army, self.defenders.army} <= ready_made().keys()


@cache
def layout() -> Layout:
    return read_toml(Path(__file__).with_suffix(".toml"), Layout)


def siege_of_the_guns(
    besiegers: Side = Side.SOUTH,
    scoring: Scoring = Scoring.BATTLE_BOOK,
    measuring: Measuring = Measuring.FREE,
) -> Position:
    """Returns the opening position, in which the besiegers take the first turn."""
    siege = layout()
    camps = {besiegers: siege.besiegers, besiegers.enemy: siege.defenders}
    rosters = {side: ready_made()[camp.army] for side, camp in camps.items()}
    terms = Terms(rosters[besiegers].points, siege.turns, scoring, measuring)
    position = battle_of(rosters, siege.table, terms)
    for side, camp in camps.items():
        position = _deployed(position, side, camp)
    if besiegers is Side.NORTH:
        position = _turned_round(position)
    return replace(position, first=besiegers, agenda=(queued(open_siege),))


@step("siege.open_siege")
def open_siege(battle: Battle) -> None:
    first = battle.position.first
    battle.log("BAT-2", battle.position.table.name, heading=True)
    battle.log("BAT-2", f"Both armies are in place, and {battle.name_of(first)} attack.", side=first)
    battle.then(deal_spells)
    battle.then(take_the_field)
    battle.then(play_turn, first)


def _deployed(position: Position, side: Side, camp: Camp) -> Position:
    for unit in (unit for unit in position.units.values() if unit.side is side):
        slug = line_id_of(unit.id)
        if pose := camp.places.get(slug):
            position = position.with_units(standing(unit, pose.at, pose.facing))
        elif spot := camp.garrisons.get(slug):
            building = next(feature for feature in position.table.features if feature.shape.contains(spot))
            position = position.with_units(inside(standing(unit, spot, 0), building))
    for unit in position.units.values():
        if unit.side is side and unit.category is Category.CHARACTER and unit.models and unit.attached_to:
            position = position.with_units(*joined(position.units[unit.attached_to], unit))
    return position


def _turned_round(position: Position) -> Position:
    middle = position.table.width / 2, position.table.depth / 2
    units = (unit.at(unit.pose.swung(middle, 180)) for unit in position.on_table)
    return replace(position.with_units(*units), table=position.table.turned_round())

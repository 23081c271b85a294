"""What troops are worth to whoever destroys them. Every decision is weighed in these points."""

from rules.computer.missions import decides_the_battle
from rules.miniatures import Duty
from rules.parts import Trait
from rules.position import Position
from rules.units import Unit

VICTORY_POINT = 100  # BAT-13
DECISIVE = 300  # more for a unit on which the scenario turns
_A_SCRATCH = 0.25
_MOURNING = 12  # for each unit that must test if the general falls (PSY-8)


def worth(position: Position, unit: Unit) -> float:
    """With its characters and its standard. Even the cheapest unit gives a victory point."""
    homes = dict.fromkeys(model.home for model in unit.models)
    prizes = sum(m.duty is Duty.STANDARD or Trait.GENERAL in m.part.rules for m in unit.models)
    points = sum(max(position.units[home].cost, VICTORY_POINT) for home in homes) + VICTORY_POINT * prizes
    if unit.includes(Trait.GENERAL):
        points += _MOURNING * len(position.friends_of(unit))
    return points + DECISIVE * decides_the_battle(position, unit)


def wounds_left(unit: Unit) -> int:
    """A gun is lost with its crew, however sound it is."""
    return max(sum(model.wounds_left for model in unit.models if not model.is_machine), 1)


def worth_of_wounds(position: Position, unit: Unit, wounds: float) -> float:
    """Only a whole unit scores, so they count in full only where a few more would finish it."""
    share = min(wounds / wounds_left(unit), 1)
    return worth(position, unit) * share * min(_A_SCRATCH + 2.5 * share, 1)

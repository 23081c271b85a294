"""The items of a panel that can be updated one by one, such as unit buttons, without sending the rest again."""

from django.utils.safestring import SafeString
from msgspec import Struct

from games.table.drawing.svg import joined
from games.table.fragments import macro
from rules.analysis.advice.cards import headcount
from rules.analysis.advice.crews import has_outlived_its_machine
from rules.model.units import Unit, Whereabouts
from rules.names import Side, UnitId


class Chip(Struct, frozen=True):
    """A button that selects a unit."""

    id: str
    unit: UnitId
    side: Side
    name: str
    strength: int
    whereabouts: str  # reserve, away, elsewhere, gone, or nothing for a unit that is in the battle
    paces: str = ""  # its walk and its march, if it may advance with others
    of_the_line: bool = False
    has_moved: bool = False  # and may move further


class Remark(Struct, frozen=True):
    id: str
    text: str


class PanelItems(tuple[Chip | Remark, ...]):
    def follow_from(self, before: "PanelItems") -> bool:
        """Returns whether these are all among the earlier items, and in the same order."""
        earlier = (item.id for item in before)
        return all(item.id in earlier for item in self)

    def changes_since(self, before: "PanelItems") -> SafeString:
        now = {item.id: item for item in self}
        return joined(
            macro("parts", "item", now[was.id], "outerHTML")
            if was.id in now
            else macro("parts", "deletion", was.id)
            for was in before
            if now.get(was.id) != was
        )


def chip(unit: Unit, standing: Unit, among: str, paces: str = "") -> Chip:
    """Returns the button of a unit, whose models are in `standing`."""
    waiting = standing.whereabouts if standing.whereabouts in (Whereabouts.RESERVE, Whereabouts.AWAY) else ""
    whereabouts = waiting if standing.models else "elsewhere" if has_outlived_its_machine(unit) else "gone"
    return Chip(f"{among}-{unit.id}", unit.id, unit.side, unit.name, headcount(unit), whereabouts, paces)

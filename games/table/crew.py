"""Builds the row of figures on a card: a machine and its crew, or a chariot, engine or monster and all aboard."""

from msgspec import Struct

from rules.analysis.advice.crews import gun_of, machine_model, own_crew
from rules.chapters.harm.casualties import is_captive
from rules.chapters.machines.crews import crew_of
from rules.model.models import Fate, Model
from rules.model.parts import Role
from rules.model.position import Position
from rules.model.units import Unit, Whereabouts
from rules.names import UnitId

_LOST = {Fate.SLAIN: "slain", Fate.RUN_DOWN: "run down", Fate.FLED: "run off", Fate.WRECKED: "lost"}
_ABSENT = {Whereabouts.SUSPENDED: "spellbound", Whereabouts.AWAY: "away"}
# How a man is drawn, if he is not just standing.
_POSES = {
    "serving": "serving",
    "at another gun": "serving",
    "fighting": "fighting",
    "fleeing": "running",
    "run off": "running",
    "slain": "fallen",
    "run down": "fallen",
}
_IN_TROUBLE = ("fighting", "fleeing", "abandoned")


class Figure(Struct, frozen=True):
    name: str
    state: str
    drawing: str
    wounds_left: int
    wounds: int
    unit: UnitId = ""  # in which it stands, unless it is lost
    place: str = ""  # the other machine that he serves, or that he came from
    is_named: bool = True  # a plain crewman's name is only read aloud

    @property
    def tone(self) -> str:
        return "lost" if not self.unit else "troubled" if self.state in _IN_TROUBLE else ""


def figures(position: Position, unit_id: UnitId) -> list[Figure]:
    """Returns the figures of the machine that a unit is, came from or pushes. The lost are shown too."""
    unit = position.standing_in(unit_id)
    # A character has nothing to do with an engine that his regiment pushes, unless he rides on it.
    if unit.id != unit_id and all(model.is_hero for model in unit.models if model.home == unit_id):
        return []
    if gun := gun_of(position, unit):
        return _of_gun(position, gun, unit)
    body = unit.body or next((model for model in unit.lost if model.is_body), None)
    return _of_body(position, body, unit) if body else []


def _of_gun(position: Position, gun: Unit, shown: Unit) -> list[Figure]:
    machine = machine_model(gun)
    assert machine
    state = "destroyed" if machine.fate else "manned" if crew_of(gun) else "abandoned"
    name = "Machine" if gun is shown else machine.part.name
    present = [(model, unit) for unit in {gun.id: gun, shown.id: shown}.values() for model in unit.models]
    others = [(model, unit) for model, unit in present if model.home != gun.id and not model.aboard]
    crew = (_crewman(position, gun, model, unit) for model, unit in (*own_crew(position, gun), *others))
    return [_figure(machine, gun, state, "gun", name), *sorted(crew, key=lambda man: not man.unit)]


def _crewman(position: Position, gun: Unit, model: Model, unit: Unit | None) -> Figure:
    is_crew, place = model.part.role is Role.CREW, ""
    if unit is None:
        state = _fate(model)
    elif unit.machine and unit is not gun:
        state, place = _trouble(position, unit) or "at another gun", unit.machine.part.name
    else:
        at_ease = "loose" if not unit.machine else "serving" if is_crew else "with the gun"
        state = _trouble(position, unit) or at_ease
    if is_crew and model.home != gun.id and (own := machine_model(position.units[model.home])):
        place = f"from {own.part.name}"
    return _figure(model, unit, state, _POSES.get(state, "standing"), place=place, is_named=not is_crew)


def _of_body(position: Position, body: Model, unit: Unit) -> list[Figure]:
    homes = (each for each in position.units.values() if body.home in (each.id, each.parent))
    fallen = (model for home in homes for model in home.lost if model.aboard)
    riders = [model for model in (*unit.aboard, *fallen) if model.part.role is not Role.FITTING]
    riders.sort(key=lambda model: ((model.part.berth or ())[2:], model.id))  # from the front
    if body.is_monster:
        whole = _part(position, body, unit)
    else:
        whole = _figure(
            body, unit, "wrecked" if body.fate else "damaged" if body.wounds else "sound", "wheel"
        )
    return [whole, *(_part(position, model, unit) for model in riders)]


def _part(position: Position, model: Model, unit: Unit) -> Figure:
    is_beast = model.is_body or model.part.role is Role.CREATURE
    at_ease = "wounded" if model.wounds else "unhurt" if is_beast else "aboard"
    state = _fate(model) if model.fate else _trouble(position, unit) or at_ease
    return _figure(model, unit, state, "beast" if is_beast else _POSES.get(state, "standing"))


def _trouble(position: Position, unit: Unit) -> str:
    if unit.fleeing:
        return "fleeing"
    return "fighting" if position.is_engaged(unit.id) else _ABSENT.get(unit.whereabouts, "")


def _fate(model: Model) -> str:
    return "captured" if is_captive(model) else _LOST[model.fate]


def _figure(
    model: Model,
    unit: Unit | None,
    state: str,
    drawing: str,
    name: str = "",
    *,
    place: str = "",
    is_named: bool = True,
) -> Figure:
    left, standing_in = (model.wounds_left, unit.id) if unit and not model.fate else (0, "")
    wounds = model.part.profile.w
    return Figure(name or model.part.name, state, drawing, left, wounds, standing_in, place, is_named)

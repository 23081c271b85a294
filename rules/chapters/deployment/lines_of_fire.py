"""Finds whether guns and missile troops see anything of the ground ahead of where they are deployed."""

from msgspec.structs import replace

from rules.chapters.movement.rates import wheels_only
from rules.chapters.screens import hides
from rules.chapters.shooting.methods import armament, needs_clear_line
from rules.chapters.sight import Sight
from rules.geometry.points import Point, Pose, along
from rules.geometry.shapes import chord
from rules.model.formations.unformed import Single
from rules.model.position import Position
from rules.model.units import Category, Unit, remembered_by_makeup

_LEAST_RANGE = 12  # troops with a shorter range must advance before they shoot
AHEAD = 18  # how far the ground in front matters
_BEARINGS = (0, -15, 15, -30, 30)  # from straight ahead


@remembered_by_makeup
def needs_a_view(unit: Unit) -> bool:
    """Returns whether it is a gun, or troops who are meant to shoot from where they are deployed."""
    if unit.category in (Category.CHARACTER, Category.MONSTER) or wheels_only(unit):
        return False
    weapons = (model.part.missile_weapon for model in unit.members)
    return any(weapon and weapon.range >= _LEAST_RANGE for weapon in weapons)


def blinded_by(position: Position, unit: Unit) -> list[str]:
    """Returns the friends and terrain that hide all the ground ahead of a missile unit, or [] if it sees any."""
    friends = position.friends_of(unit)
    field = replace(position, units={each.id: each for each in (unit, *friends)})
    length, start = min(AHEAD, armament(unit).range), unit.pose.at
    spots = [along(start, unit.pose.facing + bearing, length) for bearing in _BEARINGS]
    for spot in spots:
        is_barred = needs_clear_line(unit) and any(chord(friend.outline, start, spot) for friend in friends)
        if not is_barred and Sight(field, unit, _marker(unit, spot)).exists():
            return []
    things = [(f"your own {friend.name}", friend.outline) for friend in friends]
    things += [(f"the {f.name}", f.shape) for f in position.table.features if hides(f)]
    in_the_way = (name for name, shape in things if any(chord(shape, start, spot) for spot in spots))
    return list(dict.fromkeys(in_the_way))


def _marker(unit: Unit, spot: Point) -> Unit:
    """Returns a lone model at a spot, for a unit to look for."""
    return Single().arrange(replace(unit, id="", models=unit.living[:1], pose=Pose(*spot, 0)), 1)

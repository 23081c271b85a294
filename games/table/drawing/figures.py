"""Which pieces of `figures.svg` and `engines.svg`, in `templates/table/art`, make up a model."""

from django.utils.safestring import SafeString

from games.table.drawing.svg import joined, tag
from rules.parts import Armour, Part
from rules.units import Duty

FIGURE_WIDTH = 20  # every piece is drawn for a base this wide

BODIES = frozenset(
    {
        *("man", "hero", "flagellant", "ogre", "halfling"),
        *("dwarf", "dwarf-lord", "slayer"),
        *("rat", "rat-slave", "rat-lord", "rat-monk", "stormvermin", "engineer"),
    }
)
# Drawn as they are, with nothing added for their equipment.
WHOLE = frozenset(
    {
        *("cannon", "stone-thrower", "bolt-thrower", "organ-gun", "flame-cannon"),
        *("mortar", "helblaster", "hot-pot", "war-wagon", "draught-horse"),
        *("doomwheel", "wheel-rats", "generator", "bell-carriage", "bell", "striker", "grey-seer"),
    }
)
TEAMS = frozenset({"warpfire", "jezzail"})

# By a word in the weapon's name. The first that fits is the one in the model's hands.
ARMS = {
    "lance": "lance",
    "crossbow": "crossbow",
    "bow": "bow",
    "gun": "hand-gun",
    "pistol": "pistol",
    "halberd": "halberd",
    "spear": "spear",
    "javelin": "spear",
    "flail": "flail",
    "double-handed": "great-axe",
    "sling": "sling",
}
_EMBLEMS = {Duty.STANDARD: "standard", Duty.MUSICIAN: "drum"}


def figure(part: Part, duty: Duty, *, serving: bool = False) -> SafeString:
    """One model facing up the page. `serving` is for the crew of a machine, who hold tools."""
    if part.figure in WHOLE:
        return _pieces(part.figure)
    if part.figure in TEAMS:
        return _pieces("rat", f"{part.figure}-{'carrier' if duty is Duty.CARRIER else 'gunner'}")
    body = part.figure if part.figure in BODIES else "pawn"
    shield = ["shield"] if Armour.SHIELD in part.armour else []
    if duty in _EMBLEMS:
        rider = _pieces(body, _EMBLEMS[duty])
    else:
        rider = _pieces("rammer" if serving else _arm(part), body, *shield)
    if part.steed is None:
        return rider
    barding = ["barding"] if Armour.BARDING in part.armour else []
    return joined([_pieces("horse", *barding), tag("g", rider, transform="scale(.85)")])


def _arm(part: Part) -> str:
    names = " ".join(weapon.name for weapon in part.weapons)
    return next((piece for word, piece in ARMS.items() if word in names), "sword")


def _pieces(*names: str) -> SafeString:
    return joined(tag("use", href=f"#art-{name}") for name in names)

"""What a magic item or a rune is. The items themselves are data, in `rules/magic/items`."""

from enum import StrEnum

from msgspec import Struct

from rules.weapons import Weapon


class Kind(StrEnum):
    WEAPON = "weapon"
    ARMOUR = "armour"
    WARD = "ward"
    ENCHANTED = "enchanted"
    ARCANA = "arcana"
    BOUND = "bound"
    STANDARD = "standard"
    MACHINE = "machine"
    TALISMAN = "talisman"


class Moment(StrEnum):
    """MAG-62: when an item first has an effect, and so stops being secret."""

    BATTLE_BEGINS = "battle-begins"
    FIGHTING = "fighting"
    SHOT_AT = "shot-at"
    HIT = "hit"
    BURNED = "burned"
    WOUNDED = "wounded"
    FAILED_ROLL = "failed-roll"
    LEADERSHIP = "leadership"
    FAILED_BREAK_TEST = "failed-break-test"
    CHARGE = "charge"
    RESULT = "result"
    SPELL = "spell"
    FIRING = "firing"
    TURN_ENDS = "turn-ends"


class Protection(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Something other than ordinary armour that improves the armour save."""

    name: str
    amount: int
    magical: bool = True
    shield: bool = False


class Item(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    name: str
    rule: str
    kind: Kind
    points: float
    text: str
    revealed: tuple[Moment, ...] = ()  # with none, only by being used

    # Who may have it.
    army: str = ""
    entries: tuple[str, ...] = ()
    most: int = 1  # in one army
    master: bool = False  # MAG-64

    # What it makes of its bearer.
    weapon: Weapon | None = None
    protection: Protection | None = None
    replaces: tuple[str, ...] = ()  # ordinary armour (MAG-60)
    toughness: int = 0
    wounds: int = 0
    leadership: int = 0
    strength: int = 0  # of a machine's shot
    rules: tuple[str, ...] = ()  # his own
    confers: tuple[str, ...] = ()  # on the unit that he is with

    # What he can do with it.
    spell: str = ""
    power: str = ""  # names an entry of `rules.magic.items.powers`
    uses: int = 0  # in a battle; 0 for no limit

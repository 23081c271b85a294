"""Special rules, and the hooks by which they change the general rules.

A general rule calls a hook, and never names an exception. A special rule answers hooks with decorated methods:

- `@modifies` one of `rules.hooks.scores`,
- `@forbids` one of `rules.hooks.actions`,
- `@on` one of `rules.hooks.triggers`, or `@at` one of `rules.hooks.places` for a rule of a whole army.

The plainest rules are TOML (`rules.hooks.data`). Machines have a few more methods (`rules.hooks.kinds`).
"""

from collections.abc import Callable, Iterable
from enum import Flag, auto
from functools import cache
from typing import Any, Self

from rules.engine.plans import Plan
from rules.model.models import Model
from rules.model.parts import Trait
from rules.model.position import Position
from rules.model.units import Unit, remembered_by_makeup
from rules.refusal import Reason, Refusal

# What makes each special rule, given its argument.
SPECIAL_RULES: dict[str, Callable[[str], "SpecialRule"]] = {}


def register(slug: str, make: Callable[[str], "SpecialRule"]) -> None:
    assert SPECIAL_RULES.setdefault(slug, make) is make, f"two special rules are called {slug}"


class Rolls(Flag):
    """Where a special rule throws dice of its own, so that the odds there must be simulated."""

    NOWHERE = 0
    IN_COMBAT = auto()  # from the start of the phase to the Break tests, in its own unit's combat
    WHEN_SHOT_AT = auto()
    WHEN_SHOOTING = auto()


class SpecialRule:
    """The base of every special rule. Subclass it with `slug="..."`, the name by which a catalogue gives it.

    A catalogue may add an argument after a colon, as in `slayer:7`. A class with no slug is only a base for others.
    """

    title: str
    rule: str
    rolls = Rolls.NOWHERE

    # The general rules roll for these, so the odds and the computer know them too.
    special_save = 0  # the score that saves a wound after armour has failed (MAG-61)
    save_is_aura = False  # whether that save is modified and denied as armour is, and by magic weapons too
    saves_one_by_one = False  # whether each wound from close combat is saved before the next is rolled for
    rerolls_armour_saves = False  # of a character
    charge_strength = (
        0  # added to the blows of a model or steed that has it, in the round in which it charges
    )
    toughness = 0  # added for everyone in a unit to which the rule is granted
    skill = 0  # added to their Weapon Skill likewise
    deflects_on = 0  # the score that turns aside a shot at its unit, before the roll to hit

    def __init_subclass__(cls, slug: str = "") -> None:
        if slug:
            register(slug, cls)

    def __init__(self, argument: str = "") -> None:
        self.argument = argument
        self.handlers: dict[object, list[Callable[..., Any]]] = {}
        # A method that overrides a decorated one answers the same hooks.
        members = (member for base in reversed(type(self).__mro__) for member in vars(base).values())
        for hook, name in dict.fromkeys((h, m.__name__) for m in members for h in getattr(m, "hooks", ())):
            self.handlers.setdefault(hook, []).append(getattr(self, name))

    @classmethod
    def of(cls, unit: Unit, model: Model | None = None) -> list[Self]:
        """Returns the rules in force that are of this class."""
        return [rule for rule in rules_in_force(unit, model) if isinstance(rule, cls)]

    def powers(self, position: Position, unit: Unit) -> dict[str, Plan]:
        """Returns what a `Use` order for the unit may name now, each with its plan."""
        return {}

    def notes(self, unit: Unit) -> list[Reason]:
        """Returns what the unit's card says of its present state."""
        return []

    def notes_at(self, position: Position, unit: Unit, character: Model) -> list[Reason]:
        """Returns what follows for such a character from where he stands. A move's preview shows any change."""
        return []

    def notes_on(self, character: Model) -> list[Reason]:
        """Returns what the card says of a character who has this rule."""
        return []


def rules_in_force(unit: Unit, model: Model | None = None) -> list[SpecialRule]:
    """Returns the special rules of a unit, or of one model in it, in the catalogue's order.

    A unit has those of its own models, and of any engine that it pushes, but not those of characters who have joined
    it. A model has only its own. Both also have whatever spells and items have granted to the unit.
    """
    if not model:
        return _rules_of_unit(unit)
    found = _rules_of_parts(unit).get(model.part.rules)
    return rules_named((*model.part.rules, *unit.granted)) if found is None else found


@remembered_by_makeup
def _rules_of_parts(unit: Unit) -> dict[tuple[str, ...], list[SpecialRule]]:
    return {part.rules: rules_named((*part.rules, *unit.granted)) for part in unit.parts}


@remembered_by_makeup
def _rules_of_unit(unit: Unit) -> list[SpecialRule]:
    return rules_named(dict.fromkeys((*unit.rules, *(unit.body.part.rules if unit.body else ()))))


def any_rolls(where: Rolls, units: Iterable[Unit]) -> bool:
    """Returns whether a rule of these units, or of any model in them, throws its own dice there."""
    slugs = {slug for unit in units for model in unit.models for slug in (*model.part.rules, *unit.granted)}
    return any(where in rule.rolls for rule in rules_named(slugs))


def rules_named(slugs: Iterable[str]) -> list[SpecialRule]:
    return [rule for slug in slugs if (rule := special_rule(slug))]


@cache
def special_rule(slug: str) -> SpecialRule | None:
    """Returns the rule that a slug names, or None if it names a `Trait`."""
    name, _, argument = slug.partition(":")
    if name in SPECIAL_RULES:
        return SPECIAL_RULES[name](argument)
    if name not in list(Trait):
        raise Refusal("", f"there is no special rule called “{name}”")
    return None

"""Who would beat whom, at a glance.

`rules.forecast` gives true odds, but only for troops in reach of each other. Choosing where to stand means
weighing hundreds of fights that are still a turn away, so each unit is rated once, against a common soldier.
"""

from math import exp

from msgspec import Struct

from rules.blow import Blow
from rules.combat.arms import attacks_of, steed_attacks, weapon_choices
from rules.combat.blows import to_hit
from rules.combat.ranks import rank_bonus
from rules.computer.worth import wounds_left
from rules.forecast.chances import at_least
from rules.formation import in_front_rank
from rules.miniatures import Duty
from rules.names import Face
from rules.parts import Part, Trait
from rules.psychology.temper import is_frenzied
from rules.units import Unit, remembered
from rules.weapons import HAND_WEAPON
from rules.wounding import save_against, to_wound

_COMMON = 3  # a common soldier's Weapon Skill and Toughness
_TYPICAL_BLOW = Blow(4, "", HAND_WEAPON)
_MOST_IN_CONTACT = 6
_IMPACT_WOUNDS = 3
_ROUNDS = 3
_TIME_FOR_MORE = 0.75  # each later round may never come


class Rating(Struct, frozen=True):
    punch: float  # wounds that it deals to common soldiers in a round
    charging_punch: float
    frailty: float  # wounds that it suffers for each that a common soldier would
    ranks: int
    standards: int
    leadership: int
    wounds: int


@remembered
def rating(unit: Unit) -> Rating:
    trooper = (unit.living or unit.models)[-1].part
    return Rating(
        _punch(unit, charging=False),
        _punch(unit, charging=True) + _IMPACT_WOUNDS * bool(unit.body and unit.body.part.impact is not None),
        frailty(trooper),
        rank_bonus(unit),
        any(model.duty is Duty.STANDARD for model in unit.models) + unit.includes(Trait.BATTLE_STANDARD),
        99 if Trait.UNBREAKABLE in unit.rules else max(part.profile.ld for part in unit.parts),
        wounds_left(unit),
    )


def clash(charger: Unit, target: Unit, face: Face) -> tuple[float, float]:
    """The rough chances that a charge undoes its target, and that it undoes the chargers, over a few rounds."""
    ours, theirs = rating(charger), rating(target)
    outflanked = face is not Face.FRONT and target.ranked
    ranks_lost = outflanked and charger.strength >= 5
    edge = ours.ranks + ours.standards + outflanked - theirs.ranks * (not ranks_lost) - theirs.standards
    won = lost = all_dealt = all_suffered = 0.0
    for number in range(_ROUNDS):
        dealt = (ours.punch if number else ours.charging_punch) * theirs.frailty
        all_dealt += dealt
        left = max(1 - all_dealt / theirs.wounds, 0)
        suffered = theirs.punch * ours.frailty * min(2 * left, 1) / (1 + outflanked)
        suffered *= 1 if number else max(1 - dealt / _MOST_IN_CONTACT, 0.2)  # the slain do not strike back
        all_suffered += suffered
        margin, going_on = edge + dealt - suffered, (1 - won - lost) * _TIME_FOR_MORE**number
        wins = max(_breaks(theirs, margin), _likely(2 * (all_dealt - theirs.wounds)))
        loses = max(_breaks(ours, -margin), _likely(2 * (all_suffered - ours.wounds))) * (1 - wins)
        won, lost = won + going_on * wins, lost + going_on * loses
    return won, lost


def _breaks(loser: Rating, margin: float) -> float:
    """It must lose the round, and then fail its test."""
    return _likely(margin - 0.5) * _likely(0.7 * (6.5 + max(margin, 1) - loser.leadership))


def _likely(lead: float) -> float:
    return 1 / (1 + exp(-max(lead, -20)))


def _punch(unit: Unit, *, charging: bool) -> float:
    fighters = [m for m in unit.models if not m.is_trooper or not unit.ranked or in_front_rank(m)]
    fighters.sort(key=lambda model: model.is_trooper)
    each = {part.name: prowess(part, frenzied=is_frenzied(unit), charging=charging) for part in unit.parts}
    return sum(each[model.part.name] for model in fighters[:_MOST_IN_CONTACT])


def prowess(part: Part, *, frenzied: bool = False, charging: bool = False) -> float:
    """The wounds that one model deals to common soldiers in a round."""
    own = attacks_of(part, weapon_choices(part)[0], frenzied=frenzied, charging=charging, first_round=True)
    return sum(
        number * _chance(to_hit(attacks.ws, _COMMON).value) * _chance(to_wound(attacks.strength, _COMMON))
        for attacks, number in (*own, *steed_attacks(part))
        if attacks.ws
    )


def frailty(part: Part) -> float:
    wounded = _chance(to_wound(_TYPICAL_BLOW.strength, part.profile.t)) / _chance(
        to_wound(_TYPICAL_BLOW.strength, _COMMON)
    )
    return wounded * (1 - _chance(save_against(part, _TYPICAL_BLOW).value))


def _chance(need: int | None) -> float:
    return 0 if need is None else at_least(max(need, 2))

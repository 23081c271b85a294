"""Offers a Giant's player the attacks that he can make, and resolves the one that is chosen (ORC-22)."""

from collections.abc import Callable, Sequence
from statistics import fmean
from typing import NamedTuple

from msgspec.structs import replace

from rules.analysis.odds.wounds import chance_to_harm
from rules.armies.orcs.giants.falling import keeps_his_feet, passes_test
from rules.armies.orcs.giants.picking_up import Next, pick_up
from rules.battle import Battle
from rules.chapters.combat.attacks import Attacks
from rules.chapters.combat.blows import land_hits
from rules.chapters.combat.contact import Foe
from rules.chapters.combat.foes import blow_of, name_of_foe, survivor_in
from rules.chapters.combat.rounds import Round
from rules.chapters.combat.striking_order import Fighter, losing_their_blows
from rules.chapters.harm.casualties import pool_of
from rules.chapters.harm.regeneration import chance_to_last
from rules.chapters.harm.wounds import Harm
from rules.chapters.machines.templates import Struck
from rules.chapters.psychology.leadership import leadership_test
from rules.dice import Die
from rules.engine.events import Drawing, Mark
from rules.engine.questions import Choice, Option
from rules.hooks import SpecialRule, actions
from rules.hooks.families import forbids
from rules.model.blows import Blow
from rules.model.models import Model
from rules.model.parts import Size, Trait
from rules.model.position import Position
from rules.model.units import Effect, Unit
from rules.model.weapons import Weapon
from rules.names import UnitId
from rules.utils.grammar import counted

_RULE = "ORC-22"
CLUB = Weapon("Giant's club", _RULE, strength=7)
_FEET = Weapon("Giant's feet", _RULE, strength=7)
_HEEL = Weapon("Giant's heel", _RULE, strength=7, wounds=Die.D3)
_SURE_BLOW = Weapon("Giant's blow", _RULE, strength=7, always_wounds=True, no_save=True)

YELLING = Effect(_RULE, "Yelling", ())
# The titles of effects that last through the next round.
JUMPING, EATING, DISTRACTED = "Jumping up and down", "Eating his victim", "Tugging his club free"


class Dazed(SpecialRule, slug="dazed"):
    """Its argument is the id of the model that a Giant has butted."""

    title, rule = "Dazed", _RULE

    @forbids(actions.FIGHT)
    def is_dazed(self, unit: Unit, model: Model) -> bool:
        return model.id == self.argument


def attack_with(battle: Battle, round_: Round, giant: Fighter) -> None:
    """Makes his one attack of the round."""
    open_to_him = list(ATTACKS)
    is_jumping = any(effect.title == JUMPING for effect in battle.unit(giant.unit).effects)
    if (
        is_jumping
        and _choices(battle.position, giant, ["jump"])
        and not leadership_test(battle, giant.unit, _RULE, "test to stop jumping", failure="He jumps again.")
    ):
        open_to_him = ["jump"]
    _choose_and_attack(battle, round_, giant, open_to_him)


def _choose_and_attack(battle: Battle, round_: Round, giant: Fighter, keys: Sequence[str]) -> None:
    position, unit = battle.position, battle.unit(giant.unit)
    if not (choices := _choices(position, giant, keys)):
        return
    question = Choice(
        side=unit.side,
        kind="giant-attack",
        rule=_RULE,
        prompt=f"{unit.name}: choose his attack.",
        about="choose a Giant's attack",
        units=(unit.id, *dict.fromkeys(foe.unit for _, foe in choices.values())),
        options=tuple(
            Option(value, attack.label_at(position, foe), attack.note)
            for value, (attack, foe) in choices.items()
        ),
    )
    attack, foe = choices[battle.choose(question)]
    attack.resolve(battle, round_, giant, foe)


def _choices(position: Position, giant: Fighter, keys: Sequence[str]) -> dict[str, tuple["GiantAttack", Foe]]:
    """Returns the attacks that he can make and their victims, the most harmful first."""
    foes = [foe for near in giant.foes if (foe := survivor_in(position, (near.unit, pool_of(near.model))))]
    found = [
        (f"{key}/{foe.unit}/{pool_of(foe.model)}", (ATTACKS[key], foe))
        for key in keys
        for foe in ATTACKS[key].targets(position, foes)
    ]
    return dict(sorted(found, key=lambda each: -average_wounds(position, giant.unit, *each[1])))


def average_wounds(position: Position, giant_id: UnitId, attack: "GiantAttack", foe: Foe) -> float:
    """Returns roughly how many lasting wounds an attack deals."""
    unit, blow = position.units[foe.unit], Blow(attack.weapon.strength, giant_id, attack.weapon)
    left = sum(model.wounds_left for model in unit.models if pool_of(model) == pool_of(foe.model))
    dealt = attack.hits(foe.model) * chance_to_harm(unit, foe.model, blow)
    return min(dealt, left * dealt / (dealt + 0.5) if dealt else 0) * chance_to_last(unit, foe.model, blow)


# --- Whom he can attack


def _is_small(model: Model) -> bool:
    on_its_own_feet = not (model.aboard or model.is_body or model.is_machine)
    return on_its_own_feet and (model.part.size is Size.MAN or bool(model.part.steed))


def _small(position: Position, foes: list[Foe]) -> list[Foe]:
    return [foe for foe in foes if _is_small(foe.model)]


def _small_units(position: Position, foes: list[Foe]) -> list[Foe]:
    """Returns one small foe from each unit, who is a trooper if he touches any."""
    return list({foe.unit: foe for foe in reversed(_small(position, foes))}.values())


def _big(position: Position, foes: list[Foe]) -> list[Foe]:
    return [foe for foe in foes if not _is_small(foe.model) and not foe.model.is_machine]


def _anyone(position: Position, foes: list[Foe]) -> list[Foe]:
    return foes


def _one_who_can_break(position: Position, foes: list[Foe]) -> list[Foe]:
    return [foe for foe in foes if Trait.UNBREAKABLE not in position.units[foe.unit].rules][:1]


# --- What he does


def _jump(battle: Battle, round_: Round, giant: Fighter, foe: Foe) -> None:
    before = battle.position
    if keeps_his_feet(battle, giant.unit, "gathers himself to jump"):
        _through_next_round(battle, giant.unit, JUMPING)
        _batter(battle, round_, giant, foe, "jumps up and down on", _FEET, 2)
        return
    for unit in before.on_table:  # those whom he has crushed strike no blows
        crushed = tuple(model for model in unit.models if not battle.position.find(model.id))
        round_.record(battle, giant.unit, unit.id, Harm(0, slain=crushed))


def _swing(battle: Battle, round_: Round, giant: Fighter, foe: Foe) -> None:
    _batter(battle, round_, giant, foe, "swings his club through", CLUB, 1)


def _batter(
    battle: Battle, round_: Round, giant: Fighter, foe: Foe, deed: str, weapon: Weapon, count: int
) -> None:
    dice = battle.roll("hits", giant.unit, count)
    _tell(
        battle,
        giant,
        foe,
        f"{deed} {{}}: {counted(sum(dice), 'hit')} at Strength {weapon.strength}",
        dice,
        sum(dice),
    )
    _hit(battle, round_, giant, foe, weapon, sum(dice))


def _stamp(battle: Battle, round_: Round, giant: Fighter, foe: Foe) -> None:
    _tell(battle, giant, foe, "stamps on {}")
    _hit(battle, round_, giant, foe, _HEEL)


def _thump(battle: Battle, round_: Round, giant: Fighter, foe: Foe) -> None:
    _tell(battle, giant, foe, "brings his club down at {}")
    if passes_test(
        battle, Struck(battle.unit(foe.unit), foe.model), _RULE, "Initiative", foe.model.part.profile.i
    ):
        return
    first, second = dice = battle.roll("wounds", giant.unit, 2)
    stuck = " The club sticks in the ground, and he loses his next round." if first == second else ""
    battle.log(_RULE, f"The club deals {first + second} wounds.{stuck}", giant.unit, dice=dice)
    if stuck:
        _through_next_round(battle, giant.unit, DISTRACTED)
    _hit(battle, round_, giant, foe, replace(_SURE_BLOW, fixed_wounds=first + second))


def _butt(battle: Battle, round_: Round, giant: Fighter, foe: Foe) -> None:
    _tell(battle, giant, foe, "butts {}, who will lose his next attacks")
    number = len(battle.unit(foe.unit).models)
    _hit(battle, round_, giant, foe, _SURE_BLOW)
    if len(battle.unit(foe.unit).models) < number:
        return
    if yet_to_strike := losing_their_blows(round_.waiting_in(foe.unit, pool_of(foe.model)), 1, giant.unit):
        round_.cancel(yet_to_strike)
    else:
        title = f"{foe.model.part.name} is dazed"
        _through_next_round(battle, foe.unit, title, f"dazed:{foe.model.id}")


def _yell(battle: Battle, round_: Round, giant: Fighter, foe: Foe) -> None:
    _tell(battle, giant, foe, "bawls at {}: his side adds 2 to the result, and wounds on him do not score")
    battle.change(giant.unit, effects=(*battle.unit(giant.unit).effects, YELLING))
    round_.unscored.append(giant.unit)


def _pick_up(battle: Battle, round_: Round, giant: Fighter, foe: Foe) -> None:
    after = pick_up(battle, round_, giant, foe)
    if after is Next.EATS:
        _through_next_round(battle, giant.unit, EATING)
    elif after is Next.GRABS_AGAIN:
        _choose_and_attack(battle, round_, giant, ["pick-up"])


def _hit(battle: Battle, round_: Round, giant: Fighter, foe: Foe, weapon: Weapon, hits: int = 1) -> None:
    attacks = Attacks(giant.model.part.name, 0, weapon.strength, weapon, part_id=giant.model.part.id)
    blow = blow_of(battle.position, giant.unit, attacks, foe, hits, round_.wielded)
    land_hits(battle, round_, foe, hits, replace(blow, one_model=hits == 1))


def _tell(
    battle: Battle, giant: Fighter, foe: Foe, deed: str, dice: tuple[int, ...] = (), hits: int = 0
) -> None:
    """Logs a deed, whose braces stand for the victim."""
    text = f"{battle.unit(giant.unit).name} {deed.format(name_of_foe(battle.position, foe))}."
    mark = Mark(Drawing.STRUCK, (battle.unit(foe.unit).bases[foe.model.id].centre,))
    battle.log(
        _RULE, text, giant.unit, units=(giant.unit, foe.unit), dice=dice, marks=(mark,), sure_hits=hits
    )


def _through_next_round(battle: Battle, unit_id: UnitId, title: str, *grants: str) -> None:
    others = (effect for effect in battle.unit(unit_id).effects if effect.title != title)
    battle.change(unit_id, effects=(*others, Effect(_RULE, title, grants, until=battle.position.active)))


class GiantAttack(NamedTuple):
    label: str  # its braces stand for the victim
    note: str
    targets: Callable[[Position, list[Foe]], list[Foe]]
    resolve: Callable[[Battle, Round, Fighter, Foe], None]
    # It is worth about so many hits on a given model, from this weapon.
    hits: Callable[[Model], float]
    weapon: Weapon = _SURE_BLOW

    def label_at(self, position: Position, foe: Foe) -> str:
        singles_out = foe.model.is_trooper and self.targets in (_small, _big, _anyone)
        return self.label.format(f"{'one of ' if singles_out else ''}{name_of_foe(position, foe)}")


ATTACKS = {
    "jump": GiantAttack(
        "Jump on {}",
        "2D6 hits at Strength 7, unless he falls over first on a 6. He may not be able to stop.",
        _small_units,
        _jump,
        lambda model: 7 * 5 / 6,
        _FEET,
    ),
    "swing": GiantAttack(
        "Swing at {}", "D6 hits at Strength 7.", _small_units, _swing, lambda model: 3.5, CLUB
    ),
    "thump": GiantAttack(
        "Thump {}",
        "One model passes an Initiative test, or takes 2D6 wounds with no armour save.",
        _anyone,
        _thump,
        lambda model: max(6 - model.part.profile.i, 0) / 6 * min(model.wounds_left, 6),
    ),
    "pick-up": GiantAttack(
        "Pick up {}",
        "One model is killed, thrown or bagged, unless its one free attack wounds him.",
        _small,
        _pick_up,
        lambda model: 0.7 * model.wounds_left,
    ),
    "stamp": GiantAttack(
        "Stamp on {}",
        "One hit at Strength 7, of D3 wounds.",
        _small,
        _stamp,
        lambda model: fmean(min(wounds, model.wounds_left) for wounds in (1, 2, 3)),
        _HEEL,
    ),
    "butt": GiantAttack(
        "Butt {}",
        "One wound with no armour save, and it loses its next attacks.",
        _big,
        _butt,
        lambda model: 1,
    ),
    "yell": GiantAttack(
        "Yell at {}",
        "+2 to the combat result, and wounds on him do not score.",
        _one_who_can_break,
        _yell,
        lambda model: 0,
    ),
}

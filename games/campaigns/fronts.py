"""A campaign's battles as its pages show them: who fights, for what, and what has been proposed."""

from dataclasses import dataclass
from typing import NamedTuple

from games.campaigns.models import Proposal
from rules.armies.catalogue import army_lists
from rules.campaigns import course, fielding
from rules.campaigns.course import Tidings
from rules.campaigns.realms import Realm, RealmId
from rules.campaigns.renown import Exploit
from rules.campaigns.territories import Territory
from rules.campaigns.war import GENERATED, Clash, War
from rules.rulebook import SCENARIOS
from rules.scenarios.scenario import ScenarioRules
from rules.scenarios.tables import tables


class Power(NamedTuple):
    """A realm, with its player."""

    realm: Realm
    player: str
    to_do: str
    is_own: bool

    @property
    def banner(self) -> int:
        return self.realm.id - 1

    @property
    def army(self) -> str:
        return army_lists()[self.realm.army].name


class Force(NamedTuple):
    """One side of a battle."""

    power: Power
    points: int
    role: str
    stakes: list[Territory]


class Motion(NamedTuple):
    """A proposal, in words."""

    id: int
    by: Power
    outcome: str  # none, if it is to take a result back
    particulars: list[str]


@dataclass
class Front:
    """A battle of the war."""

    clash: Clash
    forces: list[Force]
    battle: str | None  # its key
    motion: Motion | None
    may_call_off: bool

    @property
    def scenario(self) -> ScenarioRules:
        return SCENARIOS[self.clash.scenario]

    @property
    def table(self) -> str:
        return "" if self.clash.table == GENERATED else tables()[self.clash.table].name

    @property
    def is_own(self) -> bool:
        return any(force.power.is_own for force in self.forces)

    @property
    def foe(self) -> Power:
        return next(force.power for force in self.forces if not force.power.is_own)


def front_of(
    war: War, clash: Clash, powers: dict[RealmId, Power], battle: str | None, proposal: Proposal | None
) -> Front:
    forces = [_force(war, clash, powers[realm]) for realm in clash.realms]
    motion = _motion(war, proposal, powers[proposal.realm]) if proposal else None
    return Front(clash, forces, battle, motion, course.may_call_off(war, clash))


def _force(war: War, clash: Clash, power: Power) -> Force:
    realm = power.realm.id
    role = SCENARIOS[clash.scenario].role_of(fielding.terms_of(war, clash), clash.side_of(realm))
    stakes = [war.territories[key] for key in clash.stakes.get(realm, ())]
    return Force(power, fielding.allowance_of(war, clash, realm).points, role.name if role else "", stakes)


def _motion(war: War, proposal: Proposal, by: Power) -> Motion:
    if not (tidings := proposal.tidings):
        return Motion(proposal.pk, by, "", [])
    outcome = f"{war.realms[tidings.winner].name} won" if tidings.winner else "A draw"
    return Motion(proposal.pk, by, outcome, _particulars(war, tidings))


def _particulars(war: War, tidings: Tidings) -> list[str]:
    told = [
        _told(each, war.realms[realm]) for realm, exploits in tidings.exploits.items() for each in exploits
    ]
    return told + [f"The spy of {war.realms[realm].name} was caught." for realm in tidings.spies_caught]


def _told(exploit: Exploit, realm: Realm) -> str:
    size = [f"{exploit.models} models."] if exploit.models and not exploit.renowned else []
    fate = [f"{exploit.fate.capitalize()}."] if exploit.fate else []
    return " ".join([f"{exploit.name} ({realm.name}):", *size, *exploit.gains, *fate])

"""A campaign laid out for one visitor. It is made from the war as he may see it."""

from dataclasses import dataclass
from functools import cached_property
from itertools import zip_longest
from typing import NamedTuple

from django.utils.safestring import SafeString

from games.campaigns import books, organising
from games.campaigns.access import Visit
from games.campaigns.map import Banner, Field, Province, realms_map, road_map
from games.campaigns.models import Campaign, Proposal
from rules.armies.catalogue import army_lists
from rules.campaigns import conquest, course, fielding, linked
from rules.campaigns.course import Tidings
from rules.campaigns.duties import Duty, duty_of
from rules.campaigns.realms import Realm, RealmId, Renowned
from rules.campaigns.renown import powers_of
from rules.campaigns.territories import Territory
from rules.campaigns.war import GENERATED, Clash, Stage, War
from rules.dice import fingerprint
from rules.rulebook import SCENARIOS
from rules.scenarios.scenario import ScenarioRules
from rules.scenarios.tables import tables

_TO_DO = {
    Duty.INVITE: "To find a rival",
    Duty.CHALLENGE: "Free to challenge",
    Duty.ANSWER: "To answer a challenge",
    Duty.STAKE: "To name a stake",
    Duty.MUSTER: "To muster an army",
    Duty.FIGHT: "In battle",
    Duty.SPOILS: "To share the spoils",
    Duty.WAIT: "Waiting",
}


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


class Laurel(NamedTuple):
    """A line of the roll of honour."""

    renowned: Renowned
    power: Power

    @property
    def kind(self) -> str:
        name = army_lists()[self.power.realm.army].entries[self.renowned.entry.partition("/")[2]].name
        return (
            f"Veteran {name} champion"
            if self.renowned.is_champion
            else f"{'Veteran' if self.renowned.is_character else 'Elite'} {name}"
        )

    @property
    def powers(self) -> list[str]:
        return powers_of(self.renowned)


class CampaignPage:
    def __init__(self, visit: Visit, *, is_organiser: bool = False) -> None:
        self.campaign: Campaign = visit.campaign
        self.viewer: RealmId | None = visit.realm.number if visit.realm else None
        self.is_organiser = is_organiser
        self.war: War = books.read(self.campaign).seen_by(self.viewer)

    @cached_property
    def powers(self) -> dict[RealmId, Power]:
        players = dict(self.campaign.realms.values_list("number", "player__username"))
        return {
            key: Power(realm, players[key], self._to_do(realm), key == self.viewer)
            for key, realm in self.war.realms.items()
        }

    @property
    def own(self) -> Power | None:
        return self.powers.get(self.viewer or 0)

    @property
    def champion(self) -> Power | None:
        return self.powers.get(self.war.champion or 0)

    @property
    def standings(self) -> list[Power]:
        return [self.powers[realm.id] for realm in self.war.standings]

    @property
    def duty(self) -> Duty:
        return duty_of(self.war, self.viewer) if self.viewer else Duty.NONE

    @cached_property
    def fronts(self) -> list[Front]:
        return [self.front(clash) for clash in self.war.open_clashes]

    @property
    def own_front(self) -> Front | None:
        return next((front for front in self.fronts if front.is_own), None)

    @cached_property
    def reversible(self) -> Front | None:
        """The battle whose result the visitor may ask to take back."""
        clash = course.may_take_back(self.war)
        return self.front(clash) if clash and self.viewer in clash.realms else None

    @property
    def rivals(self) -> list[Power]:
        return [self.powers[rival] for rival in conquest.may_challenge(self.war, self.viewer or 0)]

    @property
    def stakes_due(self) -> int:
        assert self.own_front
        return conquest.stakes_due(self.war, self.own_front.clash, self.viewer or 0)

    @property
    def shares(self) -> list[tuple[Territory, list[Territory]]]:
        """Each territory that the winner may leave, with those that he would then take."""
        assert self.own_front
        spoils = conquest.spoils_of(self.war, self.own_front.clash)
        choices = conquest.may_leave(self.war, self.own_front.clash)
        return [(left, [each for each in spoils if each != left]) for left in reversed(choices)]

    @property
    def roll_of_honour(self) -> list[Laurel]:
        laurels = [Laurel(each, power) for power in self.standings for each in power.realm.renowned]
        return sorted(laurels, key=lambda laurel: -laurel.renowned.honours)

    @property
    def fallen(self) -> list[Laurel]:
        return [Laurel(each, power) for power in self.standings for each in power.realm.fallen]

    @property
    def unnamed(self) -> list[Laurel]:
        return [each for each in self.roll_of_honour if each.power.is_own and not each.renowned.named]

    @property
    def is_open(self) -> bool:
        return not course.why_closed(self.war)

    @property
    def may_take_over(self) -> bool:
        return self.duty is not Duty.NONE and not self.is_organiser and organising.is_neglected(self.campaign)

    @property
    def fingerprint(self) -> str:
        return fingerprint(bytes.fromhex(self.campaign.seed))

    @property
    def seed(self) -> str:
        return self.campaign.seed if self.war.over else ""

    @property
    def map(self) -> SafeString:
        banners = [Banner(realm.name, army_lists()[realm.army].name) for realm in self.war.realms.values()]
        if self.war.is_linked:
            return road_map(self.campaign.key, self.campaign.name, banners, self._fields())
        return realms_map(self.campaign.key, self.campaign.name, banners, self._provinces())

    def front(self, clash: Clash) -> Front:
        forces = [self._force(clash, realm) for realm in clash.realms]
        proposal = self._proposals.get(clash.id) if self.viewer in clash.realms else None
        motion = self._motion(proposal) if proposal else None
        return Front(clash, forces, self._battles.get(clash.id), motion, course.may_call_off(self.war, clash))

    @cached_property
    def _battles(self) -> dict[int, str]:
        return dict(self.campaign.clashes.filter(stage=Stage.FIGHTING).values_list("number", "battle__key"))

    @cached_property
    def _proposals(self) -> dict[int, Proposal]:
        rows = Proposal.objects.filter(clash__campaign=self.campaign).select_related("clash")
        return {proposal.clash.number: proposal for proposal in rows}

    def _to_do(self, realm: Realm) -> str:
        if realm.id == self.war.champion:
            return "The victor"
        return "Resigned" if realm.resigned else _TO_DO.get(duty_of(self.war, realm.id), "")

    def _force(self, clash: Clash, realm: RealmId) -> Force:
        role = SCENARIOS[clash.scenario].role_of(fielding.terms_of(self.war, clash), clash.side_of(realm))
        points = fielding.allowance_of(self.war, clash, realm).points
        stakes = [self.war.territories[key] for key in clash.stakes.get(realm, ())]
        return Force(self.powers[realm], points, role.name if role else "", stakes)

    def _motion(self, proposal: Proposal) -> Motion:
        by = self.powers[proposal.realm]
        if not (tidings := proposal.tidings):
            return Motion(proposal.pk, by, "", [])
        outcome = f"{self.war.realms[tidings.winner].name} won" if tidings.winner else "A draw"
        return Motion(proposal.pk, by, outcome, self._particulars(tidings))

    def _particulars(self, tidings: Tidings) -> list[str]:
        told = []
        for realm, exploits in tidings.exploits.items():
            for exploit in exploits:
                size = [f"{exploit.models} models."] if exploit.models and not exploit.renowned else []
                fate = [f"{exploit.fate.capitalize()}."] if exploit.fate else []
                told.append(
                    " ".join(
                        [f"{exploit.name} ({self.war.realms[realm].name}):", *size, *exploit.gains, *fate]
                    )
                )
        return told + [
            f"The spy of {self.war.realms[realm].name} was caught." for realm in tidings.spies_caught
        ]

    def _fields(self) -> list[Field]:
        return [
            Field(f"The {chapter.title}")
            if clash is None
            else Field(
                f"The {chapter.title}",
                clash.winner and clash.winner - 1,
                clash.has_result,
                not clash.has_result,
            )
            for chapter, clash in zip_longest(linked.CHAPTERS, self.war.clashes.values())
        ]

    @cached_property
    def _latest_conquests(self) -> set[int]:
        latest = next((clash for clash in reversed(self.war.fought) if clash.prize), None)
        if not (latest and latest.winner and latest.loser):
            return set()
        held = {territory.id for territory in self.war.realms[latest.winner].territories}
        return held & {latest.prize, *latest.stakes[latest.loser]}

    def _provinces(self) -> list[Province]:
        owners = {each.id: realm.id for realm in self.war.contenders for each in realm.territories}
        staked = {key for clash in self.war.open_clashes for stake in clash.stakes.values() for key in stake}
        return [
            Province(
                territory.land,
                territory.name,
                owner=owners.get(key, 0) - 1,
                founder=territory.founder - 1,
                staked=key in staked,
                conquered=key in self._latest_conquests,
                note=", ".join(territory.benefit.in_words),
            )
            for key, territory in self.war.territories.items()
            if territory.founder
        ]

"""A campaign laid out for one visitor. It is made from the war as he may see it."""

from functools import cached_property
from typing import NamedTuple

from django.utils.safestring import SafeString

from games.campaigns import books
from games.campaigns.absence import Attendance
from games.campaigns.access import Visit
from games.campaigns.fronts import Front, Power, front_of
from games.campaigns.maps.of_war import map_of
from games.campaigns.models import Campaign, Proposal
from games.campaigns.models import Realm as RealmRow
from rules.armies.catalogue import army_lists
from rules.campaigns import conquest, course
from rules.campaigns.duties import Duty, duty_of
from rules.campaigns.realms import Realm, RealmId, Renowned
from rules.campaigns.renown import powers_of
from rules.campaigns.territories import Territory
from rules.campaigns.war import Clash, Stage, War
from rules.dice import fingerprint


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
        rows = {row.number: row for row in self.campaign.realms.select_related("player")}
        return {
            key: Power(realm, rows[key].player.username, self._to_do(realm, rows[key]), key == self.viewer)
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
        return bool(self.viewer and self._attendance.may_take_over(self.viewer))

    @property
    def rulings(self) -> list[tuple[Front, bool]]:
        """Each open battle, and whether the organiser may do more than give it to his rival."""
        return [(front, self._attendance.may_rule_freely(front.clash)) for front in self.fronts]

    @property
    def absentees(self) -> list[Realm]:
        return [realm for realm in self.war.contenders if self._attendance.may_retire(realm.id)]

    @property
    def fingerprint(self) -> str:
        return fingerprint(bytes.fromhex(self.campaign.seed))

    @property
    def seed(self) -> str:
        return self.campaign.seed if self.war.over else ""

    @property
    def map(self) -> SafeString:
        return map_of(self.campaign, self.war)

    def front(self, clash: Clash) -> Front:
        proposal = self._proposals.get(clash.id) if self.viewer in clash.realms else None
        return front_of(self.war, clash, self.powers, self._battles.get(clash.id), proposal)

    @cached_property
    def _attendance(self) -> Attendance:
        return Attendance(self.campaign, self.war)

    @cached_property
    def _battles(self) -> dict[int, str]:
        return dict(self.campaign.clashes.filter(stage=Stage.FIGHTING).values_list("number", "battle__key"))

    @cached_property
    def _proposals(self) -> dict[int, Proposal]:
        rows = Proposal.objects.filter(clash__campaign=self.campaign).select_related("clash")
        return {proposal.clash.number: proposal for proposal in rows}

    def _to_do(self, realm: Realm, row: RealmRow) -> str:
        if realm.id == self.war.champion:
            return "The victor"
        return "Resigned" if realm.resigned else row.get_duty_display()

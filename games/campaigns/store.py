"""Loads and saves campaigns. Each edit is one transaction on the campaign's locked row."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from games.accounts.models import Player
from games.battles.annulment import annul
from games.battles.models import Annulment
from games.campaigns import mapping, proposals
from games.campaigns.models import Campaign, Clash, Muster, Passage, ProposalTopic, Result
from games.campaigns.proposals import Pending
from games.workers.pubsub import publish
from rules.campaigns import course
from rules.campaigns.context import CampaignContext
from rules.campaigns.duties import Duty, duty_of
from rules.campaigns.realms import RealmId
from rules.campaigns.war import CampaignState, Stage
from rules.dice import SeededDice
from rules.engine.events import Event
from rules.refusal import Refusal
from rules.saving import EVENTS


@dataclass
class CampaignEdit:
    campaign: Campaign
    context: CampaignContext
    pending: dict[int, Pending]  # the proposals as this edit found them
    newcomer: int | None = None  # the player who joins by this edit
    deletes: bool = False  # this edit deletes the campaign

    @property
    def war(self) -> CampaignState:
        return self.context.war

    def realm_of(self, player: Player) -> RealmId:
        if not (realm := self.campaign.realms.filter(player=player).first()):
            raise Refusal("", "You have no realm in this campaign.")
        return realm.number

    def check_organiser(self, player: Player) -> None:
        if player.pk != self.campaign.organiser_id:
            raise Refusal("", "Only the organiser can do that.")

    def row_of(self, clash: int) -> Clash:
        return self.campaign.clashes.get(number=clash)


@contextmanager
def editing(key: str) -> Iterator[CampaignEdit]:
    """Locks a campaign for one action, and then saves and announces it. Any exception leaves all as it was."""
    with transaction.atomic():
        if not (campaign := Campaign.objects.select_for_update().filter(key=key).first()):
            raise Refusal("", "The campaign has been deleted.")
        before = mapping.war_of(campaign)
        dice = SeededDice(bytes.fromhex(campaign.seed), campaign.dice_thrown)
        edit = CampaignEdit(campaign, CampaignContext(before, dice), proposals.pending(campaign, before))
        _hold_clocks(edit)
        yield edit
        if edit.deletes:
            campaign.delete()
            publish(topic_of(key), {"version": 0})
            return
        course.carry_on(edit.context)
        proposals.review(campaign, edit.context, edit.pending)
        mapping.write(campaign, before, edit.war, edit.newcomer)
        _chronicle(campaign, edit.context.events, _follow_stages(edit, before))
        campaign.version += 1
        campaign.dice_thrown, campaign.last_deed = dice.thrown, timezone.now()
        campaign.save()
        _post_duties(campaign, before, edit.war)
        publish(topic_of(key), {"version": campaign.version})


def topic_of(key: str) -> str:
    """Returns the topic on which a campaign's versions are announced. Version 0 means that it was deleted."""
    return f"campaign.{key}"


def read(campaign: Campaign) -> CampaignState:
    """Returns a campaign's war without locking it. If an edit lands between the queries, it reads again."""
    while True:
        version, war = campaign.version, mapping.war_of(campaign)
        campaign.refresh_from_db(fields=["version"])
        if campaign.version == version:
            return war
        campaign.refresh_from_db()


def _follow_stages(edit: CampaignEdit, before: CampaignState) -> Result | None:
    """Keeps the rows that hang on a battle in step with it. Returns the result that this edit dealt with."""
    result = None
    for number, was in before.clashes.items():
        now = edit.war.clashes.get(number)
        if not now or now.stage is was.stage:
            continue
        row = edit.row_of(number)
        if was.stage is Stage.SPOILS and now.has_result:
            result = edit.campaign.results.get(clash=number, taken_back=False)
            continue
        if now.has_result:
            result = edit.campaign.results.create(clash=number, battle_id=row.battle_id)
        elif was.has_result:
            edit.campaign.results.filter(clash=number).update(taken_back=True)
            if row.battle:
                annul(row.battle, Annulment.TAKEN_BACK)
            edit.campaign.clashes.filter(number=number).update(battle=None)
            Muster.objects.filter(clash=row).delete()
    return result


def _hold_clocks(edit: CampaignEdit) -> None:
    """Stops both realms' clocks while a report stands. If it comes to nothing they run on, so nobody gains time."""
    reports = (each for each in edit.pending.values() if each.row.topic is ProposalTopic.RESULT)
    held = edit.campaign.realms.filter(number__in=[realm for each in reports for realm in each.terms.parties])
    held.update(clock=F("clock") + (timezone.now() - edit.campaign.last_deed))


def _post_duties(campaign: Campaign, before: CampaignState, war: CampaignState) -> None:
    pending = proposals.pending(campaign, war).values()
    reporters = {each.row.realm for each in pending if each.row.topic is ProposalTopic.RESULT}
    asked = {realm for each in pending for realm in each.awaited}
    for realm, was in campaign.realms.values_list("number", "duty"):
        if realm not in before.realms or duty_of(before, realm) != duty_of(war, realm):
            campaign.realms.filter(number=realm).update(clock=campaign.last_deed)
        duty = duty_of(war, realm, reporters)
        if realm in asked and duty is not Duty.CONFIRM:
            duty = Duty.AGREE
        if duty != was:
            campaign.realms.filter(number=realm).update(
                duty=duty, duty_since=campaign.last_deed, duty_version=campaign.version
            )


def _chronicle(campaign: Campaign, events: list[Event], result: Result | None) -> None:
    """Adds events to the chronicle, with a new passage at each heading."""
    passages: list[list[Event]] = []
    for event in events:
        if event.heading or not passages:
            passages.append([])
        passages[-1].append(event)
    for passage in passages:
        Passage.objects.create(campaign=campaign, happenings=EVENTS.dumps(passage), result=result)

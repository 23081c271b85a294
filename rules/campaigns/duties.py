"""What each realm must do next."""

from enum import StrEnum

from rules.campaigns.conquest import may_challenge
from rules.campaigns.realms import RealmId
from rules.campaigns.war import Stage, War


class Duty(StrEnum):
    NONE = "none"  # it has resigned, or the war is over
    INVITE = "invite"
    CHALLENGE = "challenge"
    ANSWER = "answer"
    STAKE = "stake"
    MUSTER = "muster"
    FIGHT = "fight"
    SPOILS = "spoils"
    WAIT = "wait"


def duty_of(war: War, realm: RealmId) -> Duty:
    if war.over or war.realms[realm].resigned:
        return Duty.NONE
    if len(war.contenders) == 1:
        return Duty.INVITE
    if not (clash := war.clash_of(realm)):
        return Duty.CHALLENGE if may_challenge(war, realm) else Duty.WAIT
    duty, falls_to_it = {
        Stage.CHALLENGED: (Duty.ANSWER, realm == clash.north),
        Stage.STAKING: (Duty.STAKE, realm not in clash.stakes),
        Stage.MUSTERING: (Duty.MUSTER, realm not in clash.mustered),
        Stage.FIGHTING: (Duty.FIGHT, True),
        Stage.SPOILS: (Duty.SPOILS, realm == clash.winner),
    }[clash.stage]
    return duty if falls_to_it else Duty.WAIT


def is_awaited(war: War, realm: RealmId) -> bool:
    """Between battles: a rival cannot go on until it has done something."""
    return duty_of(war, realm) in (Duty.ANSWER, Duty.STAKE, Duty.MUSTER, Duty.SPOILS)

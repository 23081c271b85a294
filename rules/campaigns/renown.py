"""Tracks elite regiments and veteran characters between battles (CAM-15 to CAM-22)."""

import re
from collections.abc import Iterable
from itertools import chain, count

from msgspec import Struct
from msgspec.structs import replace

from rules.campaigns.context import CampaignContext
from rules.campaigns.honours.veterans import MOST_REROLLS, bonuses
from rules.campaigns.realms import Realm, RealmId, Renowned
from rules.campaigns.war import CampaignState, Clash
from rules.model.units import Category
from rules.refusal import Refusal
from rules.rosters.catalogue import army_lists
from rules.rosters.naming import with_ordinal
from rules.utils.grammar import counted

LONGEST_NAME = 60

_NUMBERING = re.compile(r" \d+$")  # which tells units of one kind apart


class Exploit(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """What one regiment or character won and lost in a battle."""

    entry: str
    name: str
    is_character: bool
    is_champion: bool = False
    renowned: int | None = None  # its id, if it had a name already
    models: int = 0  # as it was fielded
    gains: tuple[str, ...] = ()  # a sentence for each standard that it holds, or each feat
    fate: str = ""  # such as "was run down by Clanrats"


def powers_of(renowned: Renowned) -> list[str]:
    if renowned.is_character:
        return bonuses(renowned.honours)
    return [counted(rerolls_of(renowned), "re-roll"), f"at most {counted(renowned.most_models, 'model')}"]


def rerolls_of(regiment: Renowned) -> int:
    """Returns how many re-rolls an elite regiment has (CAM-17)."""
    return min(regiment.honours, MOST_REROLLS)


def may_win_renown(army: str) -> list[Exploit]:
    """Returns an empty exploit for each regiment, champion and character of a list."""
    found = []
    for slug, entry in army_lists()[army].entries.items():
        key = f"{army}/{slug}"
        if entry.category is Category.CHARACTER:
            found.append(Exploit(key, entry.name, is_character=True))
        elif entry.category is Category.REGIMENT:
            found.append(Exploit(key, entry.name, is_character=False))
            if "champion" in entry.command:
                title = f"{entry.name} {army_lists()[army].selection.champion_title.title()}"
                found.append(Exploit(key, title, is_character=True, is_champion=True))
    return found


def record(context: CampaignContext, clash: Clash, realm: RealmId, exploits: Iterable[Exploit]) -> None:
    for exploit in exploits:
        known = next((each for each in context.realm(realm).renowned if each.id == exploit.renowned), None)
        if known and exploit.fate and not known.is_character:
            # CAM-19: it loses all at once, and starts afresh if it rallies and takes a standard.
            _fall(context, clash, realm, known, exploit.fate)
            known = None
        if exploit.gains:
            known = _honour(
                context, clash, realm, known or _newcomer(context.war, clash, realm, exploit), exploit
            )
        if known and exploit.fate and known.is_character:
            _fall(context, clash, realm, known, exploit.fate)


def give_name(context: CampaignContext, realm: RealmId, renowned_id: int, name: str) -> None:
    """Names an elite regiment or a veteran (CAM-15, CAM-20)."""
    name = " ".join(name.split())
    known = next((each for each in context.realm(realm).renowned if each.id == renowned_id), None)
    if not known:
        raise Refusal("", "Your realm has no such regiment or character.")
    if not 0 < len(name) <= LONGEST_NAME:
        raise Refusal(_rule_of(known), f"A name has from 1 to {LONGEST_NAME} letters.")
    if name.casefold() in _names_in(context.realm(realm)) - {known.name.casefold()}:
        raise Refusal(_rule_of(known), f"Your realm has a {name} already.")
    _keep(context, realm, replace(known, name=name, named=True))
    if name != known.name:
        context.log(_rule_of(known), f"{known.name} shall be known as {name}.")


def _newcomer(war: CampaignState, clash: Clash, realm: RealmId, exploit: Exploit) -> Renowned:
    known = (each.id for held in war.realms.values() for each in (*held.renowned, *held.fallen))
    field = clash.name.rpartition(" ")[2]
    name = f"{_NUMBERING.sub('', exploit.name)[: LONGEST_NAME // 2].strip()} of {field}"
    names = chain([name], (with_ordinal(name, place) for place in count(2)))
    return Renowned(
        max(known, default=0) + 1,
        exploit.entry,
        next(name for name in names if name.casefold() not in _names_in(war.realms[realm])),
        exploit.is_character,
        honours=0,
        most_models=0 if exploit.is_character else exploit.models,
        is_champion=exploit.is_champion,
    )


def _honour(
    context: CampaignContext, clash: Clash, realm: RealmId, before: Renowned, exploit: Exploit
) -> Renowned:
    deeds = tuple(f"{gain.rstrip('.')}, at {clash.in_a_sentence}." for gain in exploit.gains)
    after = replace(before, honours=before.honours + len(deeds), deeds=before.deeds + deeds)
    _keep(context, realm, after)
    rank = "a veteran" if after.is_character else "elite"
    rule = "CAM-17" if before.honours and not after.is_character else _rule_of(after)
    change = "won fresh honour" if before.honours else f"became {rank}"
    context.log(rule, f"{after.name} ({context.name_of(realm)}) {change}.", reasons=exploit.gains)
    return after


def _fall(context: CampaignContext, clash: Clash, realm: RealmId, fallen: Renowned, fate: str) -> None:
    held = context.realm(realm)
    context.change_realm(
        realm,
        renowned=tuple(each for each in held.renowned if each.id != fallen.id),
        fallen=_by_id(*held.fallen, replace(fallen, fate=f"{fate} at {clash.in_a_sentence}")),
    )
    rule, loss = ("CAM-22", "is gone for good") if fallen.is_character else ("CAM-19", "are elite no more")
    context.log(rule, f"{fallen.name} ({held.name}) {fate}, and {loss}.")


def _keep(context: CampaignContext, realm: RealmId, renowned: Renowned) -> None:
    others = (each for each in context.realm(realm).renowned if each.id != renowned.id)
    context.change_realm(realm, renowned=_by_id(*others, renowned))


def _by_id(*renowned: Renowned) -> tuple[Renowned, ...]:
    return tuple(sorted(renowned, key=lambda each: each.id))


def _names_in(realm: Realm) -> set[str]:
    return {each.name.casefold() for each in realm.renowned}


def _rule_of(renowned: Renowned) -> str:
    return "CAM-20" if renowned.is_character else "CAM-15"

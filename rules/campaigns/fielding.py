"""Joins a war to its battles: what each realm may bring, and what came of the fight."""

import re
from collections.abc import Iterator, Mapping

from msgspec import Struct
from msgspec.structs import replace

from rules import referee, rulebook
from rules.campaigns import linked
from rules.campaigns.course import BattleOutcome
from rules.campaigns.honours.deeds import Deeds, deeds
from rules.campaigns.honours.granting import Honour, with_honours
from rules.campaigns.honours.spies import spy_was_caught, with_spy
from rules.campaigns.levy import levy
from rules.campaigns.limits import WITHOUT_TERRITORY, Allowance, Elite, faults_under, realm_allowance
from rules.campaigns.realms import Realm, RealmId, Renowned
from rules.campaigns.renown import Exploit, rerolls_of
from rules.campaigns.territories import LANDMARKS, Benefit
from rules.campaigns.war import GENERATED, CampaignState, Clash
from rules.chapters.scenario.registry import points_for
from rules.chapters.terrain.generation import BARE_TABLE
from rules.model.parts import Trait
from rules.model.position import Position
from rules.names import Side, unit_id_of
from rules.referee import Ruling, State
from rules.refusal import Refusal
from rules.rosters.legality import Fault, why_invalid
from rules.rosters.playability import check_fit_to_field
from rules.rosters.roster import Roster, RosterUnit, cost
from rules.scenarios import limits as scenario_limits
from rules.scenarios.tables import tables
from rules.terms import Terms

Links = dict[int, str]  # the line that each elite regiment or veteran is fielded as; the rest stay at home


class Host(Struct, frozen=True, forbid_unknown_fields=True):
    """What a realm brings to one battle."""

    roster: Roster
    links: Links = {}


def terms_of(war: CampaignState, clash: Clash) -> Terms:
    terrain_by = linked.terrain_by(war, clash) if war.is_linked else None
    stakes = {realm: war.territories[ids[0]] for realm, ids in clash.stakes.items() if ids}
    landmarks = {clash.side_of(realm): LANDMARKS[stake.land] for realm, stake in stakes.items()}
    return Terms(
        max(_in_full(war, clash, realm).points for realm in clash.realms),
        measuring=war.charter.measuring,
        scenario=clash.scenario,
        attacker=clash.side_of(clash.attacker) if clash.attacker else None,
        terrain_by=clash.side_of(terrain_by) if terrain_by else None,
        landmarks=landmarks if clash.table == GENERATED else {},
    )


def allowance_of(war: CampaignState, clash: Clash, realm: RealmId) -> Allowance:
    """Returns what a realm may field. An uneven scenario gives the smaller side a share of its total (CAM-9)."""
    full = _in_full(war, clash, realm)
    terms = replace(terms_of(war, clash), points=full.points)
    return replace(full, points=points_for(terms, clash.side_of(realm)))


def _in_full(war: CampaignState, clash: Clash, realm_id: RealmId) -> Allowance:
    realm, charter = war.realms[realm_id], war.charter
    elites = tuple(
        Elite(each.name, each.entry, each.most_models) for each in realm.renowned if not each.is_character
    )
    if war.is_linked:
        most, why = linked.most_machines(war, clash, realm_id)
        points = charter.points + linked.extra_points(war, clash, realm_id)
        return Allowance(points, most_machines=most, why_machines=why, race=realm.army, elites=elites)
    return realm_allowance(
        charter.points, [realm.benefit], race=realm.army, free_machines=charter.free_machines, elites=elites
    )


def lines_for(renowned: Renowned, roster: Roster) -> list[RosterUnit]:
    """Returns the lines that an elite or a veteran could be fielded as (CAM-15, CAM-18)."""
    return [
        line
        for line in roster.units
        if line.entry == renowned.entry
        and ("champion" in line.options or not renowned.is_champion)
        and (renowned.is_character or line.models <= renowned.most_models)
    ]


def usual_links(realm: Realm, roster: Roster) -> Links:
    """Links a realm's elites and veterans to the roster's lines.

    Each takes the line that bears its name, or else the largest that it can.
    """
    pairs = [(each, line) for each in realm.renowned for line in lines_for(each, roster)]
    pairs.sort(key=lambda pair: (pair[1].name.casefold() != pair[0].name.casefold(), -pair[1].models))
    taken: dict[tuple[str, bool], int] = {}
    for each, line in pairs:
        if each.id not in taken.values():
            taken.setdefault((line.id, each.is_champion), each.id)
    return {renowned: line for (line, _), renowned in taken.items()}


def why_not_fielded(war: CampaignState, clash: Clash, realm: RealmId, entry: str, models: int) -> str:
    """Returns why a realm could not have brought a regiment of this size to this battle, if it could not."""
    line, points = RosterUnit("regiment", entry, models=models), allowance_of(war, clash, realm).points
    if nonsense := why_invalid(line):
        return nonsense.text
    if cost(line) > points:
        return f"So many {line.title} cost {cost(line):,g} points, and the whole army had {points:,}."
    if models < (least := _least_models(line)):
        counting = f", counting each {line.listed.pack.name}" if line.listed.pack else ""
        return f"A regiment of {line.title} numbers at least {least}{counting}."
    return ""


def _least_models(line: RosterUnit) -> int:
    """Returns a regiment's smallest size. Champions who are lines of their own may make it up (DWF-10)."""
    joiners = (entry for entry in line.catalogue.entries.values() if line.slug in entry.attaches_to)
    if line.listed.attachment or any(Trait.CHAMPION in each.rules and not each.hidden for each in joiners):
        return 1
    return line.listed.least_models or line.catalogue.selection.least_models


def levied(war: CampaignState, clash: Clash, realm_id: RealmId) -> Roster:
    """Returns a legal army for this battle, for a player who would sooner not choose one."""
    realm = war.realms[realm_id]
    veterans = [
        (each.entry, each.name) for each in realm.renowned if each.is_character and not each.is_champion
    ]
    champions = [each.entry for each in realm.renowned if each.is_champion]
    allowance = allowance_of(war, clash, realm_id)
    roster = levy(realm.army, allowance, veterans, champions)
    if scenario_limits.faults_under(
        terms_of(war, clash), roster
    ):  # the barest army is within any scenario's limits
        held = replace(WITHOUT_TERRITORY, monsters=0) + Benefit(
            characters=realm.benefit.characters, champions=realm.benefit.champions
        )
        roster = levy(realm.army, replace(allowance, held=held, free_machines=False), veterans, champions)
    return replace(roster, name=realm.name)


def faults_of(war: CampaignState, clash: Clash, realm: RealmId, host: Host) -> list[Fault]:
    """Returns an army's faults. For the host's own player alone, since they may name its secrets."""
    if wrong := list(_wrong_links(war.realms[realm], host)):
        return wrong
    roster = _as_fielded(war, clash, realm, host)
    found = faults_under(roster, allowance_of(war, clash, realm))
    found += [
        Fault("OWN-1", f"{line.title} is home-made, and a campaign is fought from the army lists.", line.id)
        for line in roster.units
        if line.home_made
    ]
    return found or scenario_limits.faults_under(terms_of(war, clash), roster)


def check(war: CampaignState, clash: Clash, realm: RealmId, host: Host) -> None:
    if found := faults_of(war, clash, realm, host):
        raise Refusal(found[0].rule, f"{host.roster.name} cannot fight this battle. {found[0].text}")
    check_fit_to_field(host.roster)


def _wrong_links(realm: Realm, host: Host) -> Iterator[Fault]:
    known = {each.id: each for each in realm.renowned}
    taken = set()
    for key, line in host.links.items():
        if key not in known:
            yield Fault("CAM-15", "Your realm has no such regiment or character.")
        elif host.roster.line(line) not in lines_for(known[key], host.roster):
            yield Fault("CAM-18", f"{known[key].name} cannot be fielded as that unit.")
        elif (line, known[key].is_champion) in taken:
            yield Fault("CAM-15", f"{known[key].name} and another cannot both be the same unit.")
        else:
            taken.add((line, known[key].is_champion))


def _linked(realm: Realm, host: Host) -> list[tuple[Renowned, str]]:
    return [(each, host.links[each.id]) for each in realm.renowned if each.id in host.links]


def _as_fielded(war: CampaignState, clash: Clash, realm: RealmId, host: Host) -> Roster:
    """Gives elites and veterans their names, and takes the name of one who stays at home from any line that has it."""
    titles = {each.name.casefold() for each in war.realms[realm].renowned}
    names = {line.id: "" for line in host.roster.units if line.name.casefold() in titles}
    names |= {line: each.name for each, line in _linked(war.realms[realm], host) if not each.is_champion}
    lines = tuple(replace(line, name=names.get(line.id, line.name)) for line in host.roster.units)
    return replace(host.roster, units=lines, points=allowance_of(war, clash, realm).points)


def opening(war: CampaignState, clash: Clash, hosts: Mapping[RealmId, Host]) -> Position:
    rosters = {clash.side_of(realm): _as_fielded(war, clash, realm, hosts[realm]) for realm in clash.realms}
    table = BARE_TABLE if clash.table == GENERATED else tables()[clash.table]
    position = rulebook.battle_of(rosters, table, terms_of(war, clash))
    for realm in clash.realms:
        honours = [_honour(each, line) for each, line in _linked(war.realms[realm], hosts[realm])]
        position = with_honours(position, clash.side_of(realm), honours)
        if war.realms[realm].benefit.spies:
            position = with_spy(position, clash.side_of(realm))
    return position


def _honour(renowned: Renowned, line: str) -> Honour:
    title = renowned.name if renowned.is_champion else ""  # any other has its name from its line
    if renowned.is_character:
        return Honour(line, title, feats=renowned.honours, champion=renowned.is_champion)
    return Honour(line, title, rerolls=rerolls_of(renowned))


def outcome_of(
    war: CampaignState, clash: Clash, hosts: Mapping[RealmId, Host], final: Position
) -> BattleOutcome:
    assert final.result, "the battle is over"
    exploits, titles = {}, _own_names(war, clash, hosts, final)
    for realm in clash.realms:
        known = {(line, each.is_champion): each.id for each, line in _linked(war.realms[realm], hosts[realm])}
        done = [_reworded(each, titles) for each in deeds(final, clash.side_of(realm))]
        exploits[realm] = tuple(_exploit(each, known.get((each.line, each.champion))) for each in done)
    return BattleOutcome(
        clash.realm_on(final.result.winner) if final.result.winner else None,
        final.result.verdict,
        exploits,
        tuple(realm for realm in clash.realms if spy_was_caught(final, clash.side_of(realm))),
    )


def _own_names(
    war: CampaignState, clash: Clash, hosts: Mapping[RealmId, Host], final: Position
) -> dict[str, str]:
    """Returns each unit's own name, by the one that told it apart in the battle."""
    return {
        unit.name: line.title
        for realm in clash.realms
        for line in _as_fielded(war, clash, realm, hosts[realm]).units
        if (unit := final.units.get(unit_id_of(clash.side_of(realm), line.id)))
    }


def _reworded(done: Deeds, titles: Mapping[str, str]) -> Deeds:
    """Returns deeds in which units have their own names."""
    names = "|".join(map(re.escape, sorted(titles, key=len, reverse=True)))

    def reword(text: str) -> str:
        return re.sub(rf"(?<!\w)(?:{names})(?!\w)", lambda name: titles.get(name[0], ""), text)

    return replace(
        done,
        name=reword(done.name),
        standards=tuple(map(reword, done.standards)),
        feats=tuple(map(reword, done.feats)),
        epitaph=reword(done.epitaph),
    )


def cut_short(state: State, winner: Side | None) -> Ruling:
    """Ends on the table a battle that the campaign has settled."""
    outcome = f"a victory for {state.position.armies[winner].name}" if winner else "neither side wins"
    verdict = f"The battle is left unfinished, and the campaign has settled it: {outcome}."
    return referee.cut_short(state, winner, verdict)


def _exploit(done: Deeds, renowned: int | None) -> Exploit:
    gains = done.feats or tuple(f"Captured {standard}." for standard in done.standards)
    return Exploit(
        done.entry, done.name, done.is_character, done.champion, renowned, done.fielded, gains, done.epitaph
    )

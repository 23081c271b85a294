"""Takes a username out of other players' records.

The site never writes one into a battle or a campaign, but a player may have named an army, a unit or a realm after
himself. Only such names are rewritten, and none that is just a number or a word of the game, such as "Terror": in a
log, that cannot be told from the referee's own words.
"""

import re
from collections.abc import Iterable
from functools import cache
from typing import Any

from django.db.models import QuerySet
from msgspec import json, to_builtins

from games.agreements.models import Proposal
from games.battles.models import Battle
from games.battles.states import state_of
from games.campaigns.models import Campaign, Muster, Realm
from games.leaving.rewriting import rewrite_rows, words_in
from rules.armies.ready_made import ready_made
from rules.names import Side
from rules.reference.book import chapters
from rules.rosters.catalogue import catalogues, patterns
from rules.rosters.naming import possible_titles

STAND_IN = "Someone"

_NUMBER = re.compile(r"[\d.+-]{1,4}")  # such as a log has


def remove_from_battle(battle: Battle, side: Side, username: str) -> None:
    position = state_of(battle).position
    hidden = (each.unit for each in position.secrets_of(side).hidden)
    units = [unit for unit in (*position.units.values(), *hidden) if unit.owner is side]
    parts = {model.part.name for unit in units for model in (*unit.models, *unit.lost)}
    names = {position.armies[side].name, *(unit.name for unit in units), *parts}
    tables = (battle.units.all(), battle.machine_parts.all(), battle.log.all())
    proposals = Proposal.objects.filter(battle=battle)
    _remove(username, names, Battle.objects.filter(pk=battle.pk), proposals, *tables)


def remove_from_campaign(realm: Realm, username: str) -> None:
    campaign = realm.campaign
    musters = Muster.objects.filter(clash__campaign=campaign, realm=realm.number)
    renowned = campaign.renowned.filter(holder=realm.number).values_list("name", flat=True)
    names = {campaign.name, realm.name, *renowned, *words_in([json.decode(each.host) for each in musters])}
    related = (campaign.realms, campaign.renowned, campaign.proposals, campaign.chronicle)
    tables = (rows.all() for rows in related)
    _remove(username, names, Campaign.objects.filter(pk=campaign.pk), musters, *tables)


def _remove(username: str, names: Iterable[str], *tables: QuerySet[Any]) -> None:
    """Rewrites those of the names that hold the username, wherever they occur in these rows."""
    word = _whole_word(re.escape(username), re.IGNORECASE)
    if _NUMBER.fullmatch(username):
        return
    if own := [name for name in names if word.search(name) and not _is_of_the_game(name)]:
        any_name = _whole_word("|".join(map(re.escape, sorted(own, key=len, reverse=True))))
        for rows in tables:
            rewrite_rows(rows, lambda text: any_name.sub(lambda name: word.sub(STAND_IN, name[0]), text))


def _whole_word(pattern: str, flags: int = 0) -> re.Pattern[str]:
    return re.compile(rf"(?<!\w)(?:{pattern})(?=s?(?!\w))", flags)


def _is_of_the_game(name: str) -> bool:
    return any(_plain(title) in _words_of_the_game() for title in possible_titles(name))


@cache
def _words_of_the_game() -> set[str]:
    """Returns the names in the army lists and the ready-made armies, and each word of those and of the rules."""
    lists = [*catalogues().values(), patterns()]
    names = words_in(to_builtins([*lists, *ready_made().values()]))
    names |= {entry.model for each in lists for entry in each.entries.values()}
    rules = (rule.wording for chapter in chapters() for rule in chapter.rules)
    return set(map(_plain, (*names, *re.findall(r"[\w-]+", " ".join((*names, *rules))))))


def _plain(name: str) -> str:
    """Returns a name in lower case, without any number at its end."""
    return re.sub(r" \d+$", "", name).casefold()

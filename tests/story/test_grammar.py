"""Number, agreement and articles, in the log and the report."""

import re
from itertools import filterfalse

import pytest

from games.reports.prose import Narrator, plain
from games.rosters.labels import company_of, titles_of
from rules.analysis.story.chronicle import story_of
from rules.analysis.story.deeds import LogStep
from rules.chapters.victory.points import result_of
from rules.model.units import Category
from rules.rosters.roster import Roster, RosterUnit
from rules.selfplay.battles import exchanges, random_battle
from rules.utils.grammar import counted, singular, with_the
from tests.rules.field import Field, north, south

SLIPS = re.compile(
    r"(?<![\d.,+-])\b1 (victory |Power |extra )?(point|hit|wound|card|model|turn|shot|unit|kill|blow|rank|file)s\b"
    r"|\b(?i:the|an?) (?i:the)\b|\ba [AEIOaeio]|\b(\w+(?: \w+)*) from the \3\b"
)
ONE_DOES = r"is|has|was|flees|rolls|wins|obeys|pursues|charges|catches|wanders|leaves|turns|misses|lands"
MANY_DO = r"are|have|were|flee|roll|win|pursue|catch|run|break|take"
PLURALS = re.compile(r"(Harpies|Jezzails|Throwers|Swarms|crew)( \d+)?$")
LONERS = re.compile(r"(Fanatic|Squig Hopper|Wild Squig|Cave Squig)$")  # paid for as regiments


def slips_in(seed):
    played = list(exchanges(seed, random_battle(seed, points=1000)))
    beats = [LogStep(n, each.ruling.state.position, each.ruling.events) for n, each in enumerate(played)]
    story = story_of(beats)
    narrator = Narrator(story.deployed, seed)
    log = [event.text for beat in beats for event in beat.events]
    report = [plain(narrator.tell(deed)) for turn in story.turns for deed in turn.deeds]
    units = story.final.units.values()
    regiments = {unit.name for unit in units if unit.category is Category.REGIMENT}
    many = {unit.name for unit in units if PLURALS.search(unit.name)} | set(
        filterfalse(LONERS.search, regiments)
    )
    one = {unit.name for unit in units} - many
    subjects = ("|".join(map(re.escape, sorted(names))) or "nobody" for names in (many, one))
    mismatch = re.compile(
        r"^(The )?(({}):? ({ONE})|({}) ({MANY}))\b".format(*subjects, ONE=ONE_DOES, MANY=MANY_DO)
    )
    return [text for text in (*log, *report) if SLIPS.search(text) or mismatch.search(text)]


@pytest.mark.parametrize("seed", ["grammar/1", "grammar/2", "grammar/3"])
def test_a_self_played_battle_is_told_without_a_slip(seed):
    assert slips_in(seed) == []


@pytest.mark.parametrize(
    ("entry", "details", "words"),
    [
        ("skaven/harpies", {"models": 1}, "Harpies flee, and lose their nerve"),
        ("skaven/jezzail", {"models": 1}, "Jezzails flee, and lose their nerve"),
        ("skaven/warpfire-thrower", {"models": 2}, "Warpfire Thrower flees, and loses its nerve"),
        ("empire/pegasus", {}, "Pegasus flees, and loses its nerve"),
        ("empire/dragon", {"name": "Ragnaros"}, "Ragnaros flees, and loses its nerve"),
        ("empire/hero", {"name": "Hans"}, "Hans flees, and loses his nerve"),
        ("empire/halberdiers", {"models": 5, "name": "The Guard"}, "The Guard flee, and lose their nerve"),
    ],
)
def test_verbs_and_pronouns_agree_with_a_units_name(entry, details, words):
    unit = south("unit", entry, **details)
    assert f"{unit.does('flee')}, and {unit.verb('lose')} {unit.pronoun('their')} nerve" == words


def test_verbs_numbers_and_articles():
    assert [singular(verb) for verb in ("fly", "obey", "miss", "catch", "are")] == [
        *("flies", "obeys", "misses", "catches", "is")
    ]
    assert [counted(number, "point") for number in (1.0, 1.5, 1200)] == [
        "1 point",
        "1.5 points",
        "1200 points",
    ]
    assert [with_the(name) for name in ("Clanrats", "The Silver Seal", "Orla's Guard")] == [
        *("the Clanrats", "the Silver Seal", "Orla's Guard")
    ]


def test_one_victory_point_is_singular():
    men = south("men", "empire/halberdiers", (10, 10), models=10, files=5)
    position = Field(men, north("foe", "empire/hero", (60, 40))).position
    assert result_of(position).verdict.endswith("South, by 1 victory point to 0.")


def test_a_name_with_its_own_article_is_not_given_another():
    rats = RosterUnit("rats", "skaven/clanrats", "The Unwashed", 20)
    assassin = RosterUnit("knife", "skaven/assassin", attached_to="rats")
    roster = Roster("Horde", "skaven", 1000, (rats, assassin))
    assert company_of(assassin, roster, titles_of(roster)) == "Hidden among the Unwashed."

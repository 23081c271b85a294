"""What the story makes of small scripted battles, and what must hold of whole ones."""

from collections import Counter
from functools import cache
from string import Formatter
from xml.etree.ElementTree import fromstring

import pytest
from msgspec.structs import replace

from games.battles.colours import colour_schemes
from games.reports import maps
from games.reports.prose import Narrator, phrasebook, plain
from rules.analysis.story.chronicle import story_of
from rules.analysis.story.deeds import Act, Deed, Gait, LogStep
from rules.analysis.story.score import running_score
from rules.analysis.story.summary import Distinction, honours, rolls
from rules.armies.ready_made import ready_made
from rules.dice import MISFIRE
from rules.model.models import Fate
from rules.model.position import Army
from rules.model.units import Category
from rules.names import Phase, Side
from rules.orders import Fire, Shoot
from rules.rulebook import battle_of, force_from
from rules.scenarios.tables import tables
from rules.selfplay.battles import exchanges
from rules.terms import Terms
from tests.rules.field import Field, north, south

TOLLS = (Act.SHOOT, Act.KILL, Act.DEADLY_SPELL, Act.MISHAP)
WORN = colour_schemes({}, {Side.SOUTH: "empire", Side.NORTH: "skaven"})


def story_on(field, phase, *orders, **script):
    before = replace(field.position, phase=phase)
    field.play(phase, *orders, **script)
    return story_of([LogStep(1, before, []), LogStep(2, field.position, field.events)])


@cache
def whole_battle(seed):
    armies = {Side.SOUTH: ready_made()["empire-1000"], Side.NORTH: ready_made()["skaven-1000"]}
    played = list(exchanges(seed, battle_of(armies, tables()["open-downs"], Terms(turns=5))))
    beats = (LogStep(n, each.ruling.state.position, each.ruling.events) for n, each in enumerate(played, 2))
    return story_of([LogStep(1, played[0].before.position, []), *beats])


@pytest.fixture(params=["one", "two", "three"])
def story(request):
    return whole_battle(request.param)


def deeds_of(story):
    return [deed for turn in story.turns for deed in turn.deeds]


def test_a_gun_that_blows_up_is_one_deed_and_its_crew_are_the_dead():
    field = Field(
        south("gun", "empire/great-cannon", (36, 10)), north("rats", "skaven/clanrats", (36, 30), models=10)
    )
    story = story_on(field, Phase.SHOOTING, Fire("gun", (36, 25), 15), dice=[MISFIRE, 1])
    assert [(deed.act, deed.who[0].id) for deed in deeds_of(story)] == [(Act.EXPLODE, "gun")]
    (gun,) = rolls(story)[Side.SOUTH]
    assert (gun.mustered, gun.slain, gun.fate) == (3, 3, "destroyed")
    assert [grave.id for grave in story.turns[0].graves] == ["gun"]
    assert [(h.distinction, h.number) for h in honours(story)] == [(Distinction.ILL_STARRED, 1)]


def test_a_packs_heading_counts_its_packmasters_apart():
    field = Field(
        south("gun", "empire/great-cannon", (36, 10)),
        north("ogres", "skaven/rat-ogres", (20, 30), models=5),
        north("rats", "skaven/clanrats", (36, 30), models=10),
    )
    story = story_on(field, Phase.SHOOTING, Fire("gun", (36, 25), 15), dice=[MISFIRE, 1])
    headings = [roll.heading for army in rolls(story).values() for roll in army]
    assert headings == ["Great Cannon", "4 Rat Ogres and 1 Packmaster", "10 Clanrats"]


def test_each_player_has_each_of_his_turns_once(story):
    first = story.turns[0].side
    expected = [(number, side) for number in range(1, 6) for side in (first, first.enemy)]
    assert [(turn.number, turn.side) for turn in story.turns] == expected[: len(story.turns)]
    assert len(story.turns) >= 2 * story.final.turn - 1


def test_the_casualties_are_the_positions_own(story):
    for side, army in rolls(story).items():
        for roll in army:
            lost = story.final.units[roll.unit.id].lost
            if roll.unit.category is Category.REGIMENT:
                assert roll.mustered == story.deployed.units[roll.unit.id].starting_models
                assert roll.fled == sum(model.fate is Fate.FLED for model in lost)
        assert sum(roll.kills for roll in army) <= sum(roll.slain for roll in rolls(story)[side.enemy])


def test_no_death_is_told_twice(story):
    told = sum(deed.number for deed in deeds_of(story) if deed.act in TOLLS)
    told += sum(deed.number + deed.cost for deed in deeds_of(story) if deed.act in (Act.WIN, Act.DRAW))
    slain = sum(model.fate is Fate.SLAIN for unit in story.final.units.values() for model in unit.lost)
    assert 0 < told <= slain


def test_every_character_who_is_slain_is_told_of_once(story):
    heroes = (unit for unit in story.final.units.values() if unit.category is Category.CHARACTER)
    slain = Counter(unit.id for unit in heroes for model in unit.lost if model.fate is Fate.SLAIN)
    fallen = (deed.who[0] for deed in deeds_of(story) if deed.act in (Act.FALL, Act.GENERAL_FALLS))
    assert Counter(unit.id for unit in fallen if unit.category is Category.CHARACTER) == slain


def test_a_combat_has_one_result_a_round(story):
    for turn in story.turns:
        rounds = [deed for deed in turn.deeds if deed.act in (Act.WIN, Act.DRAW)]
        fighters = [unit.id for deed in rounds for unit in (*deed.who, *deed.whom)]
        assert len(fighters) == len(set(fighters))


def test_a_spell_is_its_casters_and_not_his_regiments():
    spells = (Act.SPELL, Act.DEADLY_SPELL, Act.DISPELLED)
    casters = {
        d.who[0].category for seed in ("one", "two") for d in deeds_of(whole_battle(seed)) if d.act in spells
    }
    assert casters == {Category.CHARACTER}


def test_a_map_has_an_arrow_to_where_each_mover_ended(story):
    assert Gait.MOVE in {journey.gait for turn in story.turns for journey in turn.journeys}
    for turn in story.turns:
        for journey in turn.journeys:
            now = turn.end.units[journey.unit.id]
            assert not now.on_table or journey.end == now.centre
        labels = " ".join(fromstring(maps.of_turn(turn, WORN)).itertext())
        assert all(unit.name[:20] in labels for unit in turn.end.on_table)


def test_the_running_score_ends_as_the_result(story):
    assert running_score(story.final) == {side: story.final.result.points(side) for side in Side}


def test_the_running_score_does_not_price_a_secret_item():
    def score(*items):
        field = Field(
            south("hero", "empire/hero", (10, 10), fleeing=True), north("rats", "skaven/clanrats", models=4)
        )
        position = field.carries("hero", *items).position
        return running_score(replace(position, terms=Terms(scoring="vp100")))

    assert score("sword-of-might") == score()
    assert score()[Side.NORTH] > 0


# --- Prose


def narrator_of(*units, races=("empire", "skaven")):
    armies = {
        side: Army(f"The {side.title()} Host", (force_from(race),))
        for side, race in zip(Side, races, strict=True)
    }
    return Narrator(replace(Field(*units).position, armies=armies), "seed")


def test_every_phrase_makes_a_sentence():
    ours, theirs = south("a", "empire/halberdiers", models=10), north("b", "skaven/clanrats", models=10)
    narrator, book = narrator_of(ours, theirs), phrasebook()
    assert all({"title", "plain"} <= set(book[topic]) for topic in {*Act, "bell"} - {Act.SPECIAL})
    for topic, shades in (
        (topic, shades) for topic, shades in book.items() if topic not in ("honours", "numbers")
    ):
        for shade, phrases in shades.items():
            facts = {"number": 3, "cost": 2, "detail": "rear"}
            said = {plain(narrator.say(topic, Side.SOUTH, shade, [ours], [theirs], **facts)) for _ in phrases}
            assert len(said) == len(phrases), "a phrase came twice before all had come once"
            assert all(text[0].isupper() and (shade == "title" or text.endswith(".")) for text in said)


def test_a_deed_that_may_have_no_other_party_names_none_in_plain_words():
    for act in (Act.FALL, Act.GENERAL_FALLS, Act.WRECK, Act.SPELL, Act.DISPELLED, Act.CAPTURE):
        phrases = (p for shade, each in phrasebook()[act].items() if shade != "other" for p in each)
        assert not {slot for phrase in phrases for _, slot, _, _ in Formatter().parse(phrase)} & {
            "whom",
            "toll",
        }


@pytest.mark.parametrize(
    ("unit", "races", "called"),
    [
        (south("a", "empire/halberdiers", models=10), ("empire", "skaven"), "the halberdiers"),
        (south("a", "empire/great-cannon"), ("empire", "skaven"), "the great cannon crew"),
        (south("a", "empire/hero"), ("empire", "dwarfs"), "the empire hero"),
        (south("a", "empire/hero"), ("empire", "empire"), "the southern hero"),
        (south("a", "empire/hero", name="Grimbold {0}"), ("empire", "dwarfs"), "grimbold {0}"),
        (
            south("a", "empire/halberdiers", models=10, name="Orla's Guard"),
            ("empire", "empire"),
            "orla's guard",
        ),
    ],
)
def test_units_are_named_as_a_reader_would_name_them(unit, races, called):
    narrator = narrator_of(unit, north("b", "empire/hero"), races=races)
    rally = Deed(Act.RALLY, Phase.MOVEMENT, 1, (unit,))
    assert f"{called} rallied." in {
        plain(narrator.tell(rally)).lower() for _ in phrasebook()["rally"]["plain"]
    }


def test_a_characters_shots_from_inside_a_regiment_are_his_own_kills():
    bows = south("bows", "empire/archers", (36, 10), models=4, files=5)
    hero = south("hero", "empire/hero", options=["bow"])
    field = Field(bows, hero, north("foe", "skaven/skavenslaves", (36, 18), models=20, files=5)).join(
        "hero", "bows"
    )
    story = story_on(field, Phase.SHOOTING, Shoot("bows", "foe"), dice=[1, 1, 1, 6, 6])
    assert [model.slain_by for model in field["foe"].lost] == ["hero"]
    assert [(deed.act, deed.who[0].id) for deed in deeds_of(story)] == [(Act.SHOOT, "hero")]

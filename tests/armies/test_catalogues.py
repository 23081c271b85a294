import pytest

from rules.armies.catalogue import catalogues, look_up
from rules.armies.muster import muster
from rules.armies.roster import RosterUnit, champion_cost, cost, prices_for
from rules.names import Side
from rules.parts import NO_SAVE
from rules.units import Category

ENTRIES = [f"{army}/{slug}" for army, catalogue in catalogues().items() for slug in catalogue.entries]
COMMAND = ("standard-bearer", "musician", "champion")

# The saves that the army lists print beside each unit's standard equipment.
PRINTED_SAVES = {
    2: "empire/knights-panther empire/knights-of-the-blazing-sun empire/reiksguard-knights",
    3: "empire/knights-of-the-white-wolf",
    4: "empire/winged-lancers empire/reiksguard-on-foot dwarfs/long-beards dwarfs/hammerers",
    5: "empire/pistoliers empire/horse-archers dwarfs/warriors dwarfs/miners skaven/clanrats "
    "skaven/warpfire-thrower",
    6: "empire/spearmen empire/swordsmen empire/dwarfs dwarfs/crossbowmen dwarfs/thunderers "
    "skaven/stormvermin",
}


def line(slug, *options):
    regiment = look_up(slug)[1].category is Category.REGIMENT
    return RosterUnit("unit", slug, models=5 if regiment else 1, options=options)


def test_skv_3_twenty_clanrats_with_spears_and_full_command():
    clanrats = RosterUnit("unit", "skaven/clanrats", models=20, options=("spear", *COMMAND))
    assert (cost(clanrats), champion_cost(clanrats)) == (136.5 + 31, 31)


def test_emp_3_six_knights_panther_with_a_standard_and_a_champion():
    knights = RosterUnit("unit", "empire/knights-panther", models=6, options=("standard-bearer", "champion"))
    assert (cost(knights), champion_cost(knights)) == (234 + 43, 43)


def test_dwf_2_sixteen_miners_with_shields_a_standard_and_a_musician():
    assert cost(RosterUnit("unit", "dwarfs/miners", models=16, options=("shield", *COMMAND[:2]))) == 252


@pytest.mark.parametrize("slug", ENTRIES)
def test_every_entry_musters_with_each_option_and_pays_for_it(slug):
    catalogue, entry = look_up(slug)
    for option in (*prices_for(catalogue, entry), *entry.command):
        steed = ("warhorse",) if option in ("lance", "barding") else ()
        plain, equipped = (muster(line(slug, *steed, *more), Side.SOUTH) for more in ((), (option,)))
        assert equipped.models != plain.models, option
        assert equipped.cost > plain.cost, option


@pytest.mark.parametrize("slug", ENTRIES)
def test_every_entry_has_the_save_that_its_list_prints(slug):
    printed = next((save for save, slugs in PRINTED_SAVES.items() if slug in slugs.split()), NO_SAVE)
    assert muster(line(slug), Side.SOUTH).living[0].part.save().value == printed


@pytest.mark.parametrize("slug", ENTRIES)
def test_entries_refer_only_to_what_their_list_has(slug):
    catalogue, entry = look_up(slug)
    assert {*entry.attaches_to, entry.one_for_each} - {""} <= catalogue.entries.keys()
    assert {option for group in entry.exclusive for option in group} <= entry.options.keys()
    if "champion" in entry.command:
        champion_prices = prices_for(catalogue, catalogue.entries["champion"])
        assert {*entry.equipment, *entry.options} <= champion_prices.keys()


def test_emp_14_the_empires_dwarfs_share_their_races_rules():
    mercenaries, kinsmen = (muster(line(slug), Side.SOUTH) for slug in ("empire/dwarfs", "dwarfs/warriors"))
    assert mercenaries.rules == kinsmen.rules


@pytest.mark.parametrize(
    ("slug", "price"), [("empire/pistoliers", 30 + 2 * 2 + 2 + 3), ("dwarfs/thunderers", 48 + 3 + 2)]
)
def test_a_champion_pays_for_kit_that_other_characters_cannot_buy(slug, price):
    assert champion_cost(line(slug, "champion")) == price

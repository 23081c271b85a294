import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from msgspec.structs import replace

from rules.armies.ready_made import ready_made
from rules.model.units import Category
from rules.rosters.catalogue import catalogues
from rules.rosters.choices import recruits
from rules.rosters.legality import spending
from rules.rosters.roster import Roster, RosterUnit, cost

SKAVEN = ready_made()["skaven-2000"]


def test_a_new_army_opens_in_the_builder(client, south):
    client.force_login(south)
    page = client.post("/armies/new/", {"army_list": "empire", "points": 1500}, follow=True).text
    assert south.armies.get().as_roster() == Roster("My Empire army", "empire", 1500, ())
    assert "Great Cannon" in page


@pytest.mark.parametrize(
    "sent", [{"points": 0}, {"points": 10**9}, {"army_list": "elves"}, {"name": "x" * 81}]
)
def test_a_new_army_that_makes_no_sense_is_refused(client, south, sent):
    client.force_login(south)
    assert "errorlist" in client.post("/armies/new/", {"army_list": "empire", "points": 500} | sent).text
    assert not south.armies.exists()


@pytest.mark.parametrize("army", catalogues())
def test_every_entry_can_be_added_and_starts_at_a_legal_size(bench_of, army):
    bench = bench_of(Roster("All", army, 20_000, ()))
    for line in recruits(army):
        bench.add(line.slug)
    assert len(bench.roster.units) == len(recruits(army))
    assert bench.client.get(f"{bench.path}print/").text.count('class="unit"') == len(recruits(army))
    assert "must number" not in bench.page
    assert "beasts for each" not in bench.page


def test_points_are_exact_to_the_half(bench):
    slaves = bench.add("skavenslaves")
    bench.send(slaves, models=20)
    bench.send(slaves, grow=1)
    assert '<b id="total">52.5</b>' in bench.page


def test_an_option_shows_what_it_costs_the_whole_unit(bench):
    offers = {
        chip.label: chip.offer.points for chip in bench.send(add="clanrats").context["choices"].equipment
    }
    assert offers == {"spear": 5}


def test_taking_an_option_drops_its_rival(bench):
    vermin = bench.add("stormvermin")
    bench.send(vermin, take="halberd")
    bench.send(vermin, take="double-handed-weapon")
    assert bench.roster.line(vermin).options == ("double-handed-weapon",)


def test_a_character_may_have_two_pistols_and_no_more(bench):
    lord = bench.add("warlord")
    for _ in range(3):
        bench.send(lord, take="pistol")
    assert bench.roster.line(lord).options == ("pistol", "pistol")


def test_a_champions_item_goes_with_him(bench):
    rats = bench.add("clanrats")
    bench.send(rats, take="champion")
    bench.send(rats, buy__champion_items="biting-blade")
    assert bench.roster.line(rats).champion_items == ("biting-blade",)
    bench.send(rats, drop="champion")
    assert bench.roster.line(rats) == RosterUnit(rats, "skaven/clanrats", models=10)


def test_runes_of_a_kind_gather_on_one_item(bench_of):
    bench = bench_of(Roster("Hold", "dwarfs", 1000, ()))
    general = bench.add("general")
    for rune in ("cleaving", "fury"):
        bench.send(general, buy__items=f"rune:{rune}")
    assert bench.roster.line(general).items == ("rune:cleaving+fury",)


def test_a_profile_shows_what_magic_makes_of_it(bench_of):
    bench = bench_of(Roster("Hold", "dwarfs", 1000, ()))
    general = bench.add("general")
    answers = bench.send(general, take="heavy-armour"), bench.send(general, buy__items="rune:stone")
    assert [answer.context["choices"].line.about.rows[0].save for answer in answers] == ["5+", "4+"]


def test_only_items_that_suit_are_offered(bench):
    (shop,) = bench.send(add="warlord").context["choices"].shops
    offered = {offer.slug for _, shelf in shop.shelves for offer in shelf}
    assert "fellblade" in offered
    assert offered.isdisjoint({"dispel-magic-scroll", "rune:fury"})


def test_the_bell_finds_its_regiment_takes_its_seer_and_is_charged_to_war_machines(bench):
    rats, bell = bench.add("clanrats"), bench.add("screaming-bell")
    assert "BELL-1" in bench.page
    seer = bench.add("grey-seer", bell)
    assert [bench.roster.line(line).attached_to for line in (bell, seer)] == [rats, bell]
    assert "BELL-" not in bench.page.partition('id="editor"')[0]
    bars = {bar.heading: bar for bar in bench.send(seer, name="").context["allowances"]}
    assert bars["War machines"][1:] == (200, 0, 500)


def test_a_fault_is_said_beside_the_unit_that_breaks_it(bench):
    rats = bench.add("clanrats")
    bench.add("warpfire-thrower", rats)
    second = bench.add("warpfire-thrower", rats)
    row = bench.page.partition(f'id="unit-{second}"')[2].partition("</button>")[0]
    assert "Clanrats may have only 1 Warpfire Thrower team. WARP-1" in row


def test_a_mount_is_paid_for_with_its_rider(bench):
    lord = bench.add("warlord")
    wyvern = bench.add("wyvern", lord)
    assert bench.roster.line(lord).attached_to == wyvern
    assert spending(bench.roster)[Category.CHARACTER] == sum(map(cost, bench.roster.units))


def test_undo_puts_back_a_unit_its_place_and_its_company(bench_of):
    bench = bench_of(SKAVEN)
    bench.send("clanrats", remove="")
    assert not bench.roster.line("clanrats")
    assert bench.roster.line("warpfire").attached_to is None
    bench.send(undo="")
    assert bench.roster == SKAVEN
    bench.send(undo="")
    assert bench.roster == SKAVEN


def test_a_copy_follows_its_original_and_can_be_moved_before_it(bench):
    rats = bench.add("clanrats")
    bench.send(rats, take="spear")
    twin = bench.send(rats, copy="").context["choices"].line.source.id
    assert bench.roster.units[1] == replace(bench.roster.units[0], id=twin)
    bench.send(twin, move="up")
    assert [line.id for line in bench.roster.units] == [twin, rats]


@pytest.mark.parametrize(
    "sent",
    [
        *({"models": bad} for bad in ("0", "201", "-3", "many", "9" * 5000)),
        *({"name": bad} for bad in ("x" * 81, "a\0b")),
        *({name: "no-such-thing"} for name in ("take", "add", "bring", "attach", "buy-items", "dance")),
        {"bring": "doomwheel"},
        {"attach": "monks"},
        {"keepers": "2"},
    ],
    ids=lambda sent: str(sent)[:30].replace("\0", ""),
)
def test_a_change_that_makes_no_sense_is_refused_and_loses_nothing(bench_of, sent):
    bench = bench_of(SKAVEN)
    bench.send("clanrats", **sent)
    assert 'id="refusal"' in bench.page
    assert bench.roster == SKAVEN


def test_a_unit_that_the_list_has_lost_can_still_be_removed(bench):
    bench.army.units.create(slug="tank", entry="skaven/no-such-thing")
    assert "?unit=tank" in bench.client.get(f"{bench.path}edit/").text
    bench.send("tank", remove="")
    assert not bench.roster.units


def test_a_name_stays_text(bench):
    bench.send(bench.add("clanrats"), name="<b>Rats")
    for page in (bench.page, *(bench.client.get(bench.path + end).text for end in ("", "print/"))):
        assert "&lt;b&gt;Rats" in page
        assert "<b>Rats" not in page


def test_changing_one_detail_leaves_those_that_another_tab_has_saved(bench):
    bench.send(view="details/", description="Bell on the left.")
    bench.send(view="details/", colour="#7fb335")
    assert (bench.roster.description, bench.army.colour) == ("Bell on the left.", "#7fb335")
    forms = [form.partition("</form>")[0] for form in bench.page.split("<form")[1:]]
    sent = [set(re.findall(r' name="(\w+)"', form)) for form in forms]
    assert sent == [{"name"}, {"points"}, {"colour"}, {"description"}]


def test_the_armys_details_are_saved_together_or_not_at_all(bench):
    bench.send(view="details/", name="Clan Skryre", points=3000, colour="#7fb335")
    bench.send(view="details/", name="Lost", points=0, colour="red")
    assert (bench.roster.name, bench.army.points, bench.army.colour) == ("Clan Skryre", 3000, "#7fb335")
    assert "errorlist" in bench.page


@pytest.mark.parametrize(
    "sent",
    [{"grow": 1}, {"take": "spear"}, {"copy": ""}, {"move": "up"}, {"remove": ""}, {"add": "warlord"}],
    ids=str,
)
def test_the_number_of_queries_does_not_grow_with_the_army(bench_of, sent):
    counts = []
    for regiments in (5, 100):
        units = tuple(RosterUnit(f"r{n}", "skaven/clanrats", models=20) for n in range(regiments))
        bench = bench_of(Roster("Horde", "skaven", 120 * regiments, units))
        with CaptureQueriesContext(connection) as queries:
            bench.send("r1", **sent)
        assert bench.roster.units != units
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_slayers_are_armed_model_by_model(bench_of):
    bench = bench_of(Roster("Oath", "dwarfs", 1000, ()))
    slayers = bench.add("slayers")
    bench.send(slayers, some__double__handed__weapon=7)
    assert "7 with double-handed weapon" in bench.page
    bench.send(slayers, some__additional__hand__weapon=7)
    assert "can be armed differently" in bench.page
    bench.send(slayers, models=5)
    assert bench.roster.units[0].mixed == (("double-handed-weapon", 5),)


def test_a_charm_is_kept_for_a_kind_of_roll(bench):
    chief = bench.add("chieftain")
    assert "Keep the re-roll for" not in bench.page
    bench.send(chief, buy__items="warpstone-charm")
    assert "Keep the re-roll for" in bench.page
    bench.send(chief, luck="saves")
    bench.send(chief, luck="everything")
    assert bench.roster.units[0].luck == "saves"


def test_a_dragons_colours_are_explained_where_one_is_chosen(bench_of):
    bench = bench_of(Roster("Drakes", "empire", 3000, ()))
    bench.send(bench.add("dragon"), take="white-breath")
    assert "White breath <small>free</small>" in bench.page
    assert "<summary>White breath</summary>" in bench.page
    assert "<b>Black:</b> Takes D6 wounds less its Toughness" in bench.page


def test_the_picker_calls_a_wizard_a_wizard_once(bench):
    page = bench.client.get(f"{bench.path}edit/").text
    assert re.findall(r"Level 4 wizard\.[^<]*", page) == ["Level 4 wizard. Eats warpstone. "]


def test_the_front_rank_shows_its_usual_width(bench):
    bench.send(bench.add("clanrats"), models=49)
    assert re.search(r'name="files" value="" placeholder="7"', bench.page)

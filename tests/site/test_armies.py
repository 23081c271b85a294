import pytest

from games.rosters.models import Army
from games.rosters.services import stock_ready_made
from rules.armies.ready_made import ready_made
from rules.armies.roster import cost

pytestmark = pytest.mark.django_db


def test_migrating_stores_each_ready_made_army_exactly():
    assert {army.slug: army.as_roster() for army in Army.objects.all()} == ready_made()


def test_restocking_mends_an_army_and_keeps_its_row():
    army = Army.objects.get(slug="skaven-1000")
    army.units.first().delete()
    stock_ready_made()
    assert Army.objects.get(pk=army.pk).as_roster() == ready_made()["skaven-1000"]


def test_the_list_of_armies_takes_two_queries(client, django_assert_num_queries):
    with django_assert_num_queries(2):
        page = client.get("/armies/").text
    assert all(roster.name in page for roster in ready_made().values())


@pytest.mark.parametrize("slug", ready_made())
def test_an_army_page_prices_every_unit(client, slug):
    page, costs = client.get(f"/armies/{slug}/").text, [cost(line) for line in ready_made()[slug].units]
    assert all(f">{points:g} points<" in page for points in costs)
    assert f"{sum(costs):g} of {ready_made()[slug].points} points" in page
    assert "standard bearer" in page
    assert "cannot be fielded" not in page


def test_an_illegal_army_shows_its_faults_and_their_rules(client):
    Army.objects.filter(slug="empire-1000").update(points=500)
    page = client.get("/armies/empire-1000/").text
    assert "and the limit is 500." in page
    assert "/rules/#BAT-7" in page
    assert "Lead this army" not in page


def test_a_line_that_makes_no_sense_is_a_fault_and_not_a_crash(client):
    Army.objects.get(slug="empire-1000").units.create(slug="tank", entry="empire/no-such-thing")
    assert "no-such-thing" in client.get("/armies/empire-1000/").text
    assert "Cannot be fielded" in client.get("/armies/").text


def test_an_army_page_gives_a_fitting_no_wounds_and_says_that_the_seer_casts_no_spells(client):
    page = client.get("/armies/skaven-2000/").text
    assert "<td>999</td>" not in page
    assert "he casts no spells" in page

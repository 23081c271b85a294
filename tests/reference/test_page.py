import re

import pytest
from django.urls import reverse

from games.reference.templatetags.rule_links import link_rules
from rules.reference.book import chapters

pytestmark = pytest.mark.django_db


def page(client, **query):
    response = client.get(reverse("reference:index"), query)
    assert response.status_code == 200
    return response.text


def anchors(html):
    return set(re.findall(r' id="([^"]+)"', html))


def test_every_rule_has_an_anchor_and_every_link_to_the_page_finds_one(client):
    html = page(client)
    assert {rule.id for chapter in chapters() for rule in chapter.rules} <= anchors(html)
    assert {"CREW-3", "movement"} <= set(re.findall(r'href="/rules/#([^"]+)"', html)) <= anchors(html)


def test_a_search_shows_only_what_it_finds(client):
    html = page(client, q="briar")
    assert "1 rule found" in html
    assert "MOV-13" in anchors(html)
    assert "MOV-14" not in anchors(html)
    assert '<th scope="row">Very difficult</th>' in html
    assert "Our ruling" in html


def test_a_rule_that_is_not_built_says_so(client):
    assert "Partly enforced</span> A building is one target" in page(client, q="BLD-4")


def test_a_spell_is_printed_from_its_data(client):
    assert "Power 1, range 24&quot;, needs sight" in page(client, q="Fireball")


def test_the_page_ends_with_all_that_is_not_enforced(client):
    listed = re.findall(r'href="/rules/#([^"]+)"', page(client).partition('id="not-enforced"')[2])
    assert {"BLD-4", "PSY-24"} <= set(listed)
    assert "DOOM-20" not in listed


def test_a_query_stays_text(client):
    assert "No rules found for “&lt;script&gt;”" in page(client, q="<script>")


def test_an_overlong_query_is_refused(client):
    assert "at most 100 characters" in page(client, q="a" * 101)


def test_linked_text_stays_text():
    assert link_rules("<b> (ART-19)") == '&lt;b&gt; (<a href="/rules/#ART-19">ART-19</a>)'


def test_one_rule_can_be_fetched_alone(client, db):
    entry = client.get(reverse("reference:rule", args=["MOV-19"])).text
    assert entry.count("<article") == 1
    assert 'id="MOV-19"' in entry
    assert client.get(reverse("reference:rule", args=["MOV-999"])).status_code == 404

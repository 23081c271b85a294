"""Units' names are marked in a sentence, and all else stays text."""

from html import unescape

from django.utils.html import strip_tags
from hypothesis import given
from hypothesis import strategies as st

from games.table.names import named
from tests.table.positions import halberdiers


def units_called(*names):
    return [halberdiers().changed(id=f"u{n}", name=name) for n, name in enumerate(names)]


def test_the_longer_of_two_names_is_marked_and_no_part_of_a_word_is():
    units = units_called("Great Cannon", "Great Cannon crew", "Rats")
    assert named("Great Cannon crew flee Rats, not Ratsbane.", units) == (
        '<span class="name south" data-lights="u1">Great Cannon crew</span> flee '
        '<span class="name south" data-lights="u2">Rats</span>, not Ratsbane.'
    )


@given(st.lists(st.text("ab<>&.*( ", max_size=4), max_size=3), st.text("ab<>&.*( ", max_size=20))
def test_any_text_reads_the_same_whatever_the_names(names, text):
    assert unescape(strip_tags(named(text, units_called(*names)))) == text

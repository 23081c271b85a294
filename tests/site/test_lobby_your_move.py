"""Whatever waits on a player comes first in the lobby, and only there."""

import re

from games.lobby.models import Challenge, Reply
from games.rosters.models import Army
from tests.site.playing import asked, start


def sections(client):
    page = client.get("/lobby/").text
    found = re.findall(r'<section id="(your-move|mine|open)"(.*?)</section>', page, re.DOTALL)
    return [(name, re.findall(r'class="row[^"]*" href="(.*?)"', rows)) for name, rows in found]


def test_battles_and_answered_challenges_come_before_the_rest(browser_of, south, north):
    first, swapped = start(south, north), start(north, south)
    player, other = first.player(asked(first)), first.player(asked(first).enemy)
    army = Army.objects.first()
    answered, waiting = (
        Challenge.objects.create(challenger=player, army=army, listed=True) for _ in range(2)
    )
    Reply.objects.create(challenge=answered, player=other, army=army)
    first, swapped, answered, waiting = (
        each.get_absolute_url() for each in (first, swapped, answered, waiting)
    )
    assert sections(browser_of(player)) == [
        ("your-move", [first, answered]),
        ("mine", [swapped]),
        ("open", [waiting]),
    ]
    assert sections(browser_of(other)) == [
        ("your-move", [swapped]),
        ("mine", [first]),
        ("open", [waiting, answered]),
    ]
    assert sections(browser_of(None)) == [("open", [waiting, answered])]

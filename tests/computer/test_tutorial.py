"""A newcomer's first turn, and the hints' wording."""

import re

import pytest
from asgiref.sync import sync_to_async

from games.accounts.computer import computer
from games.battles import services
from games.battles.states import state_of
from games.computer import tutorial
from rules import rulebook
from rules.engine.question_kinds import question_kinds
from rules.model.terrain import Table
from rules.names import Side
from rules.terms import Terms
from tests.computer.test_seat import play_to_turn, servers, views  # noqa: F401
from tests.site.playing import rosters

ROOM_ON_A_PHONE = 165  # characters


@pytest.mark.django_db(transaction=True)
@pytest.mark.usefixtures("views")
@pytest.mark.parametrize(("has_read", "first"), [("deployment", Side.SOUTH), ("moves", Side.NORTH)])
async def test_the_computer_yields_the_first_turn_until_the_player_has_read_how_to_move(
    south, has_read, first
):
    def begin():
        tutorial.note_read(south, has_read)
        opening = rulebook.battle_of(rosters(), Table(), Terms(turns=4))
        return services.start_from(opening, {Side.SOUTH: south, Side.NORTH: computer()}, seed=b"SEED")

    battle = await sync_to_async(begin)()
    async with servers():
        orders = await play_to_turn(battle, 1)
    assert any(f'"{"second" if first is Side.SOUTH else "first"}"' in order for order in orders)
    await battle.arefresh_from_db()
    assert (await sync_to_async(state_of)(battle)).position.first is first


def test_every_hint_fits_a_phone_and_suits_a_finger():
    hints = [kind.hint for kind in question_kinds().values()]
    assert [hint for hint in hints if len(hint) > ROOM_ON_A_PHONE] == []
    assert [hint for hint in hints if re.search("click|under the table", hint, re.IGNORECASE)] == []

"""Two players, from an invitation through two battles of a campaign."""

from asgiref.sync import sync_to_async
from msgspec.structs import replace
from playwright.async_api import expect

from games.battles import services
from games.battles.models import Battle
from games.battles.states import state_of
from games.campaigns.models import Territory
from rules import referee
from rules.dice import SeededDice
from rules.geometry.points import Pose
from rules.model.combats import Engagement
from rules.model.models import Duty
from rules.model.position import Step
from rules.model.units import Category, Whereabouts
from rules.names import Face, Phase, Side
from tests.browser.conftest import session_of

TITLE = "The Ostwald Ratcatchers"


@sync_to_async
def fix_the_lands():
    """Whatever was rolled, all are Villages but for the second realm's first, which is a Pass."""
    Territory.objects.update(land="village", benefit={"champions": 1})
    Territory.objects.filter(number=4).update(land="pass", benefit={"points": 150})


def _face_to_face(position):
    """South's knights and north's first regiment with a standard are fighting, and nobody else has arrived."""
    ours = next(unit for unit in position.units.values() if "knights" in unit.entry)
    theirs = next(
        unit
        for unit in position.units.values()
        if unit.side is Side.NORTH
        and unit.category is Category.REGIMENT
        and any(model.duty is Duty.STANDARD for model in unit.models)
    )
    placed = (
        replace(unit, whereabouts=Whereabouts.TABLE, pose=Pose(36, 24, unit.side.forward))
        for unit in (ours, theirs)
    )
    return replace(
        position.with_units(*placed),
        terms=replace(position.terms, turns=4),
        turn=1,
        engagements=(Engagement(ours.id, theirs.id, Face.FRONT),),
        agenda=(Step("turn.play_phase", (Phase.COMBAT,)), Step("battle.play_turn", (Side.NORTH,))),
    )


def _usual_course(position, dice):
    state = referee.begin(position, dice).state
    while state.question and state.position.phase is Phase.COMBAT:
        yield state
        state = referee.answer(state, state.question.side, state.question.default, dice).state
    yield state


@sync_to_async
def skip_to_a_combat(wanted):
    """In the latest battle, with dice under which the usual answers lead to a state that is wanted."""
    battle = Battle.objects.latest("pk")
    position = _face_to_face(state_of(battle).position)
    seeds = (bytes([number]) for number in range(1, 256))
    seed = next(seed for seed in seeds if any(map(wanted, _usual_course(position, SeededDice(seed)))))
    Battle.objects.filter(pk=battle.pk).update(seed=seed.hex(), dice_thrown=0)
    services.intervene(battle.key, Side.SOUTH, "skip", lambda _, dice: referee.begin(position, dice))
    return battle.key


async def play_until(players, key, wanted):
    look = sync_to_async(lambda: state_of(Battle.objects.get(key=key)))
    for player in players.values():
        await player.page.reload()
        await player.at_rest()
        await player.hurry_animations()
    while not wanted(state := await look()):
        asked = players[state.question.side]
        await asked.give_usual_answer()
        await players[state.question.side.enemy].catches_up_with(asked)


def holds_a_standard(state):
    return any(unit.trophies for unit in state.position.troops(Side.SOUTH))


def may_roll_again(state):
    return state.question and state.question.kind == "re-roll"


async def click(viewer, name, role="button"):
    """Follows a link or sends a form, and waits for the next page."""
    async with viewer.page.expect_event("load"):
        await viewer.page.get_by_role(role, name=name).first.click()


async def challenge_and_stake(challenger, rival, follower):
    await click(challenger, "Send the challenge")
    await click(rival, "Accept the challenge")
    await rival.page.locator("[name=territory]").first.check()
    await challenger.page.locator("[name=territory]").first.check()
    await click(challenger, "Name the stake")
    # The news of that arrives, tells nothing of the stake, and leaves the rival's choice ticked.
    for viewer in (rival, follower):
        await expect(viewer.page.locator("#standings")).to_contain_text("Waiting")
        await expect(viewer.page.locator(".forces")).not_to_contain_text("Stakes")
    await click(rival, "Name the stake")
    await expect(follower.page.locator(".forces")).to_contain_text("Stakes")


async def test_cam_10_and_cam_16_the_first_battle_changes_the_second(visit, server, south, north):
    sessions = [await sync_to_async(session_of)(player, server) for player in (south, north)]
    red = await visit("/campaigns/", [sessions[0]])
    await click(red, "Start a campaign", "link")
    await red.page.get_by_label("The name of the campaign").fill("The War of the Rivers")
    await red.page.get_by_label("1,000 points").check()
    await red.page.get_by_label("The name of your realm").fill("Ostwald")
    await click(red, "Raise your banner")
    blue = await visit(await red.page.locator("#invitation").input_value(), [sessions[1]])
    follower = await visit(red.page.url)
    await blue.page.get_by_label("The name of your realm").fill("Gnawtooth")
    await blue.page.get_by_label("Skaven", exact=True).check()
    await click(blue, "Join the war")
    await expect(follower.page.locator("#standings")).to_contain_text("Gnawtooth")
    await fix_the_lands()
    await blue.page.reload()
    players = {Side.SOUTH: red, Side.NORTH: blue}

    await challenge_and_stake(red, blue, follower)
    await click(red, "Choose your army", "link")
    await expect(red.page.locator("#limits")).to_contain_text("of 1,000")
    await click(red, "March with this army")
    await click(blue, "March with a ready army")
    await click(red, "To the battle", "link")
    await red.at_rest()
    await play_until(players, await skip_to_a_combat(holds_a_standard), holds_a_standard)
    await blue.pick_from_menu("Concede")
    await blue.page.get_by_role("button", name="Concede for").click()
    for player in players.values():
        await click(player, "Back to the campaign", "link")
    await fix_the_lands()  # a prize of Spies would leave the loser so little land that the winner staked two

    await red.page.get_by_label("Name your elite regiment").fill(TITLE)
    await click(red, "Name them")
    await red.page.get_by_role("radio", name="Gnawtooth gets").first.check()
    await click(red, "Take the spoils")
    await expect(follower.page.locator("#honour")).to_contain_text(TITLE)
    await expect(follower.page.locator("#story")).to_contain_text("Ostwald defeated Gnawtooth")
    await expect(follower.page.get_by_role("link", name="Watch the replay")).to_be_visible()

    await challenge_and_stake(red, blue, follower)
    await click(red, "Choose your army", "link")
    await expect(red.page.locator("#limits")).to_contain_text("of 1,150")
    await expect(red.page.get_by_label(TITLE).locator(":checked")).to_contain_text("Fights as")
    await click(red, "March with this army")
    await click(blue, "March with a ready army")
    await click(red, "To the battle", "link")
    await red.at_rest()
    await play_until(players, await skip_to_a_combat(may_roll_again), may_roll_again)
    await red.press("Re-roll them all")
    await expect(blue.log).to_contain_text(f"{TITLE}: every die to hit is thrown again")
    await red.pick_from_menu("Concede")
    await red.page.get_by_role("button", name="Concede for").click()
    await expect(follower.page.locator("#story")).to_contain_text("Gnawtooth defeated Ostwald")

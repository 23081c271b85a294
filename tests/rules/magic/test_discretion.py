"""MAG-62: an item is not shown where it would have no effect, and no question or card depends on a secret."""

from rules.battle import offstage
from rules.magic.items.bearing import use_up
from rules.magic.items.hoard import item_named
from rules.orders import Cast, Use
from rules.sorcery import Card
from tests.rules.combat.melee import PASS, STANDARD, blue_hero, red
from tests.rules.field import MAGIC, SOUTH, START, Field, ScriptedDice
from tests.rules.magic.coven import CALM, conjure, knowing, mage
from tests.rules.monsters.menagerie import beast


def test_a_test_that_the_general_cannot_help_with_does_not_show_his_crown():
    field = Field(beast("hydra"), blue_hero("general", (40, 24), entry="empire/general"))
    played = field.carries("general", "crown-of-command").play(START, dice=PASS)
    assert "MON-3" in played.rules
    assert "Crown" not in played.log


def test_a_spell_of_fear_does_not_show_the_banner_of_those_who_are_fearless_without_it():
    field = knowing("BMS-5", mage(), red(options=[STANDARD], rules=("immune-to-psychology",)))
    played = conjure(field.carries("red", "dread-banner"), Cast("mage", "BMS-5", "red"))
    assert "beyond fear" in played.log
    assert "Dread Banner" not in played.log


def test_a_spell_of_fear_shows_the_banner_that_steadies_them():
    field = knowing("BMS-5", mage(), red(options=[STANDARD]))
    played = conjure(field.carries("red", "dread-banner"), Cast("mage", "BMS-5", "red"))
    assert "beyond fear" in played.log
    assert "Dread Banner" in played.log


def test_a_spare_of_a_spent_ring_does_not_bring_on_a_magic_phase():
    ring = item_named("doomfire-ring")
    field = Field(blue_hero(at=(36, 14)), red()).carries("hero", "doomfire-ring", "doomfire-ring")
    battle = offstage(field.position)
    for _ in range(ring.uses):
        use_up(battle, battle.unit("hero").models[0], ring)
    field.position = battle.position
    assert field.position.secrets_of(SOUTH).items == {"hero.1": (ring,)}
    assert field.play(MAGIC).asked == []


def test_the_chalice_does_not_draw_by_the_same_hash_as_the_deal(monkeypatch):
    """No die is thrown between them, so only their purposes set them apart."""
    purposes = []

    def draw(dice, among, purpose):
        purposes.append(purpose)
        return among.index(Card.POWER)

    monkeypatch.setattr(ScriptedDice, "draw", draw)
    field = Field(mage(2)).carries("mage", "chalice-of-sorcery")
    field.play(MAGIC, Use("mage", "Chalice of Sorcery"), dice=[*CALM, 1])
    assert len(set(purposes)) == len(purposes) == 3

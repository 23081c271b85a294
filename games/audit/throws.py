"""Every throw of a finished battle, beside what its seed gives."""

from typing import NamedTuple

from msgspec import json

from games.battles.models import Battle
from rules.dice import SeededDice, Throw


class Checked(NamedTuple):
    number: int  # from 0
    version: int
    faces: int
    recorded: int  # which face, from 1
    recomputed: int

    @property
    def agrees(self) -> bool:
        return self.recorded == self.recomputed


def checked_throws(battle: Battle) -> list[Checked]:
    """Before the end, even the number of throws might tell of a secret."""
    assert battle.over
    dice, checked = SeededDice(bytes.fromhex(battle.seed)), []
    for version, throws in battle.log.order_by("version").values_list("version", "throws"):
        for faces, recorded in json.decode(throws, type=list[Throw]):
            number = dice.thrown
            checked.append(Checked(number, version, faces, recorded, dice.throw(tuple(range(1, faces + 1)))))
    return checked

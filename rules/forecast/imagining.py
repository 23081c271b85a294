"""Running real rules on a position that is thrown away, with dice that are not the battle's."""

from collections.abc import Sequence

from rules.battle import Battle
from rules.dice import Dice
from rules.orders import Order
from rules.position import Position
from rules.questions import Question


class Loaded:
    """Dice that always show the same side."""

    def __init__(self, side: int = 4) -> None:
        self._place = side - 1

    def throw(self, faces: tuple[int, ...]) -> int:
        return faces[self._place % len(faces)]

    def draw(self, among: Sequence[str], purpose: str) -> int:
        return 0


def by_default(position: Position, question: Question) -> Order:
    return question.default


def imagined(position: Position, dice: Dice | None = None) -> Battle:
    """Every question is given its default."""
    return Battle(position, dice or Loaded(), by_default)

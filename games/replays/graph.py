"""Draws a replay's graph: the score at each order, the turns, what was taken back, and the key moments."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from django.utils.safestring import SafeString

from games.battles.history import Checkpoint
from games.replays.moments import Moment
from games.table.drawing.svg import number, tag
from rules.names import Phase, Side

_FLOOR, _CEILING = 90, 22  # per cent down the graph: no points, and the most
_LABEL = 4  # per cent across that a turn's number needs


class Score(NamedTuple):
    version: int
    south: float
    north: float


class Graph(NamedTuple):
    """Its lengths are percentages, so it fills any box. Version 1 is at the left edge, and `last` at the right."""

    last: int

    def drawn(
        self, turns: Sequence[Checkpoint], scores: Sequence[Score], undone: Sequence[int]
    ) -> SafeString:
        return tag("svg", *self._turns(turns), *self._undone(undone), self._scores(scores) if scores else "")

    def markers(self, moments: Sequence[Moment]) -> SafeString:
        return tag("svg", *map(self._marker, moments))

    def _marker(self, moment: Moment) -> SafeString:
        return tag(
            "circle",
            tag("title", moment.text),
            class_=moment.side,
            cx=_percent(self._across(moment.version)),
            cy="100%",
            r=4.5,
            data_version=moment.version,
            data_about=" ".join(moment.units),
        )

    def _across(self, version: int) -> float:
        return 100 * (version - 1) / max(self.last - 1, 1)

    def _band(self, first: int, last: int) -> dict[str, str]:
        return {
            "x": _percent(self._across(first)),
            "width": _percent(self._across(last) - self._across(first)),
        }

    def _turns(self, turns: Sequence[Checkpoint]) -> Iterator[SafeString]:
        ends = [*(turn.version for turn in turns), self.last][1:]
        numbered, room_from = 0, 0.0
        for turn, end in zip(turns, ends, strict=True):
            if not turn.turn or turn.phase is Phase.OVER:
                continue
            across, label = self._across(turn.version), ""
            x = _percent(across)
            if turn.turn != numbered and room_from <= across <= 100 - _LABEL:
                label = tag("text", tag("tspan", "Turn "), str(turn.turn), x=x, dx=3, y=11)
                numbered, room_from = turn.turn, across + _LABEL
            band = tag("rect", **self._band(turn.version, end), height="100%")
            yield tag("g", band, tag("line", x1=x, x2=x, y2="100%"), label, class_=f"turn {turn.active}")

    def _undone(self, versions: Sequence[int]) -> Iterator[SafeString]:
        for _, run in groupby(enumerate(versions), key=lambda pair: pair[1] - pair[0]):
            undone = [version for _, version in run]
            yield tag("rect", **self._band(undone[0], undone[-1] + 1), height="100%", class_="undone")

    def _scores(self, scores: Sequence[Score]) -> SafeString:
        """Draws each side's points as steps, with the gap between them in the leader's colour."""
        most = max(max(score.south, score.north) for score in scores) or 1
        lines, leads = dict.fromkeys(Side, ""), dict.fromkeys(Side, "")
        for score, following in pairwise([*scores, scores[-1]._replace(version=self.last)]):
            left, right = (number(self._across(each.version)) for each in (score, following))
            south, north = (
                number(_FLOOR + (_CEILING - _FLOOR) * p / most) for p in (score.south, score.north)
            )
            lines[Side.SOUTH] += f"V{south}H{right}"
            lines[Side.NORTH] += f"V{north}H{right}"
            if south != north:
                leader = Side.SOUTH if score.south > score.north else Side.NORTH
                leads[leader] += f"M{left} {south}H{right}V{north}H{left}z"
        return tag(
            "svg",
            *(tag("path", d=leads[side], class_=f"lead {side}") for side in Side if leads[side]),
            *(tag("path", d=f"M0 {_FLOOR}{lines[side]}", class_=f"score {side}") for side in Side),
            viewBox="0 0 100 100",
            preserveAspectRatio="none",
        )


def _percent(share: float) -> str:
    return f"{number(share)}%"

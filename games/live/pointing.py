"""Lets the players point at the table for each other. Nothing is stored, and like their chat it is theirs alone."""

from collections.abc import Sequence
from math import atan2, degrees

from games.battles.notifications import topic_of
from games.battles.scenes import Scene
from games.table.drawing.svg import classes, line, moved_to, number, tag
from games.table.fragments import into_svg
from games.workers.pubsub import publish
from rules.geometry.points import Point
from rules.refusal import Refusal

# These are in pixels of the screen, so neither has a length on the table.
_RING = 14
_HEAD = "M6 0L-14 -11V11Z"


def point(scene: Scene, spots: Sequence[Point]) -> None:
    """Shows both players a ping at one spot, or an arrow between two.

    While nothing may be measured an arrow is only a ping at its head, since a line would serve as a ruler.
    """
    position, side = scene.view.position, scene.view.audience
    if side is None:
        raise Refusal("", "You are watching this battle: only its players can point.")
    width, depth = position.table.width, position.table.depth
    shown = spots if position.may_measure else spots[-1:]
    on_table = [(min(max(x, 0), width), min(max(y, 0), depth)) for x, y in shown]
    publish(topic_of(scene.key), {"pointer": side.value, "spots": on_table})


def drawn(side: str, spots: Sequence[Point]) -> str:
    """Returns the fragment that adds a ping or an arrow to the table. `static/js/pointing.js` takes it away."""
    start, end = spots[0], spots[-1]
    if start == end:
        kind, parts = "ping", [tag("g", tag("circle", r=_RING), transform=moved_to(end))]
    else:
        turn = degrees(atan2(start[1] - end[1], end[0] - start[0]))
        head = tag(
            "g", tag("path", d=_HEAD, class_="head"), transform=f"{moved_to(end)} rotate({number(turn)})"
        )
        kind, parts = (
            "pointer",
            [*(tag("path", d=line(spots), class_=name) for name in ("edge", "shaft")), head],
        )
    return into_svg("pointing", tag("g", *parts, class_=classes(kind, side)), "beforeend")

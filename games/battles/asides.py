"""The parts of a battle's page that change without an order, such as its chat.

After `news.refresh`, an aside is rendered once for each audience and sent to every viewer. It also follows
the whole view, to a page that connects.
"""

from collections.abc import Callable

from games.battles.models import Battle, Seats

Aside = Callable[[Battle, Seats], str]  # gives fragments to swap in out of band, or nothing

ASIDES: dict[str, Aside] = {}


def aside(name: str) -> Callable[[Aside], Aside]:
    def register(render: Aside) -> Aside:
        ASIDES[name] = render
        return render

    return register

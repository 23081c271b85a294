"""The running score."""

from rules.names import Side
from rules.position import Position
from rules.scenarios.victory import tally
from rules.secrets import see


def running_score(position: Position) -> dict[Side, float]:
    """The victory points if the battle ended now, less any that turn on a secret."""
    if position.result:
        awards = position.result.awards
    else:
        awards = tally(see(position, None, None).position) if position.turn else ()
    return {side: sum(award.points for award in awards if award.side is side) for side in Side}

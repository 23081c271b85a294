"""Standing orders: answers that a player gives in advance, so that the battle need not wait for him."""

from msgspec import Struct

from rules.names import UnitId
from rules.orders import Choose, Order
from rules.questions import Choice
from rules.secrets import View

Preferences = dict[str, tuple[str, ...]]  # for a kind of question, the options to take, best first


class StandingOrders(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    army: Preferences = {}
    units: dict[UnitId, Preferences] = {}  # these come before the army's


def answer_by(standing: StandingOrders, view: View) -> Order | None:
    """With none, the player must be asked."""
    if not isinstance(question := view.question, Choice):
        return None
    own = standing.units.get(question.units[0], {}) if question.units else {}
    preferred = own.get(question.kind, standing.army.get(question.kind, ()))
    offered = {option.value for option in question.options}
    return next((Choose(value) for value in preferred if value in offered), None)

"""Opening the army builder for a campaign's battle."""

from games.accounts.models import Visitor
from games.campaigns.musters import allowance_for
from games.rosters import occasions


def _occasion(user: Visitor, clash_pk: int) -> occasions.Occasion:
    allowance, clash = allowance_for(user, clash_pk)
    return occasions.Occasion(str(clash), allowance, clash.get_absolute_url())


occasions.offer("clash", _occasion)

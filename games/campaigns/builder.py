"""Opening the army builder for a campaign's battle."""

from django.shortcuts import get_object_or_404

from games.accounts.models import Visitor
from games.campaigns.books import read
from games.campaigns.models import Clash, Realm
from games.rosters import occasions
from rules.campaigns.fielding import Host, allowance_of, faults_of


def _occasion(user: Visitor, clash_pk: int) -> occasions.Occasion:
    """To all but its two players, there is no such battle."""
    row = get_object_or_404(Clash.objects.select_related("campaign"), pk=clash_pk)
    fighting = Realm.objects.filter(campaign=row.campaign, number__in=(row.south, row.north))
    realm = get_object_or_404(fighting, player__in=[user.pk]).number
    war = read(row.campaign).seen_by(realm)
    clash = war.clashes[row.number]
    return occasions.Occasion(
        str(row),
        allowance_of(war, clash, realm),
        row.get_absolute_url(),
        lambda roster: faults_of(war, clash, realm, Host(roster)),
    )


occasions.offer("clash", _occasion)

"""A copy of the site, filled in bulk with rows that lists can show but that cannot be played."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from pathlib import Path
from random import Random

from django.db import connection, transaction
from django.utils import timezone
from msgspec import to_builtins

from games.accounts.computer import computer
from games.accounts.models import Player
from games.battles.models import Battle, Visibility
from games.campaigns.models import Campaign, Realm
from games.lobby.models import Challenge
from games.rosters.models import Army
from games.rosters.summaries import ArmySummary

_EMPTY = to_builtins(ArmySummary(points=0, models=0, fault="", units=""))


def use(database: Path) -> None:
    connection.close()
    connection.settings_dict["NAME"] = database
    Player.objects.exists()  # so that no job pays for reading the schema


@contextmanager
def copies(*names: str) -> Iterator[list[Path]]:
    original = connection.settings_dict["NAME"]
    paths = [original.with_name(f"{name}.sqlite3") for name in names]
    with connection.cursor() as cursor:
        for path in paths:
            cursor.execute("VACUUM INTO %s", [str(path)])
    try:
        yield paths
    finally:
        use(original)


@transaction.atomic
def fill(battles: int, regular: Player, name: str = "member") -> None:
    """A fifth are live. The regular has a hundredth of them, or twenty; the computer has a third."""
    random, now, machine = Random(0), timezone.now(), computer()
    players = Player.objects.bulk_create(Player(username=f"{name}-{n}") for n in range(battles // 10))
    rows = Battle.objects.bulk_create(
        Battle(
            south=regular if number < max(battles // 100, 20) else random.choice(players),
            north=machine if number % 3 == 0 else random.choice(players),
            visibility=Visibility.PUBLIC if number % 4 else Visibility.PRIVATE,
            awaiting="" if number % 5 else "south",
            last_order=now - timedelta(minutes=random.randrange(10**6 if number % 5 else 40_000)),
            south_army="The Empire",
            north_army="The Skaven",
            active="south",
            phase="movement",
            version=1,
        )
        for number in range(battles)
    )
    armies = Army.objects.bulk_create(
        Army(owner=owner, name="An army", army_list="empire", points=1000, stored_summary=_EMPTY)
        for owner in players
    )
    Challenge.objects.bulk_create(
        Challenge(challenger=battle.south, army=armies[0], listed=True, battle=battle if number % 5 else None)
        for number, battle in enumerate(rows[: max(battles // 5, 60)])
    )
    campaigns = Campaign.objects.bulk_create(Campaign(name="A war", organiser=player) for player in players)
    Realm.objects.bulk_create(
        Realm(campaign=campaign, player=campaign.organiser, number=1, name="A realm", army="empire")
        for campaign in campaigns
    )

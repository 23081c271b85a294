"""The models of a battle: its own row, its units, its machine parts, its log and its service records.

The rows are a battle's present position. `mapping` turns them into the referee's values and back.

Columns of the referee's data are JSON kept as text: PostgreSQL's JSON type reorders keys, and a battle must go on
from its rows exactly as it would have from memory.
"""

from datetime import datetime, timedelta
from typing import Literal

from django.db import models
from django.urls import reverse
from django.utils import timezone

from games.accounts.computer import is_computer
from games.accounts.models import Player
from games.battles.models.battles import new_key, new_seed
from games.battles.models.fields import CompressedTextField
from rules.analysis.standing_orders import StandingOrders
from rules.chapters.scenario.base import ScenarioRules
from rules.chapters.scenario.registry import SCENARIOS
from rules.engine.events import Event
from rules.engine.formats.documents import FIRST_FORMAT, Document
from rules.engine.views import visible_events
from rules.model.models import Fate
from rules.model.parts import Role
from rules.names import Audience, Phase, Side
from rules.saving import EVENTS
from rules.terms import Scenario

Seats = tuple[Side, ...]  # none for a spectator; both for one who is trying the game out

SIDES = [(side.value, side.title()) for side in Side]
MACHINE_ROLES = (Role.MACHINE, Role.CREW, Role.BODY, Role.CREATURE, Role.FITTING)
LARGE_COLUMNS = ("ground", "position", "question", "open_step")  # of a battle
# A battle's version, and all that can change without a new one. A copy of its row is stale if any of these differs.
STAMP = ("version", "revision", "visibility", "standing_orders", "waiting_since", "warned", "deadline")
STANDING_ORDERS = Document[dict[Side, StandingOrders]]("standing orders", dict[Side, StandingOrders])

# With no deadline, a battle can be claimed when one move has taken this long, and this long after a warning.
ABANDONED_AFTER, NOTICE = timedelta(days=30), timedelta(days=7)


class Visibility(models.TextChoices):
    PUBLIC = "public", "Anyone"
    LINK = "link", "Anyone with its link"
    PRIVATE = "private", "Only the players"


class Annulment(models.TextChoices):
    TAKEN_BACK = "taken-back", "Taken back"
    CALLED_OFF = "called-off", "Called off"


class EventCounts(models.Model):
    """How many events each audience has heard. Each has its own numbers, or a gap would betray a secret."""

    heard_south = models.PositiveIntegerField(default=0)
    heard_north = models.PositiveIntegerField(default=0)
    heard_public = models.PositiveIntegerField(default=0)

    class Meta:
        abstract = True

    @staticmethod
    def count_column(audience: Audience) -> str:
        return f"heard_{audience or 'public'}"

    def event_count(self, audience: Audience) -> int:
        count: int = getattr(self, self.count_column(audience))
        return count


class Progress(EventCounts):
    """The columns that a battle and each entry of its log both have."""

    format = models.PositiveSmallIntegerField(
        default=FIRST_FORMAT, editable=False, help_text="Of its JSON, and of its units'."
    )
    turn = models.PositiveSmallIntegerField(default=0)
    active = models.CharField(max_length=5, choices=SIDES)
    phase = models.CharField(max_length=12, choices=[(phase.value, phase.title()) for phase in Phase])
    south_points = models.FloatField(default=0, help_text="Victory points, were it to end now.")
    north_points = models.FloatField(default=0)
    waiting_since = models.DateTimeField(
        default=timezone.now, help_text="When the awaited player's clock started."
    )
    deadline = models.DurationField(null=True, blank=True, help_text="The time allowed for each move.")
    undo_side = models.CharField(
        max_length=5, choices=SIDES, blank=True, help_text="Who may undo, if anyone."
    )

    class Meta:
        abstract = True


class Usage(models.Model):
    """What each side has used of a battle's limits. No undo or rewind gives any of it back."""

    south_orders = models.PositiveIntegerField(default=0)
    north_orders = models.PositiveIntegerField(default=0)
    south_bytes = models.PositiveBigIntegerField(default=0, help_text="In the log.")
    north_bytes = models.PositiveBigIntegerField(default=0)
    south_recalls = models.PositiveSmallIntegerField(
        default=0, help_text="Undos that took the move back from the opponent, since he last gave an order."
    )
    north_recalls = models.PositiveSmallIntegerField(default=0)

    class Meta:
        abstract = True

    def used(self, side: Side, what: Literal["orders", "bytes", "recalls"]) -> int:
        amount: int = getattr(self, f"{side}_{what}")
        return amount

    def usage_after(self, side: Side | None, size: int) -> dict[str, int]:
        """Returns the columns that a log entry of this size changes. Both sides pay for one that has no side."""
        if side is None:
            return {f"{each}_bytes": self.used(each, "bytes") + size for each in Side}
        return {
            f"{side}_orders": self.used(side, "orders") + 1,
            f"{side}_bytes": self.used(side, "bytes") + size,
        }


class Battle(Progress, Usage):
    key = models.SlugField(unique=True, default=new_key, editable=False)
    south = models.ForeignKey(Player, models.PROTECT, related_name="+")
    north = models.ForeignKey(Player, models.PROTECT, related_name="+")
    visibility = models.CharField("who may watch", max_length=10, choices=Visibility)
    started = models.DateTimeField(default=timezone.now)
    last_order = models.DateTimeField(default=timezone.now)
    warned = models.DateTimeField(null=True, blank=True, help_text="When a slow player was last warned.")

    # These two only rise, so that no order is taken twice and no die is thrown twice.
    version = models.PositiveIntegerField(default=0)
    dice_thrown = models.PositiveIntegerField(default=0)
    seed = models.CharField(max_length=64, default=new_seed, editable=False)

    revision = models.PositiveIntegerField(
        default=0, help_text="Rises when versions that may have been cached are altered."
    )

    ground = models.TextField(editable=False)
    position = models.TextField(editable=False, help_text="All but the ground and the units.")
    question = models.TextField(editable=False)
    open_step = models.TextField(editable=False)

    # Copied from the position, for lists.
    south_army = models.CharField()
    north_army = models.CharField()
    table_name = models.CharField("table")
    scenario = models.CharField(max_length=20, default=Scenario.PITCHED_BATTLE.value)
    awaiting = models.CharField(max_length=5, choices=SIDES, blank=True, help_text="Nobody, once it is over.")
    winner = models.CharField(max_length=5, choices=SIDES, blank=True)
    verdict = models.TextField(blank=True)

    annulment = models.CharField(
        max_length=10, choices=Annulment, blank=True, help_text="Why its result does not count."
    )

    standing_orders = models.TextField(default="{}", editable=False, help_text="Each side's own secret.")

    class Meta:
        indexes = (
            models.Index(
                fields=("visibility", "-last_order"), condition=~models.Q(awaiting=""), name="live_battles"
            ),
            models.Index(
                fields=("visibility", "-last_order"), condition=models.Q(awaiting=""), name="finished_battles"
            ),
        )

    def __str__(self) -> str:
        return f"{self.south_army} against {self.north_army}"

    def get_absolute_url(self) -> str:
        return reverse("table:battle", args=[self.key])

    @property
    def stamp(self) -> dict[str, object]:
        return {name: getattr(self, name) for name in STAMP}

    @property
    def over(self) -> bool:
        return not self.awaiting

    @property
    def rules(self) -> ScenarioRules:
        return SCENARIOS[Scenario(self.scenario)]

    @property
    def due(self) -> datetime | None:
        """Returns when the awaited player's time runs out."""
        deadline: timedelta | None = self.deadline
        if deadline and not self.over:
            return self.waiting_since + deadline
        return self.warned + NOTICE if self.warned and self.under_warning else None

    @property
    def under_warning(self) -> bool:
        """Returns whether the awaited player has been warned.

        A warning stands until the awaited player's clock starts again.
        """
        return bool(self.warned and self.warned >= self.waiting_since) and not self.over

    @property
    def may_warn(self) -> bool:
        """Returns whether the player who is waiting may now start the last days before a claim."""
        is_slow = timezone.now() - self.waiting_since >= ABANDONED_AFTER - NOTICE
        return is_slow and not (self.over or self.due or self.is_practice)

    @property
    def is_practice(self) -> bool:
        return self.south_id == self.north_id or any(is_computer(self.player(side)) for side in Side)

    def entries_since(self, version: int) -> list["LogEntry"]:
        """Returns the log from after a version, as far as this copy of the row."""
        return list(self.log.filter(version__gt=version, version__lte=self.version).order_by("version"))

    def player(self, side: Side) -> Player:
        return self.south if side is Side.SOUTH else self.north

    def army_name(self, side: Side) -> str:
        return self.south_army if side is Side.SOUTH else self.north_army

    def may_undo(self, side: Side) -> bool:
        return self.undo_side == side

    def standing(self) -> dict[Side, StandingOrders]:
        return dict.fromkeys(Side, StandingOrders()) | STANDING_ORDERS.loads(self.standing_orders)

    def seat_in_use(self, seats: Seats) -> Audience:
        """Returns the seat from which a visitor acts. One who holds both sits in whichever is being asked."""
        return Side(self.awaiting) if self.awaiting in seats else next(iter(seats), None)


class PastSeed(models.Model):
    """A seed that a battle had before its present one. It too is secret until the battle ends."""

    battle = models.ForeignKey(Battle, models.CASCADE, related_name="past_seeds")
    seed = models.CharField(max_length=64, editable=False)
    last_version = models.PositiveIntegerField()

    def __str__(self) -> str:
        return f"The seed up to order {self.last_version}"


class BattleUnit(models.Model):
    battle = models.ForeignKey(Battle, models.CASCADE, related_name="units", db_index=False)
    slug = models.CharField()
    place = models.PositiveSmallIntegerField(help_text="Its place among the battle's units.")
    side = models.CharField(max_length=5, choices=SIDES)
    name = models.CharField()
    entry = models.CharField()
    strength = models.PositiveSmallIntegerField()
    data = models.TextField(help_text="All but its machine parts and crew.")

    class Meta:
        ordering = ("battle_id", "place")
        constraints = (models.UniqueConstraint(fields=("battle", "slug"), name="one_row_a_unit"),)

    def __str__(self) -> str:
        return self.name


class MachinePart(models.Model):
    """A war machine or one of its crew. Its wounds, its state and whom it serves are kept only here."""

    battle = models.ForeignKey(Battle, models.CASCADE, related_name="machine_parts", db_index=False)
    slug = models.CharField()
    name = models.CharField()
    role = models.CharField(max_length=12, choices=[(role.value, role.title()) for role in MACHINE_ROLES])
    serves = models.ForeignKey(
        BattleUnit,
        models.CASCADE,
        related_name="machine_parts",
        help_text="The machine or team that he is with now; for the fallen, their own.",
    )
    place = models.PositiveSmallIntegerField(help_text="Its place among that unit's models, or its fallen.")
    wounds = models.PositiveSmallIntegerField("wounds suffered")
    state = models.CharField(
        max_length=10, blank=True, choices=[(fate.value, fate.capitalize() or "In play") for fate in Fate]
    )
    data = models.TextField(help_text="Its profile, equipment and where it stands.")

    class Meta:
        verbose_name = "machine part or crewman"
        verbose_name_plural = "machine parts and crew"
        constraints = (models.UniqueConstraint(fields=("battle", "slug"), name="one_row_a_part"),)

    def __str__(self) -> str:
        return self.name


class LogEntry(Progress):
    """One order and all that came of it. The first entry has no order: it is the battle's opening."""

    battle = models.ForeignKey(Battle, models.CASCADE, related_name="log", db_index=False)
    version = models.PositiveIntegerField()
    given = models.DateTimeField()
    side = models.CharField(max_length=5, choices=SIDES, blank=True)
    order = models.TextField(blank=True)
    deputed = models.TextField(help_text="The answers that standing orders then gave.")
    events = CompressedTextField()
    throws = models.TextField(help_text="Each die's number of faces, and the one that came up.")
    draws = models.TextField(default="[]", help_text="Each card or spell, and the deck that it came from.")
    changes = CompressedTextField(help_text="A patch from the version before.")
    restores = models.PositiveIntegerField(
        null=True, help_text="The version that an undo or rewind went back to."
    )

    class Meta:
        verbose_name_plural = "log entries"
        constraints = (models.UniqueConstraint(fields=("battle", "version"), name="one_entry_a_version"),)

    def __str__(self) -> str:
        return f"Order {self.version}"

    def all_events(self) -> list[Event]:
        """Returns its events with every secret in them."""
        return EVENTS.decode(self.events, self.format)

    def events_for(self, audience: Audience) -> list[Event]:
        return visible_events(self.all_events(), audience)


class Contingent(models.Model):
    """Which stored army a side was copied from. The battle itself never reads that army again."""

    battle = models.ForeignKey(Battle, models.CASCADE, related_name="contingents", db_index=False)
    side = models.CharField(max_length=5, choices=SIDES)
    army = models.ForeignKey("rosters.Army", models.SET_NULL, null=True, related_name="+")
    colour = models.CharField(max_length=7, blank=True)

    class Meta:
        constraints = (models.UniqueConstraint(fields=("battle", "side"), name="one_contingent_a_side"),)

    def __str__(self) -> str:
        return self.get_side_display()


class Outcome(models.TextChoices):
    WIN = "win"
    DRAW = "draw"
    LOSS = "loss"


class Service(models.Model):
    """What a unit, or its whole army, did in one finished battle."""

    contingent = models.ForeignKey(Contingent, models.CASCADE, related_name="+")
    line = models.CharField(max_length=100, blank=True, help_text="Its id in the roster; none for the army.")
    outcome = models.CharField(max_length=4, choices=Outcome)
    kills = models.PositiveIntegerField()
    misfires = models.PositiveIntegerField()
    crews_lost = models.PositiveIntegerField()

    def __str__(self) -> str:
        return self.line or "The whole army"


class Heartbeat(models.Model):
    """When the site was last known to be running. All of its processes share the one row."""

    last_beat = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Running at {self.last_beat}"

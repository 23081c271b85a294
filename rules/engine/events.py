"""Describes what happened, and why. The log, the animation and the replay are all drawn from events."""

from enum import StrEnum

from msgspec import Struct

from rules.dice import Die
from rules.geometry.points import Point
from rules.names import ModelId, Phase, Side, UnitId


class Drawing(StrEnum):
    PATH = "path"  # a line along which troops move
    DASH = "dash"  # one who runs ablaze, from the first point to the second
    CHARGE = "charge"  # an arrow from a charger to its target
    SHOT = "shot"  # a line from shooter to target
    LOB = "lob"  # a ball or stone in flight, from the first point to the second
    BOUNCE = "bounce"  # a line along the ground
    SCATTER = "scatter"  # a template drifting, from the first point to the second
    TEMPLATE = "template"  # a circle round one point
    FLAME = "flame"  # a polygon
    BLAST = "blast"  # a circle round one point
    RING = "ring"  # a sound or a spark, spreading to a circle round one point
    LIGHTNING = "lightning"  # from the first point to the second
    SPELL = "spell"  # from a caster to his target
    STRUCK = "struck"  # each point is a model that was hit
    ARC = "arc"  # a polygon: what a unit can see
    ZONE = "zone"  # a polygon: where a unit may deploy
    REACH = "reach"  # a polygon: roughly how far a unit can go


class Mark(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Something to draw on the table."""

    drawing: Drawing
    points: tuple[Point, ...]
    radius: float = 0
    label: str = ""


class ChartRow(Struct, frozen=True, forbid_unknown_fields=True):
    low: int
    high: int
    text: str


class Chart(Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    rows: tuple[ChartRow, ...]

    def row(self, total: int) -> ChartRow:
        return next(row for row in self.rows if row.low <= total <= row.high)


class Loss(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """What an event cost its unit."""

    wounds: int = 0  # given only if nobody was slain
    slain: int = 0
    of_crew: bool = False  # they were a war machine's
    none_left: bool = False  # of the unit's troopers
    who: str = ""  # the character or part that was hurt, if it was no trooper
    fate: str = ""  # his, if he fell: "slain" or "destroyed"


class EventKind(StrEnum):
    """What an event means, for the code that reads the log. Its rule id is only a citation."""

    OTHER = ""
    # Headings
    TURN = "turn"
    COMBAT = "combat"
    MAGIC_PHASE = "magic-phase"
    # Movement
    CHARGE = "charge"  # it has reached its target
    FAILED_CHARGE = "failed-charge"
    CHARGE_REACTION = "charge-reaction"  # the subject is the `Reaction`
    FLY_HIGH = "fly-high"
    RUN_DOWN = "run-down"  # it has caught a target that fled
    INTERRUPTION = "interruption"  # a special rule has halted its move
    LEFT_THE_TABLE = "left-the-table"  # in flight
    # Shooting and harm
    SHOT = "shot"
    MISFIRE = "misfire"
    TO_HIT = "to-hit"
    TO_WOUND = "to-wound"
    ARMOUR_SAVE = "armour-save"
    CASUALTIES = "casualties"
    HEALING = "healing"  # wounds were taken back
    # Close combat
    COMBAT_SCORE = "combat-score"
    COMBAT_RESULT = "combat-result"  # its side, if it has one, is the winner
    BROKEN = "broken"
    CAPTURE = "capture"  # of its target's standard, which is the subject
    UNMASKING = "unmasking"  # a hidden character springs out
    # Leadership tests, each with an outcome
    BREAK_TEST = "break-test"
    RALLY_TEST = "rally-test"
    PANIC_TEST = "panic-test"
    FEAR_TEST = "fear-test"  # or terror
    STUPIDITY_TEST = "stupidity-test"
    LEADERSHIP_TEST = "leadership-test"  # for anything else
    # Magic, with the spell's name as the subject
    SPELL = "spell"
    DISPEL = "dispel"  # with no subject, it is of the spell that was just cast
    DRAIN = "drain"  # the spell that was just cast fails, and the phase ends
    STORED_POWER = "stored-power"  # the roll to get it back
    # An army's own deed that a report should tell. The subject is a table in that army's `phrases.toml`.
    SPECIAL = "special"


class Event(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    rule: str
    text: str
    side: Side | None = None  # whose deed or roll it was
    units: tuple[UnitId, ...] = ()
    dice: tuple[int, ...] = ()
    die: Die = Die.D6
    throws: tuple[int, ...] = ()  # the number of each die among the battle's throws, for the dice check
    need: int = 0  # each die succeeds on this or more
    limit: int = 0  # the dice together succeed on this or less
    reasons: tuple[str, ...] = ()
    marks: tuple[Mark, ...] = ()
    chart: Chart | None = None  # the dice together pick its row
    heading: bool = False  # opens a turn, a phase or a combat
    kind: EventKind = EventKind.OTHER
    # These are given where its kind has them. A character who acts from within a unit is the actor himself.
    actor: UnitId = ""
    target: UnitId = ""
    subject: str = ""
    succeeded: bool | None = None
    test: str = ""  # the name of a unit's test, such as "Panic test"
    flees: bool = False  # its first unit takes flight, or runs on
    distance: float | None = None  # that it fled, if it is still on the table
    score: int | None = None  # a side's in a combat, or the margin of a result that both sides stayed for
    sure_hits: int = 0  # blows in a combat that needed no roll to hit
    loss: Loss | None = None
    brief: str = ""  # a spell's line, without how it was paid for
    struck: ModelId = ""  # the character, if it tells of hits on one
    secret_to: Side | None = None
    phase: Phase | None = None  # the referee notes it as each step ends

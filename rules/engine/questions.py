"""Describes what the referee asks. A question is plain data, so it is stored and shown without running a rule."""

from msgspec import Struct
from msgspec.structs import replace

from rules.engine.claims import Claim, in_words
from rules.geometry.points import Point
from rules.geometry.shapes import Shape
from rules.model.position import Position
from rules.names import Side, UnitId
from rules.orders import Allot, Choose, DeployAll, Done, Order, kind_of
from rules.refusal import Reason, Refusal
from rules.utils.facts import cached_property


class _Question(Struct, frozen=True, tag=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    side: Side
    kind: str
    rule: str
    prompt: str  # for the player who is asked
    about: str  # for everyone else, to follow "Waiting for the Dwarfs to"
    units: tuple[UnitId, ...] = ()


class Option(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    value: str
    label: str
    note: str = ""
    claims: tuple[Claim, ...] = ()  # what the note foretells

    def claiming(self, position: Position, *claims: Claim) -> "Option":
        """Returns the option with these claims, and with their words added to its note."""
        note = f"{self.note} {in_words(position, claims)}".strip()
        return replace(self, note=note, claims=(*self.claims, *claims))


class Choice(_Question, frozen=True, kw_only=True, omit_defaults=True):
    """Pick one option; the first is the default. `units` are those concerned, the chooser's own first."""

    options: tuple[Option, ...]
    barred: dict[str, Reason] = {}  # options that are not on offer

    @property
    def offered(self) -> list[str]:
        return [option.value for option in self.options]

    @property
    def default(self) -> Order:
        return Choose(self.options[0].value)

    def check(self, answer: Order) -> None:
        if isinstance(answer, Choose):
            if answer.option in self.offered:
                return
            if answer.option in self.barred:
                raise Refusal(*self.barred[answer.option])
        raise Refusal(self.rule, f"Choose one of: {', '.join(option.label for option in self.options)}.")


class Blows(Struct, frozen=True, forbid_unknown_fields=True):
    """Attacks that may go at any of several targets."""

    strikers: str
    attacks: int
    targets: tuple[Option, ...]


class Allotment(_Question, frozen=True, kw_only=True, omit_defaults=True):
    """Divide each row's attacks among its targets; by default all go at the first."""

    rows: tuple[Blows, ...]

    @property
    def default(self) -> Order:
        return Allot(tuple((row.attacks,) + (0,) * (len(row.targets) - 1) for row in self.rows))

    def check(self, answer: Order) -> None:
        shape = [len(row.targets) for row in self.rows]
        if not isinstance(answer, Allot) or [len(blows) for blows in answer.blows] != shape:
            raise Refusal(self.rule, "Give a number of attacks for each target.")
        for row, blows in zip(self.rows, answer.blows, strict=True):
            if sum(blows) != row.attacks:
                raise Refusal(self.rule, f"{row.strikers} must make {row.attacks} attacks, not {sum(blows)}.")


class Orders(_Question, frozen=True, kw_only=True, omit_defaults=True):
    """Give an order to any of `units`, which are those that can act. `rules.analysis.advice` says what each may do."""

    accepts: tuple[str, ...]
    finish: str  # the label of the default answer

    @property
    def default(self) -> Order:
        return Done() if kind_of(Done) in self.accepts else DeployAll()

    def check(self, answer: Order) -> None:
        if kind_of(answer) not in self.accepts:
            raise Refusal(self.rule, f"That order cannot be given now: it is time to {self.about}.")


class ClearGround(Struct, frozen=True, omit_defaults=True, dict=True, forbid_unknown_fields=True):
    """Ground that a scenario keeps free of terrain."""

    rule: str
    reason: str
    outline: tuple[Point, ...]
    island: tuple[Point, ...] = ()  # within it, where a piece may lie after all, in either half
    but_rivers: bool = False

    @cached_property
    def shape(self) -> Shape:
        return Shape(self.outline)


class Laying(Orders, frozen=True, kw_only=True, omit_defaults=True):
    """Place one of `pieces` of terrain, or pass. By default the referee places it."""

    pieces: tuple[Option, ...]
    may_run_long: bool = True  # the opponent has not yet refused a long river (BAT-6)
    anywhere: bool = False  # and not only in his own half
    clear: tuple[ClearGround, ...] = ()


Question = Choice | Allotment | Orders | Laying

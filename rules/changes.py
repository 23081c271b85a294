"""The keywords by which a rule changes a value, so that mypy can check them. The values explain each field."""

from typing import TypedDict

from rules.clashes import Charge, Combat, Engagement, Reaction
from rules.dice import Die
from rules.events import Chart, Mark
from rules.geometry.points import Point, Pose
from rules.items import Item
from rules.miniatures import Model
from rules.names import ModelId, Phase, Side, UnitId
from rules.position import Deployment, Situation, Step, ThisPhase
from rules.refusal import Reason
from rules.sorcery import Card, Dossier, Hidden, InPlay, Magic, Rebound, Secrets
from rules.terms import Terms
from rules.terrain import Table
from rules.units import Effect, Exploit, ThisTurn, Trophy, Unit, Whereabouts


class UnitChanges(TypedDict, total=False):
    cost: float
    models: tuple[Model, ...]
    lost: tuple[Model, ...]
    whereabouts: Whereabouts
    pose: Pose
    attached_to: UnitId | None
    fleeing: bool
    flees_from: Point | None
    met_terror: bool
    disordered: bool
    won_last_round: bool
    weapon: str
    delay: int
    trophies: tuple[Trophy, ...]
    broken: bool
    exploits: tuple[Exploit, ...]
    effects: tuple[Effect, ...]
    battery: UnitId | None
    this_turn: ThisTurn


class TurnChanges(TypedDict, total=False):
    spent: float
    extra: float
    must_go: float
    demolishing: Point | None
    jolted: bool
    mended: bool
    moved: bool
    marched: bool
    manoeuvred: bool
    crossing: bool
    free_change_used: bool
    enemy_near: bool
    halted: Reason | None
    silenced: Reason | None
    flew: bool
    grounded: bool
    charged: bool
    charge_length: float
    returned: bool
    rallied: bool
    began_fleeing: bool
    joined: tuple[UnitId, ...]
    have_shot: tuple[ModelId, ...]


class PositionChanges(TypedDict, total=False):
    table: Table
    terms: Terms
    turn: int
    first: Side
    active: Side
    phase: Phase
    agenda: tuple[Step, ...]
    deployment: Deployment
    situation: Situation
    charges: tuple[Charge, ...]
    engagements: tuple[Engagement, ...]
    combats: tuple[Combat, ...]
    duels: tuple[tuple[ModelId, ModelId], ...]
    this_phase: ThisPhase
    mourned: tuple[Side, ...]
    magic: Magic
    secrets: dict[Side, Secrets]
    dogfights: tuple[tuple[UnitId, UnitId], ...]


class PhaseChanges(TypedDict, total=False):
    tests: tuple[tuple[UnitId, str], ...]
    shot_down: dict[UnitId, int]
    shot_by: dict[UnitId, Point]
    broken: tuple[UnitId, ...]
    run_down: tuple[Unit, ...]
    wiped_out: tuple[Unit, ...]


class SituationChanges(TypedDict, total=False):
    bearing: float | None
    through: tuple[UnitId, ...]
    finder: Side | None
    lead: int
    holder: UnitId | None
    dropped_at: Point | None


class ChargeChanges(TypedDict, total=False):
    answered: bool
    in_reach: bool
    reaction: Reaction | None
    runners: UnitId | None
    cowed: bool
    eluded: bool


class MagicChanges(TypedDict, total=False):
    held: dict[Side, int]
    played: tuple[Card, ...]
    known: dict[ModelId, tuple[str, ...]]
    cast: tuple[tuple[ModelId, str], ...]
    in_play: tuple[InPlay, ...]
    drained: bool
    rebound: Rebound | None
    escaping: UnitId | None


class SecretsChanges(TypedDict, total=False):
    hand: tuple[Card, ...]
    spells: dict[ModelId, tuple[str, ...]]
    items: dict[ModelId, tuple[Item, ...]]
    hidden: tuple[Hidden, ...]
    march: tuple[str, ...]
    flankers: tuple[UnitId, ...]
    speed: int
    learned: dict[ModelId, Dossier]


class EventDetails(TypedDict, total=False):
    side: Side | None
    units: tuple[UnitId, ...]
    dice: tuple[int, ...]
    die: Die
    need: int
    limit: int
    reasons: tuple[str, ...]
    marks: tuple[Mark, ...]
    chart: Chart | None
    heading: bool
    healing: bool
    misfire: bool
    dispelled: bool
    secret_to: Side | None

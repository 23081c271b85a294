"""Defines `Ranks`, the rectangular formation, and the grid of cells on which its models stand."""

from collections import Counter
from collections.abc import Mapping
from itertools import count
from math import ceil

from msgspec.structs import replace

from rules.geometry.shapes import TOUCH, Shape, box
from rules.geometry.tolerances import NUDGE
from rules.model.formations import Formation
from rules.model.formations.layout import Stand, placed_at, with_places
from rules.model.models import Duty, Model
from rules.model.units import Unit, remembered_by_makeup
from rules.names import ModelId

Cell = tuple[int, int]  # rank and file, from the front left

# SKV-25: a counter on troopers, whose standard and characters keep out of the front.
HANGS_BACK = "hangs-back"
_PRECEDENCE = {Duty.LEADER: 0, Duty.STANDARD: 2, Duty.MUSICIAN: 3}  # characters come second
_FULL_ENOUGH, _MOST_BONUS = 4, 3  # COM-12


class Ranks(Formation, slug="ranked"):
    formed = rectangular = has_faces = can_be_lapped = True

    def layout(self, unit: Unit, files: int) -> Unit:
        """Returns the unit in ranks (UNI-3, CMD-1). Models that are lapping round stay out, but keep their places."""
        cell = cell_size(unit)
        spans = {stand[0].id: _span(stand, cell) for stand in unit.stands}
        files = max(files, *(across for across, _ in spans.values()))
        width = min(files, sum(across for across, _ in spans.values()))
        cells = _assign_cells(unit, spans, width)
        # SHO-15: a single rank shrinks from alternate ends, the left first.
        left = (ceil((files - width) / 2) - files / 2) * cell[0]
        placed = {}
        for stand in unit.stands:
            (rank, file), (across, back) = cells[stand[0].id], spans[stand[0].id]
            depth = stand[0].part.base[1] if stand[0].team else back * cell[1]
            for n, model in enumerate(stand):
                x, y = left + (file + across / 2) * cell[0], -rank * cell[1] - (n + 0.5) * depth
                placed[model.id] = (
                    model if model.lapping else placed_at(model, x, y, 0, across * cell[0], depth)
                )
        ranks = max(cells[key][0] + spans[key][1] for key in cells)
        tray = round(left, 4), round(left + width * cell[0], 4), round(ranks * cell[1], 4)
        return replace(unit, models=with_places(unit, placed), files=files, tray=tray)

    def fighting_ground(self, unit: Unit) -> dict[ModelId, Shape]:
        """Returns each model's base. The last of a short file counts as filling it."""
        bases, front_to_back = dict(unit.bases), sorted(unit.standing, key=lambda model: -model.y)
        hindmost = {round(m.x, 2): m for m in front_to_back if not m.lapping}.values()
        for model in (m for m in hindmost if not any(_is_behind(other, m) for other in hindmost)):
            left, right = model.x - model.width / 2, model.x + model.width / 2
            bases[model.id] = box(unit.pose, left, right, -unit.tray[2], model.y + model.depth / 2)
        return bases

    def fights_over(self, unit: Unit, model: Model) -> list[Model]:
        if cell_of(unit, model)[0] != 1:  # nobody reaches past a horse, or anything else that fills two ranks
            return []
        ahead = (
            m for m in unit.standing if abs(m.x - model.x) < model.width / 2 - TOUCH and in_front_rank(m)
        )
        return [m for m in ahead if abs(m.y - model.y - (m.depth + model.depth) / 2) < TOUCH]

    def rank_bonus(self, unit: Unit) -> int:
        full, rest = divmod(places_filled(unit), unit.files)
        return 0 if unit.files < _FULL_ENOUGH else max(0, min(_MOST_BONUS, full - 1 + (rest >= _FULL_ENOUGH)))


def _is_behind(model: Model, other: Model) -> bool:
    """Returns whether a model stands behind any part of another, whose base may span several files."""
    return model.y < other.y - TOUCH and abs(model.x - other.x) < (model.width + other.width) / 2 - TOUCH


@remembered_by_makeup
def cell_size(unit: Unit) -> tuple[float, float]:
    """Returns the size of one place in the grid.

    Where a part has a rank of its own, that is the smallest trooper's base. Otherwise it is the first trooper's, so
    that a handler takes up the room of one of his beasts.
    """
    if troopers := [model for model in unit.models if model.is_trooper]:
        trooper = (
            min(troopers, key=lambda m: m.part.base) if any(m.part.rank for m in troopers) else troopers[0]
        )
        return trooper.part.base[0], trooper.part.base[1] * (2 if trooper.team else 1)
    # With the troopers gone, those who are left keep to the grid that they stood on.
    sizes = [(m.width, m.depth) if m.width else m.part.base for m in unit.standing]
    return min(width for width, _ in sizes), min(depth for _, depth in sizes)


def cell_of(unit: Unit, model: Model) -> Cell:
    width, depth = cell_size(unit)
    rank = int((-model.y - model.depth / 2) / depth + NUDGE)
    return rank, int((model.x - model.width / 2 - unit.tray[0]) / width + NUDGE)


def in_front_rank(model: Model) -> bool:
    return not model.lapping and model.y + model.depth / 2 > -TOUCH


def hangs_back(unit: Unit) -> bool:
    return any(model.counter(HANGS_BACK) for model in unit.models if model.counters)


def rank_count(unit: Unit) -> int:
    return round(unit.tray[2] / cell_size(unit)[1])


def file_count(unit: Unit) -> int:
    return round(unit.frontage / cell_size(unit)[0])


@remembered_by_makeup
def places_filled(unit: Unit) -> int:
    """Returns how many troopers' places its models take up, leaving out any that are lapping round."""
    cell = cell_size(unit)
    spans = (_span(stand, cell) for stand in unit.stands if not stand[0].lapping)
    return sum(across * back for across, back in spans)


def least_files(unit: Unit) -> int:
    """Returns the narrowest that its block can be, which is the width of its widest model."""
    cell = cell_size(unit)
    return max(_span(stand, cell)[0] for stand in unit.stands)


def trimmed(unit: Unit) -> Unit:
    """Returns the unit ready to move: nobody lapping round, and its pose in the middle of what losses have left of
    its front.
    """
    unit = regrouped(unit)
    if not unit.formation.rectangular or (files := file_count(unit)) == unit.files:
        return unit
    front = unit.pose.shifted((unit.tray[0] + unit.tray[1]) / 2, 0)
    return Ranks().arrange(unit.at(front), files)


def regrouped(unit: Unit) -> Unit:
    """Returns the unit with models that were lapping round back in their places (COM-36)."""
    if not unit.lapping:
        return unit
    return unit.with_models(replace(model, lapping=False) for model in unit.models)


def _span(stand: Stand, cell: tuple[float, float]) -> tuple[int, int]:
    """Returns how many troopers' places a model takes.

    Ruling: a model on another size of base takes the place of the nearest whole number of troopers.
    """
    width, depth = base = stand[0].part.base
    if base == cell:
        return 1, 1
    return max(1, round(width / cell[0] - NUDGE)), max(1, round(depth / cell[1] - NUDGE))


def _can_keep_post(unit: Unit, model: Model, spans: Mapping[ModelId, tuple[int, int]], width: int) -> bool:
    """Returns whether his post is still within the block, and clear of the middle of its front, which a body always
    has.
    """
    assert model.post
    rank, file = model.post
    ranks = ceil(sum(across * back for across, back in spans.values()) / width)
    if rank + spans[model.id][1] > ranks or file >= width:
        return False
    if not unit.body:
        return True
    across, back = spans[unit.body.id]
    first = (width - across) // 2
    return rank >= back or not first <= file < first + across


def _assign_cells(unit: Unit, spans: Mapping[ModelId, tuple[int, int]], width: int) -> dict[ModelId, Cell]:
    cells: dict[ModelId, Cell] = {}
    taken: set[Cell] = set()

    def take(model: Model, rank: int, file: int) -> bool:
        if (rank, file) in taken:
            return False
        across, back = spans[model.id]
        wanted = {(rank + r, file + f) for r in range(back) for f in range(across)}
        if file + across > width or wanted & taken:
            return False
        taken.update(wanted)
        cells[model.id] = rank, file
        return True

    leads = [stand[0] for stand in unit.stands]
    for model in leads:
        if model.post and _can_keep_post(unit, model, spans, width):
            take(model, *model.post)
    waiting = (model for model in leads if model.id not in cells)
    notables = [m for m in waiting if not m.is_trooper or m.duty in _PRECEDENCE or spans[m.id] != (1, 1)]
    shy = len(leads) - len(notables) >= width and hangs_back(unit)
    for model in sorted(notables, key=lambda model: -1 if model.is_body else _PRECEDENCE.get(model.duty, 1)):
        across = spans[model.id][0]
        files = range(width)
        if model.is_trooper and across > 1:  # they keep to one centred grid, to leave room for each other
            abreast = min(sum(m.part.id == model.part.id for m in leads), width // across)
            files = files[(width - abreast * across) // 2 % across :: across]
        centre_out = sorted(files, key=lambda file: abs(file + (across - width) / 2))
        rank = int(shy and model.duty in (Duty.NONE, Duty.STANDARD) and spans[model.id] == (1, 1))
        # A model keeps to its own rank only while others can fill the ranks ahead of it.
        if model.part.rank:
            rank = max(rank, min(model.part.rank, sum(not m.part.rank for m in leads) // width))
        while not any(take(model, rank, file) for file in centre_out):
            rank += 1
    placed = Counter(model.part.id for model in leads if model.id in cells)
    turns = {part.id: count(placed[part.id]) for part in unit.parts}
    rest, rank = [model for model in leads if model.id not in cells], 0
    rest.sort(key=lambda m: (m.lapping, m.part.rank, m.part.alternates and next(turns[m.part.id])))
    while rest:
        free = [file for file in range(width) if (rank, file) not in taken]
        free = free[max(len(free) - len(rest), 0) // 2 :]
        cells |= {model.id: (rank, file) for model, file in zip(rest, free, strict=False)}
        rest, rank = rest[len(free) :], rank + 1
    return cells

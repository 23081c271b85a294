"""Has the players take turns to roll for terrain and place it (BAT-4 to BAT-6)."""

from itertools import product
from random import Random

from msgspec.structs import replace

from rules.battle import Battle, step
from rules.chapters.deployment.zones import edge_of
from rules.chapters.roll_offs import roll_off
from rules.chapters.scenario.registry import deployment_zone, scenario_of
from rules.chapters.terrain.chart import CHART, PIECES, ROWS, River
from rules.chapters.terrain.pieces import (
    RIVER,
    check_site,
    features_of,
    half_of,
    is_hopeless,
    lay,
    runs_long,
    trespasses,
)
from rules.engine.questions import Choice, Laying, Option
from rules.geometry.shapes import overlaps, touches
from rules.model.position import Position
from rules.model.terrain import Feature, Table, Terrain
from rules.names import Side
from rules.orders import Done, Pass, PlaceTerrain, kind_of
from rules.refusal import Refusal

BARE_TABLE = Table("Generated terrain", generated=True)

MOST_ROLLS = 6  # for each player
_PLACED, _PASSED = "placed", "passed"
_WATERS = {piece.kind for piece in PIECES.values() if isinstance(piece, River)}

_ROLL = Option("roll", "Roll for a piece")
_HALT = Option("halt", "Call a halt", "Your opponent may then roll for one more.")
_AFRESH = Option("afresh", "Ask to start again", "If your opponent agrees, the table is cleared.")


@step("terrain.generate_terrain")
def generate_terrain(battle: Battle) -> None:
    if layer := battle.position.terms.terrain_by:
        battle.log("BAT-3", f"{battle.name_of(layer)} lay out all the terrain.", side=layer)
        for side in battle.position.terms.landmarks:
            battle.then(place_landmark, side)
        battle.then(lay_it_all, layer, "0")
        battle.then(pick_edges, layer.enemy)
    else:
        battle.then(terrain_turn, roll_off(battle, "BAT-4", "to start the terrain"))


@step("terrain.place_landmark")
def place_landmark(battle: Battle, side_name: str) -> None:
    _place_landmark(battle, Side(side_name))


@step("terrain.lay_it_all")
def lay_it_all(battle: Battle, side_name: str, rolls: str) -> None:
    """Gives one player the rolls of both, and the whole table (BAT-3)."""
    side, number, most = Side(side_name), int(rolls) + 1, 2 * MOST_ROLLS
    battle.update(active=side)
    prompt = f"Will you add to the terrain? This is roll {number} of your {most}."
    enough = Option("halt", "That is enough", "Your opponent then picks a table edge.")
    options = (_ROLL, enough) if number <= MOST_ROLLS else (enough, _ROLL)
    if _ask(battle, side, "terrain-roll", prompt, *options, rule="BAT-3") == _ROLL.value:
        _roll_and_place(battle, side)
        if number < most:
            battle.then(lay_it_all, side, str(number))


@step("terrain.pick_edges")
def pick_edges(battle: Battle, side_name: str = "") -> None:
    """Lets a player pick his edge (BAT-3). Seats keep their names, so changing ends turns the table round."""
    side = Side(side_name) if side_name else roll_off(battle, "BAT-3", "for the choice of table edge")
    question = Choice(
        side=side,
        kind="table-edge",
        rule="BAT-3",
        prompt="You have the choice of table edge.",
        about="choose a table edge",
        options=(Option("keep", "Keep this edge"), Option("change", "Take the far edge")),
    )
    if battle.choose(question) == "change":
        battle.update(table=battle.position.table.turned_round())
        battle.log("BAT-3", f"{battle.name_of(side)} take the far edge.", side=side)


@step("terrain.clear_the_ground")
def clear_the_ground(battle: Battle) -> None:
    """Removes whatever stands where the scenario allows nothing, on a table not laid for it."""
    position, table = battle.position, battle.position.table
    grounds = scenario_of(position.terms).clear_ground(position, None)
    if gone := [f for f in table.features if any(trespasses(f, ground) for ground in grounds)]:
        kept = tuple(f for f in table.features if not any(_goes_with(f, other) for other in gone))
        battle.update(table=replace(table, features=kept))
        names = ", ".join(dict.fromkeys(feature.name for feature in gone))
        battle.log(grounds[0].rule, f"{grounds[0].reason} Cleared away: {names}.")


def _goes_with(feature: Feature, other: Feature) -> bool:
    """Returns whether two features are removed together, as a whole river is, or a cliff and its hill."""
    is_its_cliff = feature.kind is Terrain.CLIFF and other.is_hill and touches(feature.shape, other.shape)
    return feature is other or is_its_cliff or (feature.kind in RIVER and other.kind in RIVER)


@step("terrain.terrain_turn")
def terrain_turn(battle: Battle, side_name: str, *rolls: str) -> None:
    """Plays one player's turn at placing terrain. The players alternate."""
    side = Side(side_name)
    battle.update(active=side)
    if len(rolls) < 2 and side in battle.position.terms.landmarks:
        battle.then(terrain_turn, side.enemy, *rolls, _place_landmark(battle, side))
        return
    may_halt = _PLACED in rolls[::2] and _PLACED in rolls[1::2]
    options = (_ROLL, _HALT) if may_halt else (_ROLL,)
    prompt = f"Will you add to the terrain? This is roll {len(rolls) // 2 + 1} of your {MOST_ROLLS}."
    answer = _ask(battle, side, "terrain-roll", prompt, *options, *(_AFRESH,) * (_PLACED in rolls))
    if answer == _AFRESH.value:
        if _agrees_to_start_again(battle, side.enemy):
            battle.update(table=replace(battle.position.table, features=()))
            battle.then(generate_terrain)
            return
        answer = _ask(battle, side, "terrain-roll", prompt, *options)
    # Whoever comes next has had as many rolls as this player, or one more.
    another = len(rolls) + 1 < 2 * MOST_ROLLS
    if answer == _HALT.value:
        battle.log("BAT-4", f"{battle.name_of(side)} call a halt to the terrain.", side=side)
        if another:
            battle.then(last_terrain_turn, side.enemy)
        return
    outcome = _roll_and_place(battle, side)
    if another:
        battle.then(terrain_turn, side.enemy, *rolls, outcome)


@step("terrain.last_terrain_turn")
def last_terrain_turn(battle: Battle, side_name: str) -> None:
    side, prompt = Side(side_name), "A halt is called. Will you roll for one last piece?"
    battle.update(active=side)
    if _ask(battle, side, "last-terrain", prompt, _ROLL, Option("no", "No more")) == _ROLL.value:
        _roll_and_place(battle, side)


def _ask(battle: Battle, side: Side, kind: str, prompt: str, *options: Option, rule: str = "BAT-4") -> str:
    return battle.choose(
        Choice(side=side, kind=kind, rule=rule, prompt=prompt, about="decide on the terrain", options=options)
    )


def _agrees_to_start_again(battle: Battle, side: Side) -> bool:
    prompt = "Your opponent would like to clear the table and start again."
    options = Option("no", "Keep the terrain"), Option("yes", "Start again")
    agrees = _ask(battle, side, "fresh-terrain", prompt, *options, rule="BAT-5") == "yes"
    deed = "agree" if agrees else "refuse"
    battle.log("BAT-5", f"{battle.name_of(side)} {deed} to start the terrain again.", side=side)
    return agrees


def _roll_and_place(battle: Battle, side: Side) -> str:
    return place_piece(battle, _roll(battle, side))


def _place_landmark(battle: Battle, side: Side) -> str:
    """Offers the scenario's landmark in place of a roll. The player may pass, as for any other piece."""
    slug = battle.position.terms.landmarks[side]
    battle.update(active=side)
    return place_piece(
        battle, laying(battle.position, side, "BAT-4", f"{PIECES[slug].name}, for your stake", slug)
    )


def laying(
    position: Position, side: Side, rule: str, what: str, *slugs: str, may_pass: bool = True
) -> Laying:
    anywhere = position.terms.terrain_by is side
    return Laying(
        side=side,
        kind="terrain",
        rule=rule,
        prompt=f"{what}: point to a spot{'' if anywhere else ' in your half'}{', or pass' * may_pass}.",
        about="place terrain",
        accepts=(kind_of(PlaceTerrain), *(kind_of(Pass),) * may_pass, kind_of(Done)),
        finish="Place it for me",
        pieces=tuple(Option(slug, PIECES[slug].name) for slug in slugs),
        anywhere=anywhere,
        clear=scenario_of(position.terms).clear_ground(position, side),
    )


def place_piece(battle: Battle, question: Laying) -> str:
    side = question.side
    while True:
        order, _ = battle.take_order(question)
        placing = _referees_choice(battle, question) if isinstance(order, Done) else order
        if not isinstance(placing, PlaceTerrain):
            battle.log("BAT-4", f"{battle.name_of(side)} pass.", side=side)
            return _PASSED
        table = battle.position.table
        name, features = lay(table, question, placing)
        if _needs_consent(table, placing, features):
            features = _with_consent(battle, side.enemy, features)
        if features:
            battle.update(table=replace(table, features=table.features + features))
            battle.log("BAT-4", f"{name}: placed by {battle.name_of(side)}.", side=side)
            return _PLACED
        question = replace(question, may_run_long=False)


def _roll(battle: Battle, side: Side) -> Laying:
    watered = any(feature.kind in _WATERS for feature in battle.position.table.features)
    while True:
        dice = battle.roll("terrain", side, 2)
        row = CHART.row(sum(dice))
        battle.log("BAT-5", f"{battle.name_of(side)} roll for terrain.", side=side, dice=dice, chart=CHART)
        if slugs := [slug for slug, piece in ROWS[row].items() if not (watered and isinstance(piece, River))]:
            return laying(battle.position, side, "BAT-4", row.text, *slugs)
        battle.log("BAT-4", "The table has its river or stream already, so that is rolled again.", side=side)


def _needs_consent(table: Table, order: PlaceTerrain, features: tuple[Feature, ...]) -> bool:
    piece = PIECES[order.piece]
    return isinstance(piece, River) and bool(piece.crossing) and runs_long(table, features)


def _with_consent(battle: Battle, side: Side, river: tuple[Feature, ...]) -> tuple[Feature, ...]:
    """Returns the river with the opponent's bridge in it, or nothing (BAT-6). He sees it on the table as he decides."""
    table = battle.position.table
    sites = {
        str(number): reach
        for number, reach in enumerate(river)
        if reach.kind in _WATERS and table.holds(reach.shape)
    }
    battle.update(table=replace(table, features=table.features + river))
    prompt = (
        "This river runs over half the table's length. Refuse it, or add a bridge so far from the west edge:"
    )
    bridges = [Option(number, f'{reach.shape.centre[0]:.0f}"') for number, reach in sites.items()]
    answer = _ask(battle, side, "long-river", prompt, Option("refuse", "Refuse it"), *bridges, rule="BAT-6")
    battle.update(table=table)
    deed = "allow the long river, and add a bridge" if answer in sites else "refuse the long river"
    battle.log("BAT-6", f"{battle.name_of(side)} {deed}.", side=side)
    if answer not in sites:
        return ()
    return tuple(replace(reach, kind=Terrain.BRIDGE) if reach is sites[answer] else reach for reach in river)


def _referees_choice(battle: Battle, question: Laying) -> PlaceTerrain | None:
    """Places a piece at random on bare ground, preferring a deployment zone only for a plain hill."""
    table, side, slug = battle.position.table, question.side, question.pieces[0].value
    # One who lays it all does not know which edge will be his, so he fills the barer half.
    in_own_half = sum(half_of(table, side).contains(feature.shape.centre) for feature in table.features)
    crowded = 2 * in_own_half > len(table.features)
    half = side.enemy if question.anywhere and crowded else side
    edge, zone = edge_of(table, half), deployment_zone(battle.position, half).area
    is_river = isinstance(PIECES[slug], River)
    facings = (-50, 50) if is_river else (-12, 9)
    reach = int(table.width / 2) - 3
    spots = product(range(-reach, reach + 1, 3), range(6, int(table.depth / 2) - 2, 3), facings)
    orders = [PlaceTerrain(slug, edge.to_table(x, y), half.forward + facing) for x, y, facing in spots]
    Random(battle.pick("terrain spot", side, range(len(orders)))).shuffle(orders)
    possible = None
    for order in orders:
        # The quick tests come first, as a crowded table fails most spots.
        features = () if is_hopeless(table, question, order) else features_of(table, question, order)
        if not features or any(
            overlaps(new.shape, old.shape) for new, old in product(features, table.features)
        ):
            continue
        in_zone = any(overlaps(feature.shape, zone) for feature in features)
        is_preferred = is_river or in_zone == (features[0].kind is Terrain.HILL)
        if (is_preferred or not possible) and _needs_no_leave(table, question, order, features):
            if is_preferred:
                return order
            possible = order
    return possible


def _needs_no_leave(
    table: Table, question: Laying, order: PlaceTerrain, features: tuple[Feature, ...]
) -> bool:
    """Returns whether a piece may be laid there, and without the opponent's consent."""
    try:
        check_site(table, question, order, features)
    except Refusal:
        return False
    return not _needs_consent(table, order, features)

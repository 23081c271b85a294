"""How well and how fast the computer plays: `python scripts/benchmarks/computer.py --battles 100 --seed 1`."""

import argparse
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from hashlib import sha256
from pathlib import Path
from statistics import median
from time import process_time

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))

from rules import referee, rulebook
from rules.armies.ready_made import ready_made
from rules.computer import player
from rules.dice import SeededDice
from rules.names import Side
from rules.orders import Order
from rules.position import Position
from rules.scenarios.tables import tables
from rules.secrets import View, see
from rules.selfplay import charger
from rules.selfplay.player import RandomPlayer
from rules.terms import Terms

Player = Callable[[View], Order]

RACES = ("empire", "dwarfs", "skaven")
OPPONENTS: dict[str, Callable[[str], Player]] = {
    "random": lambda seed: RandomPlayer(seed).answer,
    "charger": lambda seed: charger.answer,
}


def fixtures(battles: int, sizes: list[int]) -> Iterator[tuple[str, Side, Position]]:
    """Both sides have the same army. Race, seat, size and table each come round in turn."""
    grounds = list(tables().values())
    for number in range(battles):
        army = f"{RACES[number % 3]}-{sizes[number // 6 % len(sizes)]}"
        roster, table = ready_made()[army], grounds[number // (6 * len(sizes)) % len(grounds)]
        opening = rulebook.battle_of(dict.fromkeys(Side, roster), table, Terms(roster.points))
        yield army, list(Side)[number % 2], opening


def fight(opening: Position, side: Side, opponent: Player, seed: str) -> tuple[Position, list[float]]:
    """The last position, and the computer's seconds of thought in each turn, both players' halves together."""
    dice = SeededDice(sha256(seed.encode()).digest())
    state, thought = referee.begin(opening, dice).state, dict[int, float]()
    while question := state.question:
        view, started = see(state.position, question, question.side), process_time()
        order = player.answer(view) if question.side is side else opponent(view)
        if question.side is side and (turn := state.position.turn):
            thought[turn] = thought.get(turn, 0) + process_time() - started
        state = referee.answer(state, question.side, order, dice).state
    return state.position, list(thought.values())


def bench(name: str, battles: int, seed: int, sizes: list[int]) -> None:
    outcomes: dict[str, Counter[str]] = {}
    turns: dict[str, list[float]] = {}
    lead = 0.0
    for number, (army, side, opening) in enumerate(fixtures(battles, sizes)):
        key = f"{seed}/{number}"
        end, thought = fight(opening, side, OPPONENTS[name](key), key)
        assert end.result
        outcome = {side: "won", side.enemy: "lost", None: "drawn"}[end.result.winner]
        lead += end.result.points(side) - end.result.points(side.enemy)
        print(f"{key} {army} {side}: {outcome}", file=sys.stderr)
        for row in (army, f"{opening.terms.points} points", "all"):
            outcomes.setdefault(row, Counter())[outcome] += 1
            turns.setdefault(row, []).extend(thought)
    print(f"Against the {name} player, with a mean lead of {lead / battles:.1f} victory points:")
    for row in sorted(outcomes, key=lambda row: (row == "all", row[0].isdigit(), row)):
        score = ", ".join(f"{outcomes[row][outcome]:3} {outcome}" for outcome in ("won", "drawn", "lost"))
        print(f"  {row:12} {score}; a turn: median {median(turns[row]):.2f} s, most {max(turns[row]):.2f} s")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--battles", type=int, default=100, help="against each opponent")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--points", type=int, nargs="+", choices=(1000, 2000), default=[1000, 2000])
    parser.add_argument("--against", nargs="+", choices=OPPONENTS, default=list(OPPONENTS))
    arguments = parser.parse_args()
    for opponent_name in arguments.against:
        bench(opponent_name, arguments.battles, arguments.seed, arguments.points)

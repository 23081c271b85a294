"""A long run of the fuzzers in tests/abuse/. It prints the first input of each kind of fault."""

import os
import sys
from argparse import ArgumentParser
from collections import Counter
from importlib import import_module
from itertools import islice
from pathlib import Path

import django


def main() -> int:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("target", choices=("orders", "trials", "rosters"))
    parser.add_argument("--cases", type=int, default=10_000, help="how many (default: %(default)s)")
    parser.add_argument("--seed", default="0", help="the same seed gives the same cases (default: 0)")
    options = parser.parse_args()
    sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    fuzzing = import_module("tests.abuse.fuzzing")
    seen: Counter[str] = Counter(taken=0, refused=0)
    for outcome, given in fuzzing.outcomes(
        islice(fuzzing.TARGETS[options.target](options.seed), options.cases)
    ):
        if outcome not in seen:
            print(f"{outcome}\n    {given!r}", flush=True)
        seen[outcome] += 1
    print(", ".join(f"{times:,} {outcome}" for outcome, times in seen.items()))
    return int(len(seen) > 2)


if __name__ == "__main__":
    sys.exit(main())

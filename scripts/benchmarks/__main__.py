import os
from argparse import ArgumentParser
from importlib import import_module
from tempfile import TemporaryDirectory

import django
from django.core.management import call_command

from benchmarks.figures import Run
from benchmarks.server import forget_the_host

PARTS = (
    "referee",
    "orders",
    "builder",
    "pages",
    "crowd",
    "processes",
    "costs",
    "computer",
    "clicks",
    "feel",
    "kills",
)


def main() -> None:
    parser = ArgumentParser(prog="scripts/bench.py", description="Measure Misfire, on the loopback alone.")
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}; all by default")
    parser.add_argument("--quick", action="store_true", help="a tenth of the work, to see that it runs")
    parser.add_argument("--seed", type=int, default=0, help="for other battles than the usual ones")
    parser.add_argument("--against", default="", metavar="COMMIT", help="run `crowd` on that commit too")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"there is no part called {', '.join(sorted(unknown))}")
    with TemporaryDirectory(prefix="misfire-bench-") as data:
        forget_the_host()
        os.environ.update(DJANGO_SETTINGS_MODULE="config.settings", MISFIRE_DATA=data)
        os.environ["MISFIRE_UNLIMITED_ADDRESSES"] = "127.0.0.1"  # the whole crowd comes from there
        django.setup()
        call_command("migrate", verbosity=0)
        for part in options.parts or PARTS:
            print(f"\n## {part}\n", flush=True)
            import_module(f"benchmarks.{part}").measure(Run(options.seed, options.quick, options.against))


if __name__ == "__main__":
    main()

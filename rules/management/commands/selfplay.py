import json
from argparse import ArgumentParser
from dataclasses import asdict
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from rules.selfplay.battles import self_play

MOST_BATTLES = 100_000


class Command(BaseCommand):
    help = "The computer plays itself, and checks the invariants after every order."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--battles", type=int, default=20, metavar="N")
        parser.add_argument("--seed", type=int, default=0, metavar="S")
        parser.add_argument("--json", action="store_true", help="print the report as one line of JSON")

    def handle(self, *args: Any, **options: Any) -> None:
        if not 1 <= options["battles"] <= MOST_BATTLES:
            raise CommandError(f"--battles must be from 1 to {MOST_BATTLES}.", returncode=2)
        report = self_play(options["battles"], options["seed"])
        if options["json"]:
            self.stdout.write(json.dumps(asdict(report)))
        else:
            self.stdout.write(
                f"{report.finished} of {report.battles} battles finished without a fault: {report.orders} orders "
                f"in {report.seconds} seconds, with {len(report.rules_seen)} rules in play."
            )
            for fault in report.faults:
                self.stdout.write(fault)
        if report.faults:
            raise CommandError(f"Faults found: {len(report.faults)}.")

"""The parts of `scripts/bench.py`. Each has a `measure(run)` that prints its figures as Markdown."""

#!/usr/bin/env python3
"""Install what the benchmarks need and run them: python3 scripts/bench.py [PART ...] [--quick] [--seed S]"""

import os
import sys

from environment import ROOT, hand_over, install

if __name__ == "__main__":
    os.chdir(ROOT)
    install("requirements-dev.txt")
    os.environ["PYTHONPATH"] = str(ROOT / "scripts")
    hand_over("-m", "benchmarks", *sys.argv[1:])

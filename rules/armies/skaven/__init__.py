"""The Skaven: importing this adds their special rules to the referee."""

from rules.armies.skaven import horde, jezzails, warpfire

__all__ = ["horde", "jezzails", "warpfire"]

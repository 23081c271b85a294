"""The Skaven: importing this adds their special rules to the referee."""

from rules.armies.skaven import bell, doomwheel, horde, jezzails, warpfire

__all__ = ["bell", "doomwheel", "horde", "jezzails", "warpfire"]

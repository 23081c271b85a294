"""The warpfire thrower (WARP-2 to WARP-17): importing this adds it to the referee."""

from rules.armies.skaven.warpfire import firing, teams

__all__ = ["firing", "teams"]

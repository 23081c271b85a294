"""The Skaven: importing this adds their special rules to the referee."""

from rules.armies.skaven import (
    assassins,
    bell,
    censers,
    doomwheel,
    globadiers,
    horde,
    jezzails,
    packs,
    warpfire,
)

__all__ = [
    "assassins",
    "bell",
    "censers",
    "doomwheel",
    "globadiers",
    "horde",
    "jezzails",
    "packs",
    "warpfire",
]

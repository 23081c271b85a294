"""Short ways to write a trial's file. South is active, and the two sides face each other along x = 36."""


def south(unit_id, entry, y=14, **fields):
    return {"id": unit_id, "side": "south", "entry": entry, "at": [36, y], "facing": 0} | fields


def north(unit_id, entry, y=24, **fields):
    return {"id": unit_id, "side": "north", "entry": entry, "at": [36, y], "facing": 180} | fields


def part_of(host, unit_id, entry, **fields):
    return {"id": unit_id, "side": host["side"], "entry": entry, "with": host["id"]} | fields


def playing(phase, *units, to=None, **fields):
    return {"active": "south", "from": phase, "to": to or phase, "units": units} | fields


def order(kind, unit, target=None, **fields):
    return {"order": kind, "unit": unit["id"]} | ({"target": target["id"]} if target else {}) | fields


BOWS = south("bows", "empire/crossbowmen", models=10, files=10)
HALBERDS = south("halberds", "empire/halberdiers", 20, models=10, files=5)
GUN = north("gun", "dwarfs/cannon")

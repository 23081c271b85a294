"""Names for territories and battlefields. They are no part of the rules, so they use no dice."""

from random import Random

from rules.campaigns.territories import Land

_STEMS = """
    Adler Alden Aschen Baren Birken Blut Dorn Drachen Dunkel Eber Eichen Eisen Erlen Falken Fels Finster
    Frost Fuchs Galgen Geier Grau Greifen Hagel Hexen Hirsch Hohen Kalten Kessel Kron Linden Mond Moor
    Nacht Nebel Otter Raben Regen Rosen Salz Schatten Sonnen Stein Sturm Tannen Ulmen Weiden Winter Wolfs
"""
_ENDINGS = {
    Land.TOWER: ("turm", "spitz", "wacht"),
    Land.GROVE: ("hain", "lohe", "ring"),
    Land.SHRINE: ("kapell", "born", "ruh"),
    Land.TEMPLE: ("dom", "kirch", "stift"),
    Land.VILLAGE: ("dorf", "hof", "heim"),
    Land.TOWN: ("stadt", "burg", "markt"),
    Land.TRADE_ROUTE: ("zoll", "rast", "hafen"),
    Land.SILVER_MINE: ("grube", "stollen", "zeche"),
    Land.GOLD_MINE: ("schacht", "ader", "tief"),
    Land.HOARD: ("hort", "gruft", "kammer"),
    Land.ROAD: ("weg", "steig", "damm"),
    Land.BRIDGE: ("bruck", "steg", "furt"),
    Land.PASS: ("joch", "klamm", "tor"),
    Land.MOUNTAINS: ("berg", "horn", "grat"),
    Land.FOREST: ("wald", "holz", "forst"),
    Land.RUINS: ("fall", "mauer", "grab"),
    Land.SPY: ("auge", "ohr", "maske"),
}
_FIELDS = ("feld", "heide", "tal", "au", "bach", "ried")


def territory_name(region: int, number: int, land: Land) -> str:
    return _name(f"{region}/territories", number, _ENDINGS[land])


def battlefield_name(region: int, number: int) -> str:
    return _name(f"{region}/battles", number, _FIELDS)


def _name(seed: str, number: int, endings: tuple[str, ...]) -> str:
    """No name comes twice until every stem has had every ending."""
    stems = _STEMS.split()
    Random(seed).shuffle(stems)
    lap, place = divmod(number, len(stems))
    return stems[place] + endings[(lap + place) % len(endings)]

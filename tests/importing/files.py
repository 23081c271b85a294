"""One small Empire roster, in each form that BattleScribe and New Recruit write."""

import io
import json
import zipfile

STATS = dict(zip(["M", "WS", "BS", "S", "T", "W", "I", "A", "Ld"], "423331315", strict=True))
SINGULAR = {"categories": "category"}


def selection(name, kind="upgrade", number=1, points=0, parts=(), **more):
    costs = [{"name": "pts", "value": points}, {"name": " Casting Dice", "value": 2}]
    return {"name": name, "type": kind, "number": number, "costs": costs, "selections": list(parts), **more}


def tree(catalogue="Empire - 4th edition"):
    profile = {"name": "Halberdier", "characteristics": [{"name": n, "$text": v} for n, v in STATS.items()]}
    items = selection("Magic Items", parts=[selection("Dispel Scroll", number=2, points=50)])
    halberdiers = [
        selection("Halberdier ", "model", 20, 140, profiles=[profile]),
        selection("Shields", number=20, points=20),
        selection("Command", parts=[selection("Musician", points=8)]),
        selection("Handgunners", "unit", parts=[selection("Handgunner", "model", 5, 40)]),
    ]
    cannons = [selection("Crew", "model", 6), selection("Great Cannon", "model", 2, 190)]
    selections = [
        selection("Allow special characters?"),
        selection(
            "Battle Wizard", "unit", points=118, parts=[selection("Level 2"), items], customName="Otto"
        ),
        selection("Halberdiers", "unit", parts=halberdiers, categories=[{"name": "Core", "primary": True}]),
        selection("Great  Cannons", "unit", parts=cannons),
    ]
    return {
        "name": "Border Guard",
        "costs": [{"name": "pts", "value": 566}],
        "costLimits": [{"name": "pts", "value": 600}],
        "forces": [{"name": "Standard", "catalogueName": catalogue, "selections": selections}],
    }


def as_json(roster):
    return json.dumps({"roster": roster}).encode()


def as_xml(roster):
    namespaced = {**roster, "xmlns": "http://www.battlescribe.net/schema/rosterSchema"}
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{_element("roster", namespaced)}'.encode()


def _element(tag, node):
    attributes, inner = "", node.get("$text", "")
    for key, value in node.items():
        if isinstance(value, list):
            children = "".join(_element(SINGULAR.get(key, key[:-1]), child) for child in value)
            inner += f"<{key}>{children}</{key}>"
        elif key != "$text":
            attributes += f' {key}="{"true" if value is True else value}"'
    return f"<{tag}{attributes}>{inner}</{tag}>"


def zipped(data, name="Border Guard.ros", method=zipfile.ZIP_DEFLATED):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr(zipfile.ZipInfo(name), data, method)
    return packed.getvalue()

"""Gives each event of format 1 its kind and its figures, from the rule id, flags and text that were all it had."""

import re
from itertools import pairwise
from pathlib import Path
from typing import Any

from rules.utils.data_files import read_toml

Data = dict[str, Any]

_KINDS = read_toml(Path(__file__).with_suffix(".toml"), dict[str, dict[str, str]])

_LOSS = re.compile(
    r"(?:The )?(?P<who>.*): (?:(?P<fate>slain|destroyed)"
    r"|(?:(?P<wounds>\d+) wounds?)?(?:, )?(?:(?P<slain>\d+) slain)?(?:, (?P<left>\w+) left)?)\."
)
_FLIGHT = re.compile(r'(?<!will) flees?(?: (?P<inches>[\d.]+)"| off the table for good)?\.$')
_REACTION = re.compile(r": (hold|flee|stand and shoot)\.( |$)")
_SCORE = re.compile(r" (?:score|win the combat by) (\d+)\.$")
_SURE_HITS = re.compile(r": (\d+) (?:attacks? at .*|hits? at Strength \d+)\.$")
_TEST = re.compile(r": ([^:]*?)(?: for .*)? (?:passed|failed), \d+ against -?\d+\.")
_PAYMENT = re.compile(r"( with (\d+ (Power|piece)|Total Power|the ).*)?\.$")


def events(data: Any) -> list[Data]:
    upgraded = [_event(event) for event in data]
    for first, again in pairwise(upgraded):
        # A re-roll's line does not name its test, which is on the line before.
        is_reroll = again.get("kind") == "leadership-test" and ": re-roll " in again["text"]
        if is_reroll and first.get("kind") == "panic-test":
            again["kind"] = "panic-test"
    return upgraded


def _event(event: Data) -> Data:
    rest = {name: value for name, value in event.items() if name not in ("healing", "misfire", "dispelled")}
    if meaning := _meaning(event):
        rest |= dict(zip(("actor", "target"), event.get("units", ()), strict=False)) | meaning
    return rest | _figures(rest)


def _figures(event: Data) -> Data:
    """Reads from an event's text what later formats keep as data."""
    text, kind = event["text"], event.get("kind", "")
    if kind == "casualties" and (loss := _LOSS.fullmatch(text)):
        return {"loss": _loss(loss)}
    if kind == "charge-reaction" and (reaction := _REACTION.search(text)):
        return {"subject": reaction[1].replace(" ", "-"), "flees": reaction[1] == "flee"}
    if kind in ("combat-score", "combat-result") and (score := _SCORE.search(text)):
        return {"score": int(score[1])}
    if kind == "spell":
        return {"brief": _PAYMENT.sub("", text).removesuffix(f" at {text.partition(' casts ')[0]}")}
    if not kind and len(event.get("units", ())) > 1 and (hits := _SURE_HITS.search(text)):
        return {"sure_hits": int(hits[1])}
    figures: Data = {"test": test[1]} if (test := _TEST.search(text)) else {}
    if (kind or event.get("marks")) and event.get("units") and (flight := _FLIGHT.search(text)):
        figures |= {"flees": True, "distance": flight["inches"] and float(flight["inches"])}
    return figures


def _loss(told: re.Match[str]) -> Data:
    if told["fate"]:
        return {"who": told["who"], "fate": told["fate"]}
    if told["slain"] is None:
        return {"who": told["who"], "wounds": int(told["wounds"] or 0)}
    return {
        "slain": int(told["slain"]),
        "wounds": 0 if int(told["slain"]) else int(told["wounds"] or 0),
        "of_crew": told["who"].startswith("crew of "),
        "none_left": told["left"] == "none",
    }


def _meaning(event: Data) -> Data:
    rule, text, units = event["rule"], event["text"], event.get("units", ())
    drawings = {mark["drawing"] for mark in event.get("marks", ())}
    if event.get("dispelled"):
        spell = "" if units else text.removesuffix(" is dispelled.")
        return {"kind": "dispel", "succeeded": True, "subject": spell}
    if test := re.search(r" (passed|failed), \d+ against -?\d+\.", text):
        kind = _KINDS["tests"].get(rule, "panic-test" if "Panic test" in text else "leadership-test")
        return {"kind": kind, "succeeded": test[1] == "passed"}
    if rule in ("COM-29", "MOV-21") and len(units) > 1:
        return {"kind": "run-down", "succeeded": "destroy" in text}
    if rule in ("COM-19", "COM-20"):
        return {"kind": "break-test", "succeeded": rule == "COM-19"}
    if "spell" in drawings and " casts " in text:
        return {"kind": "spell", "subject": text.partition(" casts ")[2].partition(" at ")[0]}
    if rule == "CMD-3" and ": capture" in text:
        standard = text.partition(": capture")[2].partition(" ")[2].removesuffix(".")
        return {"kind": "capture", "subject": standard}
    if rule == "BELL-19" and event.get("chart"):
        return {"kind": "special", "subject": "bell"}
    signs = {
        _KINDS["headings"].get(rule, ""): event.get("heading"),
        "healing": event.get("healing"),
        "misfire": event.get("misfire"),
        "shot": drawings & {"shot", "flame", "lightning"},
        "charge": rule == "MOV-24" and len(units) > 1,
        "combat-score" if re.search(r" score \d+\.$", text) else "combat-result": rule == "COM-11",
        "charge-reaction": _REACTION.search(text),
        "drain": rule == "MAG-32" and text.startswith("The spell fails"),
        "unmasking": rule == "SKV-11" and text.endswith("!"),
        "fly-high": rule == "FLY-5" and "fly high" in text,
    }
    kind = next((kind for kind, sign in signs.items() if sign), _KINDS["others"].get(rule, ""))
    return {"kind": kind} if kind else {}

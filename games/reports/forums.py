"""Writes a report for posting elsewhere: Markdown, BBCode, and the maps as PNG, which is what forums take."""

import re
from collections.abc import Callable, Iterator
from io import BytesIO
from typing import NamedTuple
from zipfile import ZipFile

from games.reports.prose import RichText
from games.reports.raster import pngs
from games.reports.writing import BattleReport
from rules.analysis.story.summary import Roll
from rules.utils.grammar import counted


class Markup(NamedTuple):
    escaped: Callable[[str], str]
    title: str
    heading: str
    bold: str
    image: str
    listing: str
    item: str


def _in_markdown(text: str) -> str:
    return re.sub(r"[\\`*_{}\[\]<>#!|~&@]|(?<=\w)[.:](?=\S)", r"\\\g<0>", re.sub(r"\s", " ", text))


def _in_bbcode(text: str) -> str:
    """Replaces brackets in text, since BBCode has no escape that every forum knows."""
    return text.translate(str.maketrans("[]<>\n", "()() "))


MARKDOWN = Markup(_in_markdown, "# {}", "## {}", "**{}**", "![{name}]({address})", "{}", "- {}")
BBCODE = Markup(
    _in_bbcode,
    "[b][u]{}[/u][/b]",
    "[b]{}[/b]",
    "[b]{}[/b]",
    "[img]{address}[/img]",
    "[list]\n{}\n[/list]",
    "[*]{}",
)


_BBCODE_UNLINKED = BBCODE._replace(image="[i]({name}. Upload {address} here.)[/i]")


def bundle(report: BattleReport, public_address: str) -> bytes:
    """Zips a report. BBCode can only link to images, so without a public address it marks where each one goes."""
    packed, bbcode = BytesIO(), BBCODE if public_address else _BBCODE_UNLINKED
    with ZipFile(packed, "w") as archive:
        archive.writestr("report.md", written(report, MARKDOWN, ""))
        archive.writestr("report.bbcode.txt", written(report, bbcode, public_address))
        maps = {number: each.map for number, each in enumerate(report.chapters) if not each.is_still}
        for number, image in zip(maps, pngs(list(maps.values())), strict=True):
            archive.writestr(_map_name(number), image)
    return packed.getvalue()


def written(report: BattleReport, markup: Markup, maps_under: str) -> str:
    return "\n\n".join(_blocks(report, markup, maps_under)) + "\n"


def _blocks(report: BattleReport, markup: Markup, maps_under: str) -> Iterator[str]:
    text = markup.escaped

    def heading(words: str) -> str:
        return markup.heading.format(text(words))

    def bold(words: str) -> str:
        return markup.bold.format(text(words))

    def prose(passage: RichText) -> str:
        return "".join(bold(run.text) if run.side else text(run.text) for run in passage)

    def listed(lines: list[tuple[str, str]]) -> str:
        items = (markup.item.format(f"{bold(name)}: {text(rest)}") for name, rest in lines)
        return markup.listing.format("\n".join(items))

    yield markup.title.format(text(report.title))
    yield text(report.particulars)
    for army in report.armies:
        yield heading(f"{army.name}, led by {army.player}")
        yield listed([(roll.unit.name, _as_mustered(roll)) for roll in army.rolls])
    for number, chapter in enumerate(report.chapters):
        yield heading(f"{chapter.when} — {chapter.title}")
        if not chapter.is_still:
            yield markup.image.format(
                name=text(f"Map: {chapter.when}"), address=maps_under + _map_name(number)
            )
        yield from map(prose, chapter.paragraphs)
        if chapter.standing:
            yield text(chapter.standing)
    yield from (heading("The reckoning"), prose(report.ending))
    if report.honours:
        yield heading("Honours")
        yield listed([(honour.title, f"{honour.unit.name} ({honour.reason})") for honour in report.honours])
    for army in report.armies:
        if losses := [(roll.unit.name, _losses(roll)) for roll in army.rolls if roll.left < roll.mustered]:
            yield from (heading(f"The losses of {army.name}"), listed(losses))


def _map_name(number: int) -> str:
    return f"maps/{number}.png"


def _as_mustered(roll: Roll) -> str:
    size = f"{roll.mustered} models, " if roll.mustered > 1 else ""
    items = f", with {', '.join(roll.items)}" if roll.items else ""
    return f"{size}{counted(roll.unit.cost, 'point')}{items}"


def _losses(roll: Roll) -> str:
    return f"{roll.mustered - roll.left} of {roll.mustered}" if roll.left else roll.fate

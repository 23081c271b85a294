"""Telling whether the marker has stayed text."""

import json
import re
from base64 import b64decode
from html.parser import HTMLParser
from io import BytesIO
from xml.etree.ElementTree import fromstring
from zipfile import ZipFile

_PLAIN = ("text/plain", "text/csv", "application/json")


class _Reader(HTMLParser):
    def __init__(self):
        super().__init__()
        self.names, self.words = set(), []

    def handle_starttag(self, tag, attrs):
        self.names |= {tag, *(name for name, _ in attrs)}
        self.words += [value for _, value in attrs if value]

    def handle_data(self, data):
        self.words.append(data)


def words_in(html):
    """Its text and its attributes' values. Fails if the marker has become markup, or has been escaped twice."""
    reader = _Reader()
    reader.feed(html)
    words = " ".join(reader.words)
    assert not [name for name in reader.names if "zq" in name], re.findall(r".{0,60}(?:<zq|[\"']zq=)", html)
    assert "&lt;zq" not in words, re.findall(r".{0,60}&lt;zq", words)
    for picture in re.findall(r"data:image/svg\+xml;base64,(\S+)", words):
        words += _words_in_svg(b64decode(picture).decode())
    return words


def words_of(response):
    """Whatever kind of response it is."""
    assert not [value for value in response.headers.values() if re.search(r"<zq|zq=", value)]
    assert response["X-Content-Type-Options"] == "nosniff"
    if response.streaming:  # a static file
        return ""
    kind = response["Content-Type"].partition(";")[0]
    if kind == "text/html":
        return words_in(response.text)
    if kind == "image/svg+xml":
        return _words_in_svg(response.text)
    if kind == "application/zip":
        archive = ZipFile(BytesIO(response.content))
        return _words_in_json(archive) if "account.json" in archive.namelist() else _words_for_forums(archive)
    if kind in _PLAIN:
        return response.text
    assert kind == "image/png" or (kind == "text/css" and "zq" not in response.text)
    return ""


def _words_in_svg(svg):
    fromstring(svg)  # a browser shows nothing of a picture that is not well formed
    return words_in(svg)


def _words_in_json(archive):
    assert not re.findall(r"[^\w./-]", "".join(archive.namelist()))
    return str([json.loads(archive.read(name)) for name in archive.namelist()])


def _words_for_forums(archive):
    markdown, bbcode = (archive.read(name).decode() for name in ("report.md", "report.bbcode.txt"))
    assert not re.findall(r"(?<!\\)[<\[]zq", markdown + bbcode)
    return markdown.replace("\\", "")

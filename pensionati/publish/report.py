"""A result as one HTML file, which needs no Python, no script and no network."""

from __future__ import annotations

import base64
from collections.abc import Iterable
from importlib.resources import files
from xml.etree.ElementTree import Element, SubElement, tostring

from pensionati.drawing.figures.still import png
from pensionati.drawing.primitives.figure import figure_png
from pensionati.files.disk import AnyPath, as_path, write_atomic
from pensionati.lab.answers.answer import Reported
from pensionati.lab.answers.document import (
    MARKS,
    Block,
    Code,
    Document,
    Folded,
    GamePicture,
    Heading,
    Line,
    Picture,
    Rows,
)
from pensionati.words import InputError, Text, check_lang, quote, say

_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"


def write_report(result: Reported, path: AnyPath, *, lang: str | None = None) -> None:
    """Write a result as one web page: its sentences, plot and figures, rules, bots and seeds."""
    as_path(path)
    write_atomic(path, format_report(result, lang))


def format_report(result: Reported, lang: str | None = None) -> bytes:
    if not isinstance(result, Reported):
        raise InputError(Text("verdict.error.not_a_result", value=quote(result)))
    lang = check_lang(lang or result.lang)
    document = result.document(lang)
    page = Element("html", lang=lang)
    head = SubElement(page, "head")
    SubElement(head, "meta", charset="utf-8")
    SubElement(head, "meta", name="viewport", content="width=device-width, initial-scale=1")
    SubElement(head, "meta", {"http-equiv": "Content-Security-Policy", "content": _POLICY})
    _add(head, "title", document.title)
    _add(head, "style", _style() + "body { margin: 0; background: #fdf7e8; }")
    main = _add(SubElement(page, "body"), "main", None, "pn-report")
    _add(main, "h1", document.title, "pn-report-title")
    _fill(main, [*document.blocks, *document.appendix], lang)
    _add(main, "p", f"Scippatori & Pensionati. {say('paths.export.credit', lang)}")
    return f"<!doctype html>\n{_written(page)}\n".encode(errors="replace")


def format_fragment(document: Document, lang: str) -> str:
    """The answer without its appendix, for a notebook's output."""
    box = Element("div", {"class": "pn-report", "lang": lang})
    _add(box, "style", _style())
    _add(box, "div", document.title, "pn-report-title")
    _fill(box, document.blocks, lang)
    return _written(box)


def _style() -> str:
    return files("pensionati.publish").joinpath("report.css").read_text("utf-8")


def _written(element: Element) -> str:
    return tostring(element, "unicode", method="html")


def _add(parent: Element, name: str, words: str | None, classes: str = "") -> Element:
    element = SubElement(parent, name, {"class": classes} if classes else {})
    element.text = words
    return element


def _line(parent: Element, name: str, line: Line) -> None:
    # A notebook would set as mathematics whatever lies between two of a user's dollar signs.
    classes = f"pn-report-{line.tone} tex2jax_ignore mathjax_ignore" if "$" in line.words else ""
    if mark := MARKS[line.tone]:
        element = _add(parent, name, None, classes or f"pn-report-{line.tone}")
        _add(element, "span", f"{mark} ", "pn-report-mark").tail = line.words
    else:
        _add(parent, name, line.words, classes)


def _image(parent: Element, data: bytes, about: str) -> None:
    source = f"data:image/png;base64,{base64.b64encode(data).decode('ascii')}"
    SubElement(parent, "img", src=source, alt=about)


def _fill(parent: Element, blocks: Iterable[Block], lang: str) -> None:
    for block in blocks:
        match block:
            case Heading(words):
                _add(parent, "h2", words)
            case Line():
                _line(parent, "p", block)
            case Code(words):
                _add(parent, "pre", words)
            case Rows():
                _table(_add(parent, "div", None, "pn-report-wide"), block)
            case Picture(figure, about):
                _image(parent, figure_png(figure), about)
            case GamePicture(game, caption):
                _add(parent, "p", caption)
                _image(parent, png(game, lang), caption)
            case Folded(title, inside):
                details = SubElement(parent, "details")
                _add(details, "summary", title)
                _fill(details, inside, lang)


def _table(parent: Element, rows: Rows) -> None:
    table = SubElement(parent, "table")
    header = SubElement(SubElement(table, "thead"), "tr")
    for name in rows.header:
        _add(header, "th", name)
    body = SubElement(table, "tbody")
    for cells in rows.rows:
        row = SubElement(body, "tr")
        for cell in cells:
            _line(row, "td", cell if isinstance(cell, Line) else Line(cell))

"""A result as one HTML file, which needs no Python, no script and no network."""

from base64 import b64encode

from pensionati.drawing.figures.still import png
from pensionati.drawing.primitives.figure import figure_png
from pensionati.files.disk import AnyPath, write_atomic
from pensionati.files.kinds import check_target
from pensionati.journal.journal import Journal
from pensionati.journal.story import story
from pensionati.lab.answers import document as parts
from pensionati.lab.answers.answer import Answer
from pensionati.publish.pages import render
from pensionati.words import InputError, Text, check_lang, quote


def write_report(result: Answer | Journal, path: AnyPath, *, lang: str | None = None) -> None:
    """Write a result as one web page: its sentences, plot and figures, rules, bots and seeds.

    A journal's page tells the story of the design, version by version, with its plots.

    Args:
        result: What a question such as ``compare`` or ``health_check`` gave back, or a ``Journal``.
        path: The HTML file to write.
        lang: ``"en"`` or ``"it"``. By default it is the result's own language, or English.

    >>> from pensionati import Rules, health_check
    >>> found = health_check(Rules(), bots=["racer", "racer"], games=4, jobs=1, progress=False)
    >>> write_report(found, "health.html")
    """
    check_target(path, "report")
    write_atomic(path, format_report(result, lang))


def format_report(result: Answer | Journal, lang: str | None = None) -> bytes:
    if isinstance(result, Journal):
        lang = check_lang(lang or "en")
        return _render("report.html", story(result, lang), lang)
    if not isinstance(result, Answer):
        raise InputError(Text("verdict.error.not_a_result", value=quote(result)))
    lang = check_lang(lang or result.lang)
    document = result.document(lang)
    whole = document._replace(blocks=[*document.blocks, *document.appendix])
    return _render("report.html", whole, lang)


def format_fragment(document: parts.Document, lang: str) -> str:
    """The answer without its appendix, for a notebook's output."""
    return _render("report_in_notebook.html", document, lang).decode()


def _render(template: str, document: parts.Document, lang: str) -> bytes:
    def image(block: parts.Plot | parts.GamePicture) -> str:
        data = figure_png(block.figure) if isinstance(block, parts.Plot) else png(block.game, lang)
        return f"data:image/png;base64,{b64encode(data).decode()}"

    return render(template, lang, **document._asdict(), parts=parts, image=image)

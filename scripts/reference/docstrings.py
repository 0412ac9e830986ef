"""A Google-style docstring, and a signature, as Markdown."""

import inspect
import json
import re
import textwrap
from collections.abc import Callable, Iterator

import griffe

_WIDTH = 88


def as_markdown(docstring: str) -> str:
    return "\n\n".join(_parts(docstring))


def first_sentence(docstring: str) -> str:
    paragraph = " ".join(_prose(docstring).split("\n\n")[0].split())
    return re.split(r"(?<=[.?]) (?=[A-Z`])", paragraph)[0].replace("|", "&#124;")


def signature(name: str, function: Callable[..., object]) -> str:
    """How to call it, with the defaults' values but no types, which would bury the names."""
    parameters = [
        parameter.replace(annotation=parameter.empty, default=_default(parameter.default))
        for parameter in inspect.signature(function).parameters.values()
        if parameter.name != "self"
    ]
    line = name + str(inspect.Signature(parameters))
    # Break only between arguments, and never inside a default.
    pieces = re.sub(r", (?![^()]*\)[,)])", ",\0", line).replace(" ", "\1").replace("\0", " ")
    wrapped = textwrap.fill(pieces, _WIDTH, subsequent_indent="    ", break_long_words=False)
    return wrapped.replace("\1", " ")


class _Spelt(str):
    __repr__ = str.__str__


def _default(value: object) -> object:
    if value is inspect.Parameter.empty:
        return value
    if isinstance(value, str):
        return _Spelt(json.dumps(value))
    # A default that is an object, or that a dataclass makes afresh, has no spelling to show.
    return _Spelt("..." if "<" in repr(value) else repr(value).replace("'", '"'))


def _parts(docstring: str) -> Iterator[str]:
    for section in griffe.Docstring(docstring).parse("google", warnings=False):
        if isinstance(section, griffe.DocstringSectionText):
            yield from _paragraphs(section.value)
        elif isinstance(section, griffe.DocstringSectionExamples):
            for _, text in section.value:
                yield from _paragraphs(text)
        elif isinstance(section, griffe.DocstringSectionAdmonition):
            yield f"**{section.title}.**"
            yield from _paragraphs(section.value.description)
        else:
            yield _listing(section)


def _listing(section: griffe.DocstringSection) -> str:
    kind = section.kind.value
    if kind in ("returns", "yields"):
        said = (": ".join(filter(None, (item.name, item.description))) for item in section.value)
        return f"**{kind.capitalize()}:** {_line(' '.join(said))}"
    head = {"parameters": "Argument | Meaning", "attributes": "Attribute | Meaning"}
    rows = [f"| {(head | {'raises': 'Raises | When'})[kind]} |", "|---|---|"]
    for item in section.value:
        name = item.annotation if kind == "raises" else item.name
        rows.append(f"| `{name}` | {_line(item.description).replace('|', '&#124;')} |")
    return "\n".join(rows)


def _paragraphs(text: str) -> Iterator[str]:
    text = textwrap.dedent(text).strip()
    # Examples that only blank lines part stay in one block.
    for at, part in enumerate(re.split(r"((?:^>>>.*(?:\n.+)*\n*)+)", text, flags=re.MULTILINE)):
        if at % 2:
            example = re.sub(r" *# doctest:.*", "", part).replace("<BLANKLINE>", "").strip()
            yield f"```pycon\n{example}\n```"
        elif part.strip():
            yield _prose(part).strip()


def _line(text: str) -> str:
    return " ".join(_prose(text).split())


def _prose(text: str) -> str:
    return text.replace("``", "`")

"""A text that is TOML, or nearly, cut into statements without looking inside its strings."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from pensionati.files.disk import MEGABYTE

_MOST_TYPED_LINES = 20_000
_DOUBLE, _SINGLE = '"\u201c\u201d\u201e\u00ab\u00bb', "'\u2018\u2019\u201a"
STRAIGHT = str.maketrans(
    dict.fromkeys(_DOUBLE, '"')
    | dict.fromkeys(_SINGLE, "'")
    | dict.fromkeys("\xa0\u202f\u3000", " ")
    | dict.fromkeys("\ufeff\u200b")
)
"""Undoes what a word processor does to quotation marks and spaces."""

# Atomic groups, since a possessive repeat of a group can match wrongly before Python 3.11.5.
_LONG = r'''"""(?>(?:[^"\\]++|\\(?s:.)|"(?!""))*)"{3,5}''' r"""|'''(?>(?:[^']++|'(?!''))*)'{3,5}"""
_SHORT = r'''(?!""")"(?>(?:[^"\\\n]++|\\.)*)"''' r"""|(?!''')'[^'\n]*+'"""
_ANY_LONG = "|".join(rf"[{marks}]{{3}}(?s:.)*?[{marks}]{{3}}" for marks in (_DOUBLE, _SINGLE))
_NEVER_CLOSED = rf"(?:[{_DOUBLE}]{{3}}|[{_SINGLE}]{{3}})(?s:.*)"
# A curly mark inside the words, as in ‘L’ospizio’, does not close them.
_ANY_SHORT = "|".join(
    rf"[{marks}].*?[{marks}](?=[^\S\n]*+(?:[,;\]}}#=:.\n]|\Z))" for marks in (_DOUBLE, _SINGLE)
)
_STRING = re.compile(
    rf"(?P<string>{_LONG}|{_SHORT})|(?P<curly_long>{_ANY_LONG})|(?P<open_long>{_NEVER_CLOSED})"
    rf"|(?P<curly>{_ANY_SHORT})|(?P<open>[{_DOUBLE}{_SINGLE}].*)"
)
_OTHER = re.compile(
    r"(?P<comment>#.*)|(?P<space>(?:[^\S\n]|[\ufeff\u200b])+)|(?P<line_end>\n)"
    r"|(?P<mark>[=:,.\[\]{}])|(?P<word>[^\s#=:,.\[\]{}]++)"
)
_REMARK = re.compile(r"[^\S\n]*+(?P<comment>(?://|;).*)")
_STRINGS_AND_COMMENTS = re.compile(rf"""{_LONG}|{_SHORT}|(?:\"\"\"|''')(?s:.*)|["'#].*""")


class Token(NamedTuple):
    kind: str
    text: str

    def straight(self) -> str:
        """As TOML would have it. Of a string only the quotation marks round it can change."""
        if marks := {"curly": 1, "curly_long": 3}.get(self.kind):
            around = self.text[:marks].translate(STRAIGHT)
            return around + self.text[marks:-marks] + around
        if self.kind in ("string", "comment"):
            return self.text
        return self.text.translate(STRAIGHT)


class Statement(NamedTuple):
    """A setting with all its lines, a table's header, or a line that has neither."""

    line: int
    """The number of its first line."""
    tokens: list[Token]

    @property
    def text(self) -> str:
        return "".join(token.text for token in self.tokens)

    @property
    def code(self) -> list[Token]:
        return [token for token in self.tokens if token.kind != "comment"]

    @property
    def first_line(self) -> str:
        return self.text.partition("\n")[0].translate(STRAIGHT)


def statements(text: str) -> Iterator[Statement]:
    at, line = 0, 1
    while at <= len(text):
        statement = Statement(line, list(_tokens(text, at)))
        yield statement
        typed = statement.text
        at, line = at + len(typed) + 1, line + typed.count("\n") + 1


def typed_statements(text: str) -> list[Statement]:
    """None of a text too long to have been typed, leaving aside strings such as pictures."""
    bare = without_words(text)
    too_long = len(bare) > MEGABYTE // 2 or bare.count("\n") > _MOST_TYPED_LINES
    return [] if too_long else list(statements(text))


def _tokens(text: str, at: int) -> Iterator[Token]:
    if remark := _REMARK.match(text, at):
        yield Token("comment", remark[0])
        return
    depth, before = 0, ","
    while at < len(text) and (depth or text[at] != "\n"):
        # After a word, a quotation mark or a bracket is part of words that were typed bare.
        found = (before in "=:,.[{" and _STRING.match(text, at)) or _OTHER.match(text, at)
        assert found
        token, at = Token(str(found.lastgroup), found[0]), found.end()
        yield token
        if token.kind == "mark" and (depth or before in "=:"):
            depth = max(0, depth + (token.text in "[{") - (token.text in "]}"))
        if token.kind not in ("space", "comment", "line_end"):
            before = token.text if token.kind == "mark" else "word"


def without_words(text: str) -> str:
    """A TOML text with one letter in place of each string and comment."""
    return _STRINGS_AND_COMMENTS.sub("x", text)

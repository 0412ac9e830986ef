"""The README and the manual, read as GitHub reads them."""

from dataclasses import dataclass
from pathlib import Path

from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[2]
DOCS = ROOT / "docs"
README = ROOT / "README.md"
PAGES = [README, *sorted(DOCS.rglob("*.md"))]


@dataclass(frozen=True)
class Block:
    """A block of code. ``shown`` is the text block that follows it at once, if one does."""

    language: str
    code: str
    line: int
    shown: str | None


def name_of(page):
    return page.relative_to(ROOT).as_posix()


def code_blocks(text):
    """Every block of code, fenced or indented, inside lists and quotations too."""
    tokens = MarkdownIt().parse(text)
    for token, after in zip(tokens, [*tokens[1:], None], strict=False):
        if token.type in ("fence", "code_block"):
            is_output = after is not None and after.info.strip() == "text"
            shown = after.content if is_output else None
            yield Block(token.info.strip(), token.content, token.map[0] + 1, shown)

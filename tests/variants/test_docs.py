"""The manual's examples print what it says, and it leaves no hook out."""

import re
from pathlib import Path

import pytest

from pensionati import MoveKind
from pensionati.engine.rules.house_rule import HOOKS
from pensionati.engine.state.draft import Draft
from pensionati.engine.state.position import Position
from pensionati.variants import SHIPPED

DOCS = Path(__file__).parents[2] / "docs"
EXAMPLE = re.compile(r"```python\n(.*?)```\n\n```text\n(.*?)```", re.DOTALL)


@pytest.mark.parametrize("page", ["changing-rules.md", "house-rules.md"])
def test_the_examples_print_what_the_page_says(page, capsys):
    text, names = (DOCS / page).read_text("utf-8"), {}
    examples = EXAMPLE.findall(text)
    assert len(examples) == text.count("```python") > 0
    for code, printed in examples:
        exec(code, names)
        assert capsys.readouterr().out == printed


def test_the_reference_is_whole():
    text = (DOCS / "house-rules.md").read_text("utf-8")
    members = [name for kind in (Draft, MoveKind) for name in vars(kind) if name[0] != "_"]
    names = {*HOOKS, *members, *(rule.__name__ for rule in SHIPPED)}
    internal = {"chance", "records", "turn_over"}
    assert {name for name in names if not re.search(rf"[`.]{name}\b", text)} == internal
    told = text.partition("### What a position tells")[2].partition("##")[0]
    for row in told.splitlines()[4:-1]:
        assert all(hasattr(Position, name) for name in re.findall(r"`(\w+)", row.split("|")[1]))

"""Every Python block of the README and the manual runs, and prints what its page says."""

import ast
import io
import linecache
import os
from contextlib import redirect_stdout

import pytest

from pensionati.widgets.core.base import Panel
from tests.docs.pages import DOCS, PAGES, code_blocks, name_of

OTHER_LANGUAGES = {"text", "sh", "toml", "json", "csv", "mermaid"}
EXTRAS = {"dask", "distributed", "pyspiel", "open_spiel"}
# These pages are written from the docstrings, whose examples run as doctests.
API = DOCS / "reference" / "api"


@pytest.fixture
def panels(tmp_path, monkeypatch):
    """Work in an empty folder, and list the panels that are made there, named or not."""
    made, start = [], Panel.__init__

    def record(self, *args, **kwargs):
        start(self, *args, **kwargs)
        made.append(self)

    monkeypatch.setattr(Panel, "__init__", record)
    monkeypatch.chdir(tmp_path)
    yield made
    for panel in made:
        panel.close()


def follow(text, name, panels):
    """Run a page's Python blocks in order, as the cells of one notebook."""
    names = {"__name__": "__main__"}
    for block in code_blocks(text):
        if block.language != "python":
            continue
        place = f"<{name}, block at line {block.line}>"
        with redirect_stdout(io.StringIO()) as printed:
            run_cell(block.code, place, names)
        if block.shown is not None:
            assert printed.getvalue() == block.shown, place
        assert [error for panel in panels for error in panel.errors] == [], place
    for panel in panels:
        panel.close()
    assert [error for panel in panels for error in panel.errors] == [], name


def run_cell(code, place, names):
    # As in a notebook, a house rule's source can then be read, and so saved and compared.
    linecache.cache[place] = (len(code), None, code.splitlines(keepends=True), place)
    cell = ast.parse(code, place)
    last = cell.body.pop() if isinstance(cell.body[-1], ast.Expr) else None
    exec(compile(cell, place, "exec", dont_inherit=True), names)
    if last:
        value = eval(compile(ast.Expression(last.value), place, "eval"), names)
        for show in ("_repr_mimebundle_", "_repr_html_", "_repr_png_", "__repr__"):
            if hasattr(value, show) and not isinstance(value, type):
                getattr(value, show)()
                break


def left_out(text):
    """The lines of blocks that might be Python and yet would not be run."""
    return [
        block.line
        for block in code_blocks(text)
        if block.language != "python"
        and (block.language not in OTHER_LANGUAGES or looks_like_python(block.code))
        and not is_output(block, text)
    ]


def is_output(block, text):
    shown = (other.shown for other in code_blocks(text) if other.language == "python")
    return block.language == "text" and block.code in shown


def looks_like_python(code):
    try:
        nodes = ast.walk(ast.parse(code))
    except SyntaxError:
        return False
    statements = (ast.Call, ast.Import, ast.ImportFrom, ast.FunctionDef, ast.ClassDef)
    return any(isinstance(node, statements) for node in nodes)


def has_python(page):
    return any(block.language == "python" for block in code_blocks(page.read_text("utf-8")))


@pytest.mark.slow
@pytest.mark.parametrize("page", list(filter(has_python, PAGES)), ids=name_of)
def test_a_page_can_be_followed_in_order(page, panels):
    try:
        follow(page.read_text("utf-8"), name_of(page), panels)
    except ModuleNotFoundError as error:
        if error.name not in EXTRAS or os.environ.get("CI"):
            raise
        pytest.skip(f"{error.name} is not installed")


@pytest.mark.parametrize("page", [page for page in PAGES if page.parent != API], ids=name_of)
def test_no_block_escapes_by_its_language(page):
    assert left_out(page.read_text("utf-8")) == []


@pytest.mark.parametrize(
    "language", ["", "py", "python3", "Python", "python skip", "pycon", "text"]
)
def test_python_under_another_name_is_noticed(language):
    assert left_out(f"Words.\n\n```{language}\nprint(1)\n```\n") == [3]


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("```python\nprint(1)\n```\n\n```text\n2\n```", AssertionError),
        ("```python\nx\n```\n\n```python\nx = 1\n```", NameError),
        ("1. In a list:\n\n    ~~~python\n    1 / 0\n    ~~~", ZeroDivisionError),
        (
            "```python\nfrom pensionati import DeckEditor, Rules\n"
            "DeckEditor(Rules()).guard(lambda: 1 / 0)()\n```",
            AssertionError,
        ),
    ],
    ids=["wrong output", "out of order", "inside a list", "error in a callback"],
)
def test_a_faulty_page_fails(text, error, panels):
    with pytest.raises(error):
        follow(text, "a page", panels)

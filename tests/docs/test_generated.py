"""The pages that are written from the code."""

from importlib import import_module

import pytest


@pytest.fixture
def script(need):
    need("griffe")
    need("pyspiel")
    return lambda name: import_module(f"scripts.{name}")


@pytest.mark.slow
def test_the_pages_are_up_to_date(script):
    writer = script("write_reference")
    pages = writer.pages()
    stale = [path.name for path, text in pages.items() if path.read_text("utf-8") != text]
    assert stale == [], "Run: uv run python -m scripts.write_reference"
    assert set(writer.FOLDER.glob("api/*")) <= set(pages)


def test_a_public_name_cannot_be_left_out(script, monkeypatch):
    api = script("reference.api")
    monkeypatch.setattr(api.pensionati, "__all__", [*api.pensionati.__all__, "new_thing"])
    with pytest.raises(SystemExit, match="new_thing"):
        api.pages()


def test_a_docstring_becomes_markdown(script):
    docstring = (
        "Add up ``a``.\n\nArgs:\n    a: One | two,\n        or three.\n\n"
        ">>> add(1)  # doctest: +ELLIPSIS\n1\n\n>>> add(2)\n2\n\nThat is all."
    )
    assert script("reference.docstrings").as_markdown(docstring) == (
        "Add up `a`.\n\n| Argument | Meaning |\n|---|---|\n| `a` | One &#124; two, or three. |\n\n"
        "```pycon\n>>> add(1)\n1\n\n>>> add(2)\n2\n```\n\nThat is all."
    )


def test_a_signature_has_values_but_no_types_or_addresses(script):
    def play(self, a: int, /, *, bots: tuple[str, ...] = ("x", "y"), key=len, **more: int) -> int:
        pass

    signature = script("reference.docstrings").signature("play", play)
    assert signature == 'play(a, /, *, bots=("x", "y"), key=..., **more)'

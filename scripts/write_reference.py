"""Write the pages of the manual that come from the code: the API and the options.

uv run python -m scripts.write_reference
"""

from pathlib import Path

from scripts.reference import api, options

FOLDER = Path(__file__).parents[1] / "docs" / "reference"
NOTICE = (
    "<!-- Written by `uv run python -m scripts.write_reference`. Edit the code, not this. -->\n"
)


def pages() -> dict[Path, str]:
    written = {"options.md": options.page(), **api.pages()}
    # MkDocs takes a page's title from its first line, so the notice comes after that.
    return {FOLDER / name: text.replace("\n", f"\n\n{NOTICE}", 1) for name, text in written.items()}


if __name__ == "__main__":
    for path, text in pages().items():
        path.parent.mkdir(exist_ok=True)
        path.write_text(text, "utf-8", newline="\n")

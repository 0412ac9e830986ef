"""Write docs/options.md from the declaration of the options. A test keeps it in step.

uv run python scripts/write_options_page.py
"""

from pathlib import Path

from pensionati import OPTIONS
from pensionati.engine.rules.options import GROUPS, SOURCES, Option
from pensionati.words import say

PAGE = Path(__file__).parents[1] / "docs" / "options.md"

TOP = """\
<!-- Written by scripts/write_options_page.py. -->
# Options

The rulebook leaves much open, and each open question is an option: `Rules(hand_size=4)`, the
table's Rules tab, or a line of a [rules file](files.md#rules). The defaults give
[the game as played](rules.md). Each default has a source:
"""


def page() -> str:
    lines = [TOP, *(f"- **{source}**: {say(f'source_help.{source}')}" for source in SOURCES)]
    for group in GROUPS:
        lines += ["", f"## {say(f'group.{group}')}", ""]
        lines += ["| Option | Default | Values | What it does | Source |", "|---" * 5 + "|"]
        lines += [_row(option) for option in OPTIONS.values() if option.group == group]
    return "\n".join(lines) + "\n"


def _row(option: Option) -> str:
    values = option.values
    if isinstance(values, range):
        choices = f"{values[0]}–{values[-1]}"
    elif isinstance(option.default, bool):
        choices = "`True`, `False`"
    else:
        choices = "; ".join(f"`{value}`: {option.word(value)}" for value in values)
    source = f"**{option.source.capitalize()}.** {option.why()}"
    return f"| `{option.name}` | `{option.default}` | {choices} | {option.help()} | {source} |"


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")

"""The options page, from the declaration of the options."""

from pensionati import OPTIONS
from pensionati.engine.rules.options import GROUPS, SOURCES, Option
from pensionati.words import say

TOP = """\
# Options

The original rulebook leaves many questions open, and each of them is an option. You can set one in
Python, as in `Rules(hand_size=4)`, on the table's Rules tab, or in a
[rules file](formats.md#rules). The defaults give [the rules as played](game-rules.md). The last
column of each table says where the default comes from:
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

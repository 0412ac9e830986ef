"""A row of the Rules tab for each option, made from the option's declaration alone."""

from __future__ import annotations

from pensionati.engine.rules.options import Option
from pensionati.widgets.core import controls
from pensionati.widgets.core.markup import Markup, button, tag
from pensionati.words import say


def option_value(option: Option, given: str) -> object:
    """What a control reported, in the option's own type."""
    if isinstance(option.values, range):
        return controls.as_number(given)
    return next((value for value in option.values if str(value) == given), given)


def option_row(option: Option, value: bool | int | str, lang: str) -> Markup:
    name, label = f"option:{option.name}", option.label(lang)
    if isinstance(option.values, range):
        control = controls.slider(name, int(value), label, option.values)
    elif isinstance(value, bool):
        control = controls.switch(name, value, label)
    else:
        words = [(str(choice), option.word(choice).render(lang)) for choice in option.values]
        control = controls.segments(name, words, str(value))
    changed = value != option.default
    back = say("rulespage.reset", lang, default=option.word(option.default))
    reset = button("↺", f"reset:{option.name}", "pn-reset", title=back, aria_label=back)
    mark = tag(
        f"span.pn-source.pn-{option.source}",
        say(f"source.{option.source}", lang),
        title=f"{say(f'source_help.{option.source}', lang)} {option.why(lang)}",
    )
    return tag(
        f"div.pn-option.{'pn-altered' * changed}",
        tag(
            "div.pn-setting",
            tag("b", label, title=option.name),
            reset if changed else None,
            control,
        ),
        tag("div.pn-note", mark, option.help(lang)),
        data_option=option.name,
    )

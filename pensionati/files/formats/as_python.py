"""The Python that makes a set of rules."""

import keyword
from typing import Any

from pensionati.engine.checks import plain_data
from pensionati.engine.rules.house_rule import HouseRule, MissingRule
from pensionati.engine.rules.rules import Rules
from pensionati.engine.state.tiles import Deck, default_deck
from pensionati.files.house_rules import arguments_of, idea_name
from pensionati.variants import SHIPPED
from pensionati.variants.edits import original_class


def rules_as_python(rules: Rules) -> str:
    """Code that leaves these rules in ``rules``. It says only what differs from the defaults.

    A user's own house rule is called by its class's name, so its cell must have been run.

    Args:
        rules: The variant to write out.

    >>> from pensionati import Rules
    >>> print(rules_as_python(Rules(hand_size=4)))
    from pensionati import Rules
    <BLANKLINE>
    rules = Rules(hand_size=4)
    """
    names, steps, arguments = {"Rules"}, [], []
    for name, value in rules.differences().items():
        if name == "board":
            names.add("Board")
            steps.append(f'board = Board.parse("""\n{value}\n""")')
            arguments.append("board=board")
        elif name == "deck":
            names |= {"Deck", "Tile"}
            steps.append(_deck(value))
            arguments.append("deck=deck")
        elif name == "house_rules":
            kinds = [original_class(rule) for rule in value]
            names |= {kind.__name__ for kind in kinds if kind in SHIPPED}
            names |= {"idea" for kind in kinds if idea_name(kind)}
            arguments.append(f"house_rules=[{', '.join(map(_call, value))}]")
        else:
            arguments.append(f"{name}={_literal(value)}")
    call = f"rules = Rules({', '.join(arguments)})"
    if len(call) > 80:
        call = "rules = Rules(\n" + "".join(f"    {argument},\n" for argument in arguments) + ")"
    return "\n\n".join([f"from pensionati import {', '.join(sorted(names))}", *steps, call])


def _deck(deck: Deck) -> str:
    """The whole deck, or only what changed if most of it is the default one."""
    usual = default_deck()
    fresh = [tile for tile in deck if tile not in usual]
    gone = [tile.id for tile in usual if tile not in deck]
    edited = len(gone) < len(usual) / 2
    listed = "".join(
        f"    Tile{_literal(tile.as_tuple())},\n" for tile in (fresh if edited else deck)
    )
    if not edited:
        return f"deck = Deck([\n{listed}])"
    kept = f"*(tile for tile in Rules().deck if tile.id not in {gone})" if gone else "*Rules().deck"
    return f"deck = Deck([\n    {kept},\n{listed}])"


def _call(rule: HouseRule) -> str:
    missing = isinstance(rule, MissingRule)
    name = rule.name if missing else type(rule).__name__
    given = rule.parameters if missing else arguments_of(rule)
    if idea := idea_name(rule):
        return f"*idea({', '.join([_literal(idea), *_keywords(given)])}).house_rules"
    # A missing rule's names come from a file, and must not become code.
    callee = name if _is_name(name) else f"globals()[{name!r}]"
    if all(map(_is_name, given)):
        return f"{callee}({', '.join(_keywords(given))})"
    return f"{callee}(**{_literal(given)})"


def _keywords(given: dict[str, Any]) -> list[str]:
    return [f"{key}={_literal(value)}" for key, value in given.items()]


def _is_name(word: str) -> bool:
    return word.isidentifier() and not keyword.iskeyword(word)


def _literal(value: Any) -> str:
    if isinstance(value, list | tuple):
        items = ", ".join(map(_literal, value))
        return f"[{items}]" if isinstance(value, list) else f"({items}{',' * (len(value) == 1)})"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_literal(k)}: {_literal(v)}" for k, v in value.items()) + "}"
    if isinstance(value, str):
        written = str.__repr__(value)
        return written if '"' in value or written[0] == '"' else f'"{written[1:-1]}"'
    return repr(plain_data(value, ""))

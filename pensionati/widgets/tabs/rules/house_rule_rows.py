"""The house rules on offer at a table: a row for each, and the rules that a click on it makes."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from pensionati.engine.rules.house_rule import HouseRule, MissingRule
from pensionati.files.house_rules import KnownRules, Source, arguments_of, defaults
from pensionati.variants import SHIPPED
from pensionati.variants.edits import original_class
from pensionati.variants.ideas import IDEAS, idea_source
from pensionati.widgets.core import controls
from pensionati.widgets.core.markup import Content, Markup, button, tag
from pensionati.widgets.editors.value_fields import read_value, value_field
from pensionati.widgets.tabs.rules.needs import IDEA_NAMES, NewGame, doubts, new_game_for
from pensionati.words import InputError, Text, say

if TYPE_CHECKING:
    from pensionati.widgets.table.table import Table


class HouseRuleRows:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._set: dict[str, dict[str, Any]] = {}
        """For the rules that are off, the parameters that were set to something of their own."""
        self.copied: str | None = None
        """The idea whose code is on show."""

    def _in_force(self) -> dict[str, HouseRule]:
        return {rule.name: rule for rule in self._table.variant.rules.house_rules}

    def _known_rules(self) -> KnownRules:
        # The last wins, so that a rule which is on has the code that it is shown with.
        return KnownRules([*self._table.own_house_rules(), *self._in_force().values()])

    def _parameters(self, name: str, known: KnownRules) -> dict[str, Any]:
        if rule := self._in_force().get(name):
            return arguments_of(rule) if name in known.sources else {}
        given = _given(known.sources[name])
        return given | {k: v for k, v in self._set.get(name, {}).items() if k in given}

    def _remember(self, name: str, parameters: dict[str, Any]) -> None:
        # A default is not remembered, since the rule's cell may give it another.
        source = KnownRules(self._table.own_house_rules()).sources.get(name)
        given = _given(source) if source else {}
        self._set[name] = {k: v for k, v in parameters.items() if k in given and v != given[k]}

    def _made(self, name: str, parameters: dict[str, Any], known: KnownRules) -> HouseRule | None:
        try:
            return self._in_force().get(name) or known.make(name, parameters)
        except InputError:
            return None

    def switched(self, name: str, on: bool) -> list[HouseRule]:
        rules, known = self._in_force(), self._known_rules()
        parameters = self._parameters(name, known)
        self._remember(name, parameters)
        if on:
            return list((rules | {name: known.make(name, parameters)}).values())
        return [rule for rule in rules.values() if rule.name != name]

    def with_parameter(self, name: str, key: str, typed: str) -> list[HouseRule]:
        """The house rules after a parameter is set. One that is off only remembers it."""
        rules, known = self._in_force(), self._known_rules()
        parameters = self._parameters(name, known)
        label = _label(self._made(name, parameters, known), key, self._table.lang)
        parameters[key] = read_value(typed, parameters[key], label)
        # A rule that is still waiting for another of its parameters cannot be tried yet.
        if name in rules or None not in parameters.values():
            rule = known.make(name, parameters)
            rules = {other: rule if other == name else rules[other] for other in rules}
        self._remember(name, parameters)
        return list(rules.values())

    def deal_with(self, name: str) -> None:
        """Switch a rule on in a new game, with the tiles and the players that it needs."""
        rules = self.switched(name, True)
        game = self._new_game(next(rule for rule in rules if rule.name == name))
        if game and game.players:
            self._table.variant.new_game_with(rules, game.deck, game.players)

    def _new_game(self, rule: HouseRule) -> NewGame | None:
        return new_game_for(rule, self._table.variant, len(self._table.game.players))

    def _is_idea(self, name: str, known: KnownRules) -> bool:
        """Whether a name means the shipped idea, and not a designer's own rule."""
        rule = self._in_force().get(name) or known.sources[name]
        return name in IDEA_NAMES and original_class(rule) is IDEAS[IDEA_NAMES[name]]

    def ideas_on(self) -> int:
        known = self._known_rules()
        return sum(self._is_idea(name, known) for name in self._in_force())

    def rows(self, *, only_on: bool) -> Iterator[Markup]:
        """The house rules. An idea is among them only while it is on."""
        rules, known = self._in_force(), self._known_rules()
        offered = [] if only_on else [x for x in known.sources if not self._is_idea(x, known)]
        shipped = [kind.__name__ for kind in SHIPPED]
        for name in sorted(dict.fromkeys((*offered, *rules)), key=lambda name: name in shipped):
            yield self._row(name, known, own=name not in shipped and not self._is_idea(name, known))

    def gallery(self) -> Iterator[Markup]:
        known, lang = self._known_rules(), self._table.lang
        for name, idea in IDEA_NAMES.items():
            if self._is_idea(name, known):
                yield self._row(name, known, own=False, idea=idea)
                continue
            title = tag("b", IDEAS[idea]().label().render(lang))
            yield tag(
                "div.pn-option",
                tag("div.pn-setting", title, self._copy_button(idea)),
                tag("div.pn-note", say("gallery.replaced", lang, name=name)),
                self._code(idea),
            )

    def _row(self, name: str, known: KnownRules, *, own: bool, idea: str | None = None) -> Markup:
        lang, on, parameters = (
            self._table.lang,
            name in self._in_force(),
            self._parameters(name, known),
        )
        rule = self._made(name, parameters, known)
        label = rule.label().render(lang) if rule else name
        about = rule.describe() if rule else Text("rulespage.needs_parameters")
        mark = tag("span.pn-source.pn-own-rule", say("rulespage.own", lang)) if own else None
        labels = {key: _label(rule, key, lang) for key in parameters}
        fields = [
            controls.labelled(words, value_field(f"parameter:{name} {key}", parameters[key], words))
            for key, words in labels.items()
        ]
        game = self._new_game(rule) if rule else None
        buttons: list[Content] = [self._copy_button(idea)] if idea else []
        if on and not isinstance(rule, MissingRule):
            words, title = say("rule_check.start", lang), say("rule_check.about", lang)
            buttons.insert(0, button(words, f"check:{name}", "pn-plain", title=title))
        if on or not game:
            buttons.append(controls.switch(f"house:{name}", on, label))
        if idea and len(fields) == 1:  # It fits beside the title, and the gallery is long.
            buttons.insert(0, fields.pop())
        return tag(
            f"div.pn-option.{'pn-altered' * on}",
            tag("div.pn-setting", tag("b", label), tag("span.pn-rule-buttons", buttons)),
            tag("div.pn-note", mark, about.render(lang)),
            tag("div.pn-bar", fields) if fields else None,
            self._offer(name, game) if game else self._doubts(rule, on),
            self._code(idea) if idea else None,
            data_house_rule=name,
        )

    def _offer(self, name: str, game: NewGame) -> Markup:
        lang = self._table.lang
        words, title = say("gallery.new_game", lang), say("waiting.deal_help", lang)
        deal = button(words, f"deal_with:{name}", "pn-plain", title=title) if game.players else None
        return tag("div.pn-finding", tag("span", game.why.render(lang)), deal)

    def _doubts(self, rule: HouseRule | None, on: bool) -> list[Markup]:
        found = doubts(rule, self._table.variant.rules, on) if rule else ()
        return [tag("div.pn-finding.pn-doubt", text.render(self._table.lang)) for text in found]

    def _copy_button(self, idea: str) -> Markup:
        words = self._table.say("gallery.copy")
        return button(words, f"copy:{idea}", "pn-plain", data_copy=idea_source(idea))

    def _code(self, idea: str) -> Content:
        if idea != self.copied:
            return None
        said = self._table.say("gallery.copied", name=IDEAS[idea].__name__)
        return [tag("div.pn-finding", said, role="status"), tag("pre.pn-python", idea_source(idea))]


def _given(source: Source) -> dict[str, Any]:
    return arguments_of(source) if isinstance(source, HouseRule) else defaults(source)


def _label(rule: HouseRule | None, key: str, lang: str) -> str:
    return (rule or HouseRule()).parameter_label(key).render(lang)

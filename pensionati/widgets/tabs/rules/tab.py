"""Every option and house rule beside the board. A change applies from the position shown."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from pensionati.drawing.overlays.last_move import overlay_svg
from pensionati.drawing.overlays.marks import paint_effect
from pensionati.engine.history.entries import Entry
from pensionati.engine.moves.kind import Move
from pensionati.engine.rules.options import GROUPS
from pensionati.engine.rules.rules import OPTIONS, Rules
from pensionati.engine.rules.versions import fingerprint
from pensionati.files.formats.as_python import rules_as_python
from pensionati.files.formats.rules import (
    comments_of,
    comments_to_save,
    format_rules,
    parse_rules,
)
from pensionati.files.formats.rules_comments import FileComments
from pensionati.files.house_rules import KnownRules
from pensionati.variants.decks import DeckCheck
from pensionati.variants.effects import Effect, effect_of
from pensionati.variants.presets import PRESETS, preset
from pensionati.widgets.core.base import row, styled, visible
from pensionati.widgets.core.controls import findings_list, plain_button
from pensionati.widgets.core.file_bar import FileBar
from pensionati.widgets.core.labels import with_labels
from pensionati.widgets.core.markup import Markup, tag
from pensionati.widgets.table.board_view import BoardScene
from pensionati.widgets.tabs.base import Tab, chip
from pensionati.widgets.tabs.rules.checking import RuleCheck
from pensionati.widgets.tabs.rules.house_rule_rows import HouseRuleRows
from pensionati.widgets.tabs.rules.option_rows import option_row, option_value
from pensionati.words import HouseRuleError, InputError, Text, warn

_SECTIONS = ("all", *GROUPS, "house", "ideas", "file")
_LISTED, _IN_TOOLTIP = 3, 40


class RulesTab(Tab):
    name = "rules"

    def build(self) -> None:
        self.section = self._opened = "all"
        self.house = HouseRuleRows(self.table)
        self.check = RuleCheck(self)
        self._checked_from = "all"
        """The section that a check's report has taken the place of."""
        self._effect: tuple[Entry, Effect, str] | None = None
        self._listed: object = None
        self._comments: FileComments | None = None
        """The designer's comments in the file that was last opened here."""
        self.chips, self.list, self.effect, self.actions = (self.new_form() for _ in range(4))
        self.files = FileBar(
            self.table,
            self.say("rulespage.file"),
            (".toml",),
            self._dump,
            self._load,
            holds=self._held,
        )
        self.children = (
            self.chips,
            self.files,
            styled(self.list, "pn-list", "pn-scroll"),
            self.effect,
            row(self.actions, classes=["pn-foot", "pn-wrap"]),
        )

    def _act(self, what: str, value: str) -> None:
        name, _, given = value.partition("=")
        self._listed = None
        if what == "section":
            self.section, self.house.copied = name, None
        elif what == "option":
            self.change(**{name: option_value(OPTIONS[name], given)})
        elif what == "reset":
            self.change(**{name: OPTIONS[name].default})
        elif what in ("preset", "reset_all"):
            with self._keeping_the_pick():
                self.table.variant.adopt_settings(self._preset(name) if name else Rules())
        elif what == "house":
            self.change(house_rules=self.house.switched(name, given == "True"))
        elif what == "parameter":
            rule, _, key = name.rpartition(" ")
            self.change(house_rules=self.house.with_parameter(rule, key, given))
        elif what == "deal_with":
            self.house.deal_with(name)
        elif what == "copy":
            self.house.copied = name
        elif what in ("check", "stop", "back", "fault"):
            self._act_on_check(what, name)
        elif what == "page":
            self.table.tabs.choose(name)
        elif what == "ask":
            self.table.questions.question = name
            self.table.questions.start()
            self.table.tabs.choose("verdicts")

    def _act_on_check(self, what: str, value: str) -> None:
        if what == "check":
            self.check.start(value)
            if self.section != "check":
                self._checked_from, self.section = self.section, "check"
        elif what == "fault":
            self.check.open_game(int(value))
        else:
            self.check.job.stop()
            self.section = self._checked_from if what == "back" else self.section

    def change(self, **changes: Any) -> None:
        with self._keeping_the_pick():
            self.table.variant.change(**changes)

    @contextmanager
    def _keeping_the_pick(self) -> Iterator[None]:
        """Keep a picked tile in hand through a change, so that its lit moves can be watched."""
        table = self.table
        game, picked = table.game, table.decision.picked
        yield
        if table.game is not game:
            return
        picker = table.decision
        picker.picked = ()
        for act in picked:
            if act not in picker.lit:
                break
            picker.picked += (act,)

    def _held(self) -> object:
        variant = self.table.variant
        return variant.rules.fingerprint, variant.town.differs and variant.town.value

    def _dump(self, name: str) -> bytes:
        variant = self.table.variant
        rules = variant.whole()
        known = self._comments or comments_of(rules)
        served = self.table.visit  # A visitor is given nothing from the host's disk.
        comments = known.comments if served else comments_to_save(known, self.files.path, rules)
        text = format_rules(rules, lang=self.table.lang, comments=comments)
        if (found := variant.readiness()).level == "fault":
            warn(Text("edited.saved_undealt", why=found.text))
        return text.encode()

    def _load(self, data: bytes, name: str) -> None:
        rules = parse_rules(data, name, house_rules=self.table.own_house_rules())
        with self._keeping_the_pick():
            self.table.variant.open(rules)
        self._comments = comments_of(rules)

    def _latest(self) -> tuple[Entry, Effect, str] | None:
        """What the rule change on show did, with its overlay, if the hand may be seen."""
        viewpoint = self.table.viewpoint
        entry, board = viewpoint.entry, viewpoint.position.board
        if entry.kind != "rules" or not self._sees_the_movers(entry):
            return None
        if not self._effect or self._effect[0] is not entry:
            try:
                effect = effect_of(entry)
            except HouseRuleError:
                return None  # The rules before the change fail, so there is nothing to compare.
            badges = overlay_svg(board, lambda ax: paint_effect(ax, effect.opened, effect.closed))
            self._effect = entry, effect, badges
        return self._effect

    def _sees_the_movers(self, entry: Entry) -> bool:
        """A rule that joins may put a question to another player, so two hands may be told of."""
        knows = self.table.viewpoint.knows
        return knows(entry.position.to_move) and knows((entry.parent or entry).position.to_move)

    def scene(self, scene: BoardScene) -> BoardScene:
        if latest := self._latest():
            scene.labels = [*scene.labels, latest[2]]
        return scene

    def erase(self) -> None:
        self.effect.show()
        if self.section == "check":
            self.list.show()
            self._listed = None

    def refresh(self) -> None:
        table, rules = self.table, self.table.variant.rules
        checking = self.section == "check"
        self.effect.show(None if checking else self._effect_note())
        offered = [*map(fingerprint, KnownRules(table.own_house_rules()).sources.values())]
        # What there is to compare with changes only with the game and its rules.
        shown = self.section, table.game, self._held(), table.game.rules.fingerprint, offered
        state = *shown, table.variant.players.value, checking and self.check.state()
        if self._listed == state:
            return
        changed = [o.group for name, o in OPTIONS.items() if getattr(rules, name) != o.default]
        changed += ["house"] * len(rules.house_rules)
        if self.section == "changed" and not changed:
            self.section = "all"
        marked = changed + ["ideas"] * self.house.ideas_on()
        chips = [self._chip(name, name in marked) for name in _SECTIONS]
        self.chips.show(tag("div.pn-sections", chips))
        visible(self.files, self.section == "file")
        # A surface scrolls to its "now": another section opens at its top, and a change stays put.
        top = tag("div.pn-now" if self.section != self._opened else "div")
        self._opened = self.section
        own: dict[str, Callable[[], Iterable[Markup]]]
        own = {"file": self._python, "ideas": self.house.gallery, "check": self.check.content}
        self.list.show(top, own[self.section]() if self.section in own else self._rows(rules))
        self.actions.show(tag("div.pn-bar", self._actions(len(changed)), self._question()))
        self._listed = state

    def _chip(self, section: str, changed: bool, **values: object) -> Markup:
        label = self.say(f"rulespage.section.{section}", **values)
        return chip(label, f"section:{section}", section == self.section, "pn-altered" * changed)

    def _actions(self, changed: int) -> Iterator[Markup]:
        if not changed:
            yield tag("span.pn-note", self.say("rulespage.as_written"))
            return
        yield self._chip("changed", True, count=changed)
        yield plain_button(self.say("rulespage.reset_all"), "reset_all:")
        if "what_if" in self.table.tabs.kinds:
            yield plain_button(self.say("rulespage.what_if"), "page:what_if")

    def _question(self) -> Markup | None:
        """The likeliest question. There is room for one, and its tab has the others."""
        if "verdicts" not in self.table.tabs.kinds:
            return None
        name = "compare" if self.table.questions.before() else "health"
        return plain_button(self.say(f"asking.question.{name}"), f"ask:{name}", main=True)

    def _rows(self, rules: Rules) -> Iterator[Markup]:
        only_changed = self.section == "changed"
        if self.section == "all":
            label = tag("span.pn-note", self.say("preset.label"))
            yield tag("div.pn-sections", label, self._presets())
        for group in (*GROUPS, "house"):
            if self.section not in ("all", "changed", group):
                continue
            if group == "house":
                rows, title = [*self.house.rows(only_on=only_changed)], "rulespage.house"
            else:
                title = f"group.{group}"
                rows = [
                    option_row(option, getattr(rules, name), self.table.lang)
                    for name, option in OPTIONS.items()
                    if option.group == group
                    and not (only_changed and getattr(rules, name) == option.default)
                ]
            if rows:
                heading = tag("div.pn-group", self.say(title)) if self.section != group else None
                yield tag("div", heading, rows)
        if self.section in ("all", "house"):
            yield tag("div.pn-bar", plain_button(self.say("rulespage.ideas"), "section:ideas"))

    def _preset(self, name: str) -> Rules:
        return preset(name, players=self.table.variant.players.value)

    def _presets(self) -> Iterator[Markup]:
        rules = self.table.variant.rules
        for name in PRESETS:
            its = self._preset(name)
            same = its.replace(board=rules.board, deck=self.table.variant.deck_with(its)) == rules
            yield chip(self.say(f"preset.name.{name}"), f"preset:{name}", same)

    def _python(self) -> list[Markup]:
        try:
            rules = self.table.variant.whole()
        except InputError as error:
            return [findings_list([DeckCheck("fault", with_labels(error.text))], self.table.lang)]
        return [
            tag("div.pn-note", self.say("rulespage.python")),
            tag("pre.pn-python", rules_as_python(rules)),
        ]

    def _effect_note(self) -> Markup | None:
        entry, latest = self.table.game.entry, self._latest()
        if entry.kind != "rules" or entry.result:
            return None
        if not latest:
            hidden = tag("div.pn-effect.pn-note", self.say("rulespage.effect_hidden"))
            return None if self._sees_the_movers(entry) else hidden
        effect, who = latest[1], entry.position.to_move
        lines = [self._moves("gained", effect.gained), self._moves("lost", effect.lost)]
        lines.append(self._moves("repriced", effect.repriced))
        if effect.why:
            why = effect.why.render(self.table.lang)
            lines.append(tag("div.pn-note", why, title=why))
        said = lines if any(lines) else self.say("rulespage.no_effect", who=who)
        return tag("div.pn-effect", said, role="status")

    def _moves(self, key: str, moves: Sequence[Move]) -> Markup | None:
        if not moves:
            return None
        # Pushes come by the dozen, so each kind of move gets a place before any gets a second.
        firsts = {move.kind: move for move in reversed(moves)}
        listed = list(dict.fromkeys((*reversed(firsts.values()), *moves)))
        return tag(
            f"div.pn-{key}",
            tag("b", self.say(f"rulespage.{key}", count=len(moves))),
            [tag("code", str(move)) for move in listed[:_LISTED]],
            "…" if len(moves) > _LISTED else None,
            title="\n".join(map(str, listed[:_IN_TOOLTIP])),
        )

"""What ``check_rule`` returns."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from pensionati.display import drawer
from pensionati.engine.rules.house_rule import HouseRule
from pensionati.engine.rules.rules import Rules
from pensionati.lab.answers.document import MARKS, Block, Document, Heading, Line, Rows
from pensionati.lab.checking.absences import took_effect
from pensionati.lab.checking.effects import HookUse
from pensionati.lab.checking.faults import RuleFinding
from pensionati.words import Text, check_lang, say


@dataclass(frozen=True, eq=False, repr=False)
class RuleReport:
    """It shows itself in a notebook, and ``print`` gives it as text."""

    rules: Rules
    checked: tuple[HouseRule, ...]
    findings: list[RuleFinding]
    """Problems first, then what may be meant, then remarks."""
    hooks: list[HookUse]
    games: int
    decisions: int
    players: tuple[int, ...]
    seed: int
    lang: str = "en"

    @property
    def problems(self) -> list[RuleFinding]:
        return [finding for finding in self.findings if finding.tone == "problem"]

    @property
    def ok(self) -> bool:
        """Whether no problem was found."""
        return not self.problems

    @property
    def verdict(self) -> Text:
        tones = Counter(finding.tone for finding in self.findings)
        topics = list(dict.fromkeys(finding.topic for finding in self.problems))
        said = [Text("check.verdict.clean")]
        if topics:
            said = [Text("check.verdict.problems", n=tones["problem"], topics=topics)]
        if worked := [rule.label() for rule in self.checked if took_effect(rule, self.hooks)]:
            key = "check.verdict.effects" if worked[1:] else "check.verdict.effect"
            said.append(Text(key, rules=[Text("check.quoted", rule=rule) for rule in worked]))
        if tones["undecided"]:
            said.append(Text("check.verdict.doubts", n=tones["undecided"]))
        return Text.join(said)

    def sentences(self, *, lang: str | None = None) -> list[str]:
        """The verdict, then each finding."""
        lang = lang or self.lang
        return [self.verdict.render(lang), *(it.sentence(lang) for it in self.findings)]

    def html(self, lang: str | None = None, *, findings: bool = True) -> str:
        """The report as a notebook shows it, with or without the lines of its findings."""
        lang = check_lang(lang or self.lang)
        document = Document(self._title(lang), list(self._blocks(lang, findings)))
        return str(drawer("format_fragment")(document, lang))

    def _title(self, lang: str) -> str:
        rules = [Text("check.quoted", rule=rule.label()) for rule in self.checked]
        return say("check.title", lang, rules=rules)

    def _blocks(self, lang: str, findings: bool) -> Iterator[Block]:
        doubts = any(finding.tone == "undecided" for finding in self.findings)
        tone = "problem" if self.problems else "undecided" if doubts else "fine"
        yield Line(self.verdict.render(lang), tone)
        if findings and self.findings:
            yield Heading(say("check.heading.findings", lang))
        for at, finding in enumerate(self.findings if findings else ()):
            opens = finding.scene and finding.tone != "plain"
            how = [say("check.open", lang, n=at)] if opens else []
            yield Line(" ".join([finding.sentence(lang), *how]), finding.tone)
        if self.hooks and self.decisions:
            yield Heading(say("check.heading.hooks", lang))
            yield Rows(
                [say(f"check.column.{name}", lang) for name in ("hook", "asked", "changed")],
                [[self._name(use, lang), str(use.asked), str(use.changed)] for use in self.hooks],
            )
        if self.decisions:
            played = {"n": self.games, "decisions": self.decisions, "players": self.players}
            yield Line(say("check.played", lang, seed=self.seed, **played))
        yield Line(say("check.limits", lang))

    def _name(self, use: HookUse, lang: str) -> str:
        name = say(f"check.row.{use.sort}", lang, name=use.hook)
        return f"{use.rule}: {name}" if self.checked[1:] else name

    def _repr_html_(self) -> str:
        return self.html()

    def __str__(self) -> str:
        lines = [self._title(self.lang)]
        for block in self._blocks(self.lang, findings=True):
            if isinstance(block, Line):
                lines.append(f"{MARKS[block.tone]} {block.words}".strip())
            elif isinstance(block, Heading):
                lines += ["", block.words]
            elif isinstance(block, Rows):
                rows = [list(map(str, row)) for row in (block.header, *block.rows)]
                a, b, c = (max(map(len, column)) for column in zip(*rows, strict=True))
                lines += [f"  {x:{a}}  {y:>{b}}  {z:>{c}}" for x, y, z in rows]
        return "\n".join(lines)

    def __repr__(self) -> str:
        return f"<RuleReport: {self.verdict.render(self.lang)}>"

"""In a reprint: what has changed in the rules, and what to take out of the old kit."""

from collections.abc import Iterator, Mapping

from pensionati.drawing.primitives.art import placed
from pensionati.engine.rules.house_rule import HouseRule, MissingRule
from pensionati.engine.rules.rules import OPTIONS, Rules
from pensionati.engine.rules.versions import fingerprint
from pensionati.engine.state.tiles import name_front, name_tile
from pensionati.publish import variant
from pensionati.publish.kit_pages.columns import Paragraph, fill_pages
from pensionati.publish.kit_pages.page import TILE, KitSettings, PrintedPage
from pensionati.publish.kit_pages.tiles import back_face
from pensionati.publish.reprint import Reprint
from pensionati.words import Text


def changes_pages(
    rules: Rules, reprint: Reprint, in_the_box: list[Text], kit: KitSettings
) -> list[PrintedPage]:
    box = [Paragraph("", it.render(kit.lang)) for it in in_the_box]
    sections: Mapping[str, list[Paragraph]] = {
        "rules": list(_in_the_rules(rules, reprint.earlier, kit))
        or [Paragraph("", kit.say("kit.changes.same_rules"))],
        "box": box or [Paragraph("", kit.say("kit.changes.same_box"))],
        "take_out": list(_taken_out(reprint, kit)),
    }
    paragraphs = [
        it if at else it._replace(heading=kit.say(f"kit.changes.{heading}"))
        for heading, section in sections.items()
        for at, it in enumerate(section)
    ]
    title = kit.say("kit.changes.title", earlier=reprint.earlier_name)
    return fill_pages(title, paragraphs, 3.6, kit)


def _in_the_rules(rules: Rules, earlier: Rules, kit: KitSettings) -> Iterator[Paragraph]:
    for change in variant.changes(rules, earlier):
        if change.subject in OPTIONS:
            said = f"{change.now.render(kit.lang)} {kit.say('kit.changes.was', was=change.was)}"
            yield Paragraph(change.label.render(kit.lang), said)
    before = {rule.name: rule for rule in earlier.house_rules}
    for rule in rules.house_rules:
        old = before.pop(rule.name, None)
        if old is None or _differs(old, rule):
            key = "kit.changes.other_rule" if old else "kit.changes.new_rule"
            words = variant.house_text(rule).render(kit.lang)
            if old and (was := _as_it_was(old, rule, kit.lang)):
                words = f"{words} {kit.say('kit.changes.was', was=was)}"
            yield Paragraph(kit.say(key, rule=rule.label()), words)
    for rule in before.values():
        yield Paragraph(kit.say("kit.changes.gone_rule", rule=rule.label()), "")


def _as_it_was(old: HouseRule, new: HouseRule, lang: str) -> str:
    """The settings that have changed, or else the old words if they were different."""
    settings = [
        Text("lab.plot.option", label=new.parameter_label(name), value=value).render(lang)
        for name, value in old.parameters.items()
        if name in new.parameters and repr(value) != repr(new.parameters[name])
    ]
    if settings or isinstance(old, MissingRule):
        return ", ".join(settings)
    was, now = (variant.house_text(rule).render(lang) for rule in (old, new))
    return was if was != now else ""


def _differs(old: HouseRule, new: HouseRule) -> bool:
    return isinstance(old, MissingRule) or old != new or fingerprint(old) != fingerprint(new)


def _taken_out(reprint: Reprint, kit: KitSettings) -> Iterator[Paragraph]:
    if reprint.old_tiles:
        yield Paragraph("", kit.say("kit.changes.by_faces"))
    for tile in reprint.old_tiles:
        back, front = (name(tile).render(kit.lang) for name in (name_tile, name_front))
        icon = placed(back_face(tile, kit.lang), scale=78 / TILE)
        yield Paragraph(f"#{tile.id} · {back}", front, icon)

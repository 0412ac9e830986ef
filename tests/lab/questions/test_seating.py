"""Every question takes ``bots`` and ``players`` alike, and records which bots played."""

from dataclasses import dataclass
from functools import partial

import pytest

import pensionati as kit
from pensionati import InputError, Rules, bots, fingerprint
from pensionati.lab.storage.result_file import format_result, parse_result
from tests.lab.helpers import hasty, idle

SHORT, AIM = Rules(max_rounds=1), {"rounds": (1, 2)}
QUICK = {"games": 1, "jobs": 1, "progress": False}
QUESTIONS = {
    "simulate": kit.simulate,
    "compare": partial(kit.compare, b=SHORT, others=[]),
    "sweep": partial(kit.sweep, hand_size=[3, 4]),
    "health_check": kit.health_check,
    "cross_check": kit.cross_check,
    "rank_readings": kit.rank_readings,
    "move_worth": kit.move_worth,
    "check_targets": partial(kit.check_targets, targets=AIM),
    "search_rules": partial(kit.search_rules, may_change=["tie"], targets=AIM, check_games=1),
}


def tables(found):
    return [sample.study.bots for sample in found.samples.values()]


@pytest.mark.slow
@pytest.mark.parametrize("name", QUESTIONS)
def test_every_question_seats_its_bots_alike(name, monkeypatch):
    # Who sits where is settled before any game is played.
    monkeypatch.setattr("pensionati.lab.running.run.Run.play", interrupt)

    def seated(**given):
        found = QUESTIONS[name](SHORT, **given, **QUICK)
        return found.bots if name == "simulate" else tables(found)[0]

    assert seated(players=3) == ("planner",) * 3
    assert seated(bots=idle, players=2) == ("idle",) * 2
    assert seated(bots=iter([idle, "racer", hasty])) == ("idle", "racer", "hasty")
    assert seated(bots=[idle, "racer"], players=2) == ("idle", "racer")
    assert seated(bots="racer") == ("racer",) * (2 if name == "health_check" else 4)
    if name == "check_targets":
        assert seated(bots=[idle, "racer"], players=3) == ("idle", "racer", "idle")
    else:
        with pytest.raises(InputError, match="bots lists 2 bots, but players is 3"):
            seated(bots=[idle, idle], players=3)
    with pytest.raises(InputError, match=r"players.*from 2 to 6"):
        seated(players=7)


@dataclass(frozen=True)
class Crowd(kit.HouseRule):
    players: int = 1

    def money(self, position, colour, money):
        return money + self.players


def test_a_house_rules_parameter_named_players_can_be_swept():
    swept = kit.sweep(SHORT.replace(house_rules=[Crowd()]), bots=idle, players=[1, 2], **QUICK)
    assert list(swept.axes) == ["Crowd.players"]


def interrupt(*_):
    raise KeyboardInterrupt


def test_a_health_check_of_a_mixed_table_still_judges_every_guest():
    health = kit.health_check(SHORT, bots=[idle, "racer"], players=[3, 2], **QUICK)
    assert health.samples[3, "main"].study.bots == ("idle", "racer", "idle")
    assert {("bot:racer", 2), ("bot:camper", 2), ("bot:random", 3)} < set(health.findings)
    with pytest.raises(InputError, match="either bots or bot"):
        kit.health_check(bots=idle, bot="racer")


def test_a_result_records_the_bots_versions_and_its_footnote_shows_them():
    found = kit.compare(SHORT, SHORT, bots=[idle, "racer"], others=[], **QUICK)
    opened = parse_result(format_result(found), "file")
    assert opened.bots_version == bots.VERSION
    assert opened.samples[0, "a"].study.bot_fingerprints == {"idle": fingerprint(idle)}
    said = f"Bots (version {bots.VERSION}): idle [version {fingerprint(idle)[:6]}], racer."
    assert said in opened.footnote("en")

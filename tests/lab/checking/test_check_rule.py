from random import Random

import pytest

from pensionati import (
    Bicycles,
    Deck,
    Game,
    HouseRule,
    InputError,
    Memory,
    Rules,
    StayOutside,
    Tile,
    check_rule,
    idea,
    read_game,
    write_game,
)
from pensionati.engine.rules.house_rule import HOOKS
from pensionati.lab.checking.effects import BEFORE_PLAY, IN_THE_REFEREE
from pensionati.lab.checking.redealing import with_other_secrets
from pensionati.lab.checking.slowness import slows_the_planner
from pensionati.variants import SHIPPED
from pensionati.variants.ideas import IDEAS
from pensionati.words import HouseRuleError
from tests.lab.checking import faulty
from tests.lab.checking.faulty import Rest, bringing, fail

BRIEF = Rules(max_rounds=2)


@pytest.fixture(autouse=True)
def quicker(monkeypatch):
    """The shipped bots and the engine's patience with an endless turn take most of the time."""
    monkeypatch.setattr("pensionati.lab.checking.trial._BOT_EVERY", 10**6)
    monkeypatch.setattr("pensionati.engine.moves.turn._MOST_STEPS", 1000)
    monkeypatch.setattr("pensionati.lab.checking.sticking._ENDLESS_TURN", 60)


def check(rule, rules=BRIEF, **options):
    return check_rule(rule, rules, **{"games": 1, "players": 2, "progress": False} | options)


def said(report, topic, tone="problem"):
    return " ".join(str(it) for it in report.findings if (it.topic, it.tone) == (topic, tone))


def test_every_hook_is_counted():
    assert {*IN_THE_REFEREE, *BEFORE_PLAY, "move_kinds"} == set(HOOKS)


@pytest.mark.parametrize("rule", [faulty.MisspeltKind(), faulty.OpensWhatIsOpen()], ids=repr)
def test_a_hook_that_answers_but_changes_nothing_never_took_effect(rule):
    report = check(rule)
    assert "never took effect" in said(report, "effect")
    assert report.hooks[0].asked > 0 == report.hooks[0].changed
    assert not report.ok


def test_a_price_changes_the_game_at_each_push_and_nowhere_else():
    ticks = []
    report = check(*idea("toll").house_rules, progress=lambda *done: ticks.append(done))
    (use,) = report.hooks
    assert use.asked == report.decisions < len(ticks)
    assert 0 < use.changed < use.asked
    assert set(ticks) == {(0, 1)}
    assert report.sentences() == ["No problem was found. “Toll” took effect."]


def test_one_idle_hook_is_worth_a_look():
    report = check(faulty.HalfIdle())
    assert report.ok
    assert "on_turn_end came up" in said(report, "effect", "undecided")


def test_a_kind_that_replaces_a_built_in_one_with_the_same_has_no_effect():
    report = check(faulty.SameYield(), Rules(max_rounds=6), players=4)
    assert report.hooks[0].asked > 0 == report.hooks[0].changed


@pytest.mark.parametrize(
    ("rule", "words"),
    [
        (
            faulty.FailsAtSetUp(),
            "cannot be set up. The house rule FailsAtSetUp failed in on_set_up",
        ),
        (faulty.FailsAtTheCount(), "failed in winners_of: KeyError"),
        (faulty.FailsInRoundTwo(), "cannot be listed"),
        (faulty.UnknownParagraph(), "The rulebook cannot be written"),
        (faulty.SecretWithNoAmong(), "in a bot’s guess"),
        (faulty.OwnDice(), "takes its chance from random"),
        (bringing(Rest, describe=lambda self, deed: fail()), "History cannot tell"),
        (bringing(Rest, explain=lambda self, rules: fail()), "The rulebook cannot be written"),
        (bringing(Rest, name="Two words"), "cannot be taken up"),
        (
            bringing(Rest, picks=("cell",), why_not=fail, moves=lambda s, *_: [s.move((), "e5")]),
            "A refused move cannot be explained",
        ),
    ],
)
def test_errors_are_found_wherever_they_are(rule, words):
    report = check(rule)
    assert words in said(report, "error")
    assert len(report.problems) == 1


def test_an_error_comes_with_the_game_just_before_it_and_the_move():
    (finding,) = check(faulty.FailsOnPush()).findings
    assert finding.move.kind == "push"
    with pytest.raises(HouseRuleError, match="planted"):
        finding.game.play(finding.move)


@pytest.mark.parametrize(
    ("rule", "words"),
    [
        (faulty.NoPushingNearCanes(), "hidden tiles from which moves are legal"),
        (faulty.PricedByRivalsHand(), "from the price of a move"),
        (faulty.PricedByPushedTile(), "from the money that is paid"),
        (faulty.TellingReason(), "from the reason why"),
        (faulty.CanesAddRoom(), "from a player’s limits"),
        (faulty.Announces(), "from a note"),
        (faulty.KeepsInExtra(), "from position.extra"),
        (faulty.KeepsInTheOpen(), "from a memory that everyone sees"),
        (faulty.AsksOnlyTheArmed(), "from who is asked"),
        (faulty.RichestFirst(), "from the order of turns"),
        (faulty.HintsAtSecret(), "a secret from a note"),
        (faulty.TellsSecretAnswer(), "a secret from the money"),
    ],
    ids=lambda it: getattr(it, "name", ""),
)
def test_leaks_are_found(rule, words):
    assert words in said(check(rule, Rules(max_rounds=3), players=3), "leak")


@pytest.mark.parametrize(
    ("rule", "rules", "remark"),
    [
        (faulty.GivesUpSecret(), BRIEF, "looks deliberate"),
        (faulty.ShowsThenPays(), BRIEF, "shown to everyone on purpose"),
        (faulty.Whispers(), BRIEF, ""),
        (faulty.RollsInTheOpen(), BRIEF.replace(hands_visible="vehicles"), ""),
        (faulty.Announces(), BRIEF.replace(hands_visible="all"), ""),
        (faulty.RollsInTheOpen(), BRIEF.replace(house_rules=[faulty.RichestFirst()]), ""),
    ],
    ids=lambda it: getattr(it, "name", ""),
)
def test_what_is_shown_on_purpose_or_by_other_rules_is_no_leak(rule, rules, remark):
    report = check(rule, rules)
    assert report.ok
    assert len(report.findings) == bool(remark)
    assert remark in said(report, "leak", "plain")


def test_moves_and_questions_that_never_come_up():
    never = bringing(Rest, moves=lambda *_: [])
    assert "“rest” of Brings was never legal" in said(check(never), "never_legal")
    assert "“unasked” of NeverAsks was never put" in said(check(faulty.NeverAsks()), "never_legal")
    report = check(faulty.NoPushing(), Rules(max_rounds=3), players=4)
    (push,) = (it for it in report.findings if it.topic == "never_legal")
    assert push.game.why_not(push.move) == "No."


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rule", "rounds", "words"),
    [
        (faulty.AsksForEver(), 3, "“again” was being asked"),
        (faulty.AlwaysAnotherTurn(), 3, "A round was not over"),
        (faulty.NobodyPlays(), 3, "without anyone having a decision"),
        (faulty.NoDrawing(), 12, "could only pass"),
        (faulty.HomeIsShut(), 20, "Nobody got home"),
    ],
    ids=lambda it: getattr(it, "name", ""),
)
def test_games_that_stick(rule, rounds, words):
    games = 3 if "home" in words else 1
    report = check(rule, Rules(max_rounds=rounds), games=games)
    assert words in said(report, "stuck")


def test_a_move_that_can_be_made_for_ever_is_worth_a_look():
    report = check(bringing(Rest, apply=lambda self, draft, move: draft.pay(draft.who, 10)))
    assert "need never stop" in said(report, "stuck", "undecided")


def test_what_the_town_and_the_deck_lack():
    missing = said(check(faulty.Elsewhere()), "missing")
    for words in ("“pier” has no", "for Blue", "vehicle “tram”", "action “nap”", "“church” has no"):
        assert words in missing
    assert "action “bicycle”" in said(check(Bicycles()), "missing")


WITH_BICYCLES = Deck(
    [*Rules().deck, *(Tile(n, "car", "red", "bicycle", None, 10) for n in (80, 81))]
)


@pytest.mark.parametrize("name", [*IDEAS, *(rule.__name__ for rule in SHIPPED)])
def test_no_shipped_rule_raises_an_alarm(name):
    """One round is too few for some of them to take effect, which is then all that is said."""
    older = {it.__name__: Rules(deck=WITH_BICYCLES, house_rules=[it()]) for it in SHIPPED}
    rules = older[name] if name in older else idea(name)
    report = check(rules.replace(max_rounds=1), None, players=None)
    alarms = [it for it in report.findings if it.tone != "plain"]
    assert [it for it in alarms if it.topic not in ("effect", "never_legal")] == []
    assert report.decisions


def test_the_report_in_both_languages_and_a_users_words_stay_text():
    rule = faulty.FailsOnPush()
    rule = type("Odd", (type(rule),), {"title": "<b>$Odd$</b>"})()
    report = check(rule, lang="it")
    assert str(report).splitlines()[1].startswith("✗ Il controllo ha trovato 1 problema")
    assert "non dimostra" in str(report)
    page = report.html("en")
    assert "&lt;b&gt;$Odd$" in page
    assert "Table(report.findings[0].game)" in page
    assert "planted" not in report.html(findings=False)
    assert str(check(rule, lang="it")) == str(report)


def test_a_bot_that_fails_is_reported_and_the_game_goes_on(monkeypatch):
    monkeypatch.setattr("pensionati.lab.checking.trial._BOT_EVERY", 2)
    monkeypatch.setattr("pensionati.lab.checking.trial.BOTS", {"racer": fail, "planner": fail})
    report = check(faulty.HalfIdle())
    assert "A bot cannot think ahead. KeyError: 'planted'." in said(report, "error")
    assert report.decisions > 2


def test_stop_passes_through():
    class Stopped(BaseException):
        pass

    def stop(done, total):
        raise Stopped

    with pytest.raises(Stopped):
        check(StayOutside(), progress=stop)


@pytest.mark.parametrize(
    ("arguments", "options", "words"),
    [
        ((Rules(),), {}, "no house rule to check"),
        (("toll",), {}, "takes a house rule"),
        ((StayOutside,), {}, r"StayOutside\(\)"),
        ((idea("toll"), Rules()), {}, "Give either"),
        ((idea("teams"),), {"players": 3}, "two pairs"),
        ((StayOutside(),), {"games": 0}, "games"),
    ],
)
def test_bad_arguments(arguments, options, words):
    with pytest.raises(InputError, match=words):
        check_rule(*arguments, **options)


class Roles(HouseRule):
    role = Memory("Role", icon="🐕", seen_by="owner")

    def on_set_up(self, draft):
        draft.share_out(self.role, ["thief", "saint", "judge", "fool"])

    def on_turn_end(self, draft, colour):
        draft.reveal(self.role[colour])
        draft.pay(colour, len(draft.position.recall(self.role[colour])))


class LooseRoles(Roles):
    def on_turn_end(self, draft, colour):
        super().on_turn_end(draft, colour)
        draft.note(" ".join(draft.position.recall(self.role[c]) for c in draft.position.players))


def test_a_revealed_secret_is_no_leak_but_another_that_comes_out_with_it_is():
    report = check(Roles(), players=4)
    assert {finding.tone for finding in report.findings} == {"plain"}
    assert "on purpose, by draft.reveal" in said(report, "leak", "plain")
    assert "cannot draw 🐕" in said(report, "missing", "plain")
    assert "reveal it with draft.reveal" in said(check(LooseRoles(), players=4), "leak")


def test_a_pack_that_was_shared_out_stays_whole_when_dealt_again_or_saved(tmp_path):
    game = Game(Rules(house_rules=[Roles()]), seed=1)
    position = game.entry.position
    deals = {
        tuple(
            it.value
            for _, it in sorted(with_other_secrets(position, "red", Random(n)).memory.items())
        )
        for n in range(9)
    }
    assert len(deals) > 1
    assert {len(set(deal)) for deal in deals} == {4}
    game.play(game.legal_moves()[0])
    game.play("end")
    write_game(game, tmp_path / "game.json")
    opened = read_game(tmp_path / "game.json", house_rules=[Roles])
    assert [it.position.memory for it in opened.entry.line()] == [
        it.position.memory for it in game.entry.line()
    ]


@pytest.mark.parametrize("chores", [0, 100_000])
def test_a_rule_that_makes_the_planner_work_hard_is_remarked_on(chores, monkeypatch):
    """With a planner that only counts its money, since how far the real one looks may change."""
    counts = {"planner": lambda view, _: view.stand_in.money(view.colour)}
    monkeypatch.setattr("pensionati.lab.checking.slowness.BOTS", counts)

    class Busy(HouseRule):
        def money(self, position, colour, money):
            return money + sum(abs(chore) for chore in range(chores))

    rules = Rules(house_rules=[Busy()])
    positions = [Game(rules, players=2, seed=seed).entry.position for seed in range(3)]
    assert bool(slows_the_planner(positions, Rules(), lambda: None)) == bool(chores)

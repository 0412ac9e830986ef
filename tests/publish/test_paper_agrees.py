"""The rulebook and the kit say the same, and nothing that the rules in force make false."""

import re

import pytest

from pensionati import OPTIONS, Game, HouseRule, Rules, StolenCars, idea, preset
from pensionati.publish.book.examples import ExampleFinder
from pensionati.publish.kit_pages.aid import aid_page, rules_pages
from pensionati.publish.kit_pages.page import PAPERS, KitSettings
from pensionati.publish.rulebook import format_rulebook
from pensionati.publish.variant import players, setting, variant_name
from pensionati.words import LANGUAGES, say
from tests.publish.scenes import ONE_ROW, part, plain

pytestmark = pytest.mark.slow

FIND_EXAMPLES = ExampleFinder.examples


def far_from_default(option, end):
    return [value for value in option.values if value != option.default][end]


EVERY_OPTION = [
    Rules(**{name: far_from_default(option, end) for name, option in OPTIONS.items()})
    for end in (0, -1)
]
VARIANTS = {
    "balanced": preset("balanced"),
    "low": EVERY_OPTION[0],
    "high": EVERY_OPTION[1],
    "mended": preset("mended"),
    "market": idea("market").replace(max_rounds=3),
}


@pytest.fixture
def paper(monkeypatch):
    """The rulebook without its examples, and the words of the kit's rules and of its aid."""
    monkeypatch.setattr(ExampleFinder, "examples", lambda *_: [])
    monkeypatch.setattr(ExampleFinder, "finish", lambda *_: None)

    def make(rules, lang="en"):
        kit = KitSettings(PAPERS["Letter"], "Tonight", lang, False)
        full, brief = (
            plain(" ".join(label.text for page in pages for label in page.labels))
            for pages in (rules_pages(rules, kit), [aid_page(rules, kit)])
        )
        book = format_rulebook(rules, lang, "Tonight").decode()
        return book, full.replace("※", ""), brief.replace("※", "")

    return make


def sentences_of_play(book):
    """The rules from the set-up to the end, less headings, captions and pointers."""
    rules = book[book.index('id="set_up"') : book.index("</main>")]
    rules = re.sub(
        r'(?s)<(figure|h\d|b)\b.*?</\1>|<(p|ul) class="(house|census key)".*?</\2>', "", rules
    )
    rules = re.sub(r'(?s)<p class="fine">.*?</p>', "", rules.split(">", 1)[1])
    return set(re.split(r"(?<=\.) ", plain(rules)))


@pytest.mark.parametrize(("name", "lang"), [*zip(VARIANTS, ["en", "it"] * 3, strict=False)])
def test_the_kit_has_every_rule_of_the_book_and_no_rule_that_is_gone(paper, name, lang):
    book, full, brief = paper(VARIANTS[name], lang)
    said = sentences_of_play(book)
    assert len(said) > 60
    assert [sentence for sentence in said if sentence not in full] == []
    gone = sentences_of_play(format_rulebook(Rules(), lang, None).decode()) - said
    assert gone
    everything = " ".join([plain(book), full, brief])
    assert [sentence for sentence in gone if sentence in everything] == []


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("rules", EVERY_OPTION, ids=["low", "high"])
def test_wherever_an_option_is_named_it_has_its_value_in_force_and_its_unit(paper, rules, lang):
    book = paper(rules, lang)[0]
    for name, option in OPTIONS.items():
        label, words = f"{option.label(lang)}: ", plain(book)
        in_force = plain(setting(name, getattr(rules, name)).render(lang))
        assert words.count(label) == words.count(in_force) > 0, name
        assert not re.fullmatch(r"[\d.,]+", in_force.removeprefix(label))
        assert option.why(lang) not in words
    about = part(book, "about")
    assert about.count("<mark>") == sum(it.source != "stated" for it in OPTIONS.values())
    assert not re.search(r": [\d.,]+\)", plain(book))


def test_the_last_page_gives_no_value_that_a_house_rule_may_overrule(paper):
    class LongRides(HouseRule):
        """Every ride is three times as long."""

        def limit_for(self, position, colour, limit, value):
            return value * 3 if limit == "ride_cells" else None

    about = plain(part(paper(Rules(house_rules=[LongRides()], max_rounds=2))[0], "about"))
    assert "Ride length" in about
    assert not any(f"{option.label()}:" in about for option in OPTIONS.values())
    assert say("book.about.fixed") not in about


@pytest.mark.parametrize("options", [{}, {"one_action_per_turn": True}, {"tiles_per_turn": 1}])
def test_the_turn_goes_on_after_a_mugging_only_where_the_engine_lets_it(paper, options):
    rules = Rules(**options)
    mugging, *_ = FIND_EXAMPLES(ExampleFinder(rules), rules.referee.kinds["mug"])
    game = Game.from_position(mugging.before.as_dict(), rules)
    turn = game.to_move
    game.play(mugging.move)
    game.play("yield")
    assert ("your turn goes on" in paper(rules)[1]) == (game.to_move == turn)


def test_no_word_of_what_a_variant_has_done_away_with(paper):
    book, *kit = paper(Rules(min_hand=5, police_range=0, board=ONE_ROW))
    for words in (plain(book), *kit):
        assert "mugging marker" not in words.lower()
        assert "send one away" not in words
        assert "Nobody can be mugged in this variant" in words
    assert "just traffic" not in paper(Rules(house_rules=[StolenCars()], max_rounds=1))[1]


@pytest.mark.parametrize("count", [2, 4])
def test_a_preset_is_for_as_many_players_as_its_name_says(count):
    rules = preset("mended", players=count)
    said, named = (
        re.findall(r"\d", words) for words in (str(players(rules)), variant_name(rules, None, "en"))
    )
    named = named or ["2", "6"]
    assert (said[0], said[-1]) == (named[0], named[-1])


def test_the_full_rules_leave_out_no_word_of_a_long_house_rule():
    rule = type("Wordy", (HouseRule,), {"__doc__": "Wwwww " * 2000, "money": lambda *_: 0})()
    kit = KitSettings(PAPERS["Letter"], "", "en", False)
    pages = rules_pages(Rules(house_rules=[rule], max_rounds=1), kit)
    assert sum(label.text.count("Wwwww") for page in pages for label in page.labels) == 2000

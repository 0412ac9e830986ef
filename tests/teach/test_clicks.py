"""Whatever a lesson says to click can be clicked, and does what it says."""

import pytest

from pensionati.teach.course import shipped
from pensionati.words import LANGUAGES, as_text
from tests.teach.clicking import follow
from tests.teach.scenes import lesson_called


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("lesson", shipped("lessons"), ids=lambda it: it.words["title"]["en"])
def test_the_clicks_of_a_hint_meet_the_goal_and_draw_no_complaint(lesson, lang):
    attempt, prompts = follow(lesson, lesson.words["hint"][lang], lang)
    assert (attempt.verdict.state, attempt.misses) == ("met", 0)
    assert all(str(as_text(prompt)).startswith("Choose") for prompt in prompts)
    assert not any("wait" in str(prompt) for prompt in prompts)


@pytest.mark.parametrize(
    ("title", "words"),
    [
        ("Taxi!", "Choose the 3, the taxi tile, c8, f8 and the flag."),
        ("The bus", "Choose the 3, the bus tile, g8, j8 and the flag."),
        ("Call the police", "Choose the cap, d10 and h5."),
        ("Call the police", "Choose the cap, d10 and h7."),
    ],
)
def test_where_the_words_leave_a_choice_each_way_works(title, words):
    assert follow(lesson_called(title), words, "en")[0].verdict.state == "met"

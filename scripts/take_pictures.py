"""Make the manual's pictures, in docs/pictures, from the kit as it is now.

    uv run python -m scripts.take_pictures [name ...]

A name is that of a function below, and by default all of them run. Screenshots are taken in a
real JupyterLab, so they need Chromium, as the browser tests do.
"""

import io
import random
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from matplotlib.figure import Figure
from PIL import Image, ImageOps
from playwright.sync_api import Locator, Page

import pensionati as kit
from pensionati.app.server import AppServer
from pensionati.drawing.primitives.figure import new_figure
from tests.browser.driver import Lab, chromium, jupyter_lab
from tests.browser.served import PHONE, devices_of
from tests.widgets.school.learning import play, solve

PICTURES = Path(__file__).parents[1] / "docs" / "pictures"
WIDEST = 1000
IMPORTS = "from pensionati import *\n"
OPENING = """
game = Game(seed=3)
for move in ["walk #15 e2", "police #22 h11 d2", "push #13 h11 up", "end", "walk #28 e2"]:
    game.play(move)
"""
MIDDLE_GAME = """
game = Game(seed=3)
game.stage(
    pawns={"yellow": "b7", "red": "c3", "blue": "g7", "green": "i3"},
    street={"c4": "red", "g8": "blue", "h7": "blue"},
    hands={"red": [3, "taxi", "mug", "cane", "bus"], "blue": [4, "taxi", "mug", "light", "cane"]},
    to_move="red",
    round=3,
)
game.play("walk #3 c6")
game.play("end")
"""
TRUCE = '''
from dataclasses import dataclass

@dataclass(frozen=True)
class Truce(HouseRule):
    """Nobody mugs before round {until}."""

    until: int = 3

    def why_not_mug(self, position, mugger, victim, square):
        if position.round < self.until:
            return f"The truce lasts until round {self.until}."

game = Game(seed=7)
game.stage(pawns={"blue": "c3"}, street={"c4": "red"}, hands={"red": [3, 7]}, to_move="red")
'''


def save(name: str, png: bytes, margin: int = 0) -> None:
    """Keep a picture in 256 colours, which makes its file several times smaller."""
    image = Image.open(io.BytesIO(png)).convert("RGB")
    image = ImageOps.expand(image, margin, "white")
    image.thumbnail((WIDEST, 2 * WIDEST), Image.Resampling.LANCZOS)
    image.quantize(method=Image.Quantize.FASTOCTREE).save(PICTURES / f"{name}.png", optimize=True)
    print(f"{name}.png")


def save_figure(name: str, figure: Figure) -> None:
    png = io.BytesIO()
    figure.savefig(png, dpi=90, bbox_inches="tight")
    save(name, png.getvalue())


def photograph(name: str, part: Locator) -> None:
    part.page.mouse.move(0, 0)
    part.page.wait_for_timeout(1500)  # Until the pieces have stopped sliding.
    save(name, part.screenshot(), margin=10)


def playing(lab: Lab) -> None:
    notebook = lab.open(IMPORTS + MIDDLE_GAME + "Table(game)")
    table = notebook.table()
    table.click("tile:4")
    table.root.locator('.pn-lit[data-act="cell:i7"]').wait_for()
    photograph("table", table.root)

    table.click("cell:i7")
    table.shows(4)
    notebook.run_cell(0)
    offer = notebook.page.locator(".pn-table .pn-offer")
    offer.locator('[data-act^="restore:"]').first.wait_for()
    photograph("restore", offer)


def changing(lab: Lab) -> None:
    table = lab.open(IMPORTS + OPENING + "Table(game, page='rules')").table()
    table.click("section:walking")
    table.click("option:movement=exact")
    table.root.locator(".pn-option.pn-altered").wait_for()
    photograph("rules", table.root)

    table.click("option:movement=up_to")
    table.click("option:shared_squares=False")
    table.shows(8)
    table.click("page:what_if")
    table.root.locator(".pn-twin .pn-is-pawn[src]").first.wait_for()
    photograph("what-if", table.root)

    table.open_page("deck")
    table.root.locator('.pn-page-deck [data-act="tile:4"]').click()
    table.at("remove:").wait_for()
    photograph("deck", table.root)

    cells = "Repetition\tvehicle\tcolour\taction\tmoney\n30\tbus\tblue\tmug\t50"
    table.root.locator(".pn-paste textarea").fill(cells)
    table.root.locator(".pn-asked").wait_for()
    photograph("deck-question", table.root.locator(".pn-reading"))

    table.open_page("town")
    table.click("plan:across=4")
    table.root.locator('.pn-page-town [data-act="start:"]:disabled').wait_for()
    photograph("town", table.root)


def house_rule(lab: Lab) -> None:
    table = lab.open(IMPORTS + TRUCE + "Table(game, page='rules', house_rules=[Truce])").table()
    table.click("section:house")
    table.click("house:Truce=True")
    table.shows(2)
    table.at("house:Truce=False").scroll_into_view_if_needed()
    photograph("house-rule", table.root)


def journal(lab: Lab) -> None:
    table = lab.open(
        IMPORTS + "from pensionati import Journal, Rules, idea\n"
        "journal = Journal('my design')\n"
        "journal.add(Rules(), name='start', note='The game as written.')\n"
        "journal.add(idea('toll'), name='toll', note='Pushes are too cheap.')\n"
        "journal.add(Rules(hand_size=4), name='small hands', parent='start')\n"
        "slow = Rules(hand_size=4, tiles_per_turn=1)\n"
        "journal.add(slow, name='one tile', note='The race is over too soon.')\n"
        "journal.compare('small hands', 'one tile', ask='rounds', bots='racer', jobs=1)\n"
        "Table(slow, page='journal')"
    ).table()
    table.root.locator(".pn-record").wait_for()
    photograph("journal", table.root)


def asking(lab: Lab) -> None:
    table = lab.open(
        IMPORTS + "table = Table(Game(seed=7), page='rules')\n"
        "questions = table.questions\n"
        "questions.bot, questions.typed_games, questions.jobs = 'racer', 40, 1\n"
        "table"
    ).table()
    table.click("option:one_action_per_turn=True")
    table.click("ask:compare")
    table.root.locator('.pn-page-verdicts [data-act="download:"]').wait_for()
    table.page.wait_for_function("document.querySelector('.pn-verdict-plot img')?.naturalWidth")
    photograph("did-it-help", table.root)


def lesson() -> None:
    with served_school() as (page, school):
        for _ in range(2):
            solve(school)
            school.go_on()
        page.wait_for_timeout(1500)
        save("lesson", page.screenshot())


def phone() -> None:
    both = Image.new("RGB", (810, 844), "white")
    with served_school(**PHONE) as (page, school):

        def put_at(left: int) -> None:
            page.wait_for_timeout(2500)
            both.paste(Image.open(io.BytesIO(page.screenshot())), (left, 0))

        for number in range(1, 6):
            school.go_to("lessons", number)
            solve(school)
        put_at(0)
        school.set_lang("it")
        school.go_to("game")
        play(school, bot=kit.bots.planner)
        put_at(420)
    png = io.BytesIO()
    both.save(png, "png")
    save("phone", png.getvalue())


@contextmanager
def served_school(**device: Any) -> Iterator[tuple[Page, kit.School]]:
    """A page of ``pensionati learn``, with the school behind it."""
    made: list[kit.School] = []

    def make(_: object) -> kit.School:
        made.append(kit.School(seed=3))
        return made[0]

    with AppServer({"": make}.get) as server, chromium() as browser, devices_of(browser) as devices:
        page = devices.open(server.link(), **device)
        page.locator(".pn-town[src]").wait_for(state="attached")
        yield page, made[0]


def figures() -> None:
    game = kit.Game(seed=995)
    game.stage(to_move="red", pawns={"red": "c3", "blue": "e2", "green": "b5"})
    save_figure("route", kit.draw_paths(game, "route").figure)
    save_figure("reach", kit.draw_paths(game, "reach", target="e5").figure)

    study = kit.simulate(bots=["racer", "racer", "camper"], games=12, jobs=1)
    save_figure("study", study.summary().plot())
    save_figure("heat", kit.draw_heat(study, "visits", "crossings"))

    rules = kit.Rules(hand_size=4, arrival_bonus=80)
    with tempfile.TemporaryDirectory() as folder:
        printed = kit.print_and_play(rules, Path(folder, "kit.pdf"), name="Friday night")
        pages = [*printed.parts["tiles"][:2], printed.parts["board"][0], printed.parts["aid"][0]]
        save_figure("kit", printed.show(*pages))

    card = kit.check_targets(
        {"as written": kit.Rules(), "one move a turn": kit.Rules(one_action_per_turn=True)},
        targets={"rounds": (6, 14), "move:taxi": (0.25, None)},
        bots=["racer"] * 4,
        games=20,
        jobs=1,
    )
    save_figure("targets", card.plot())


def reviews() -> None:
    game = kit.play_game(kit.preset("balanced"), ["planner", "racer", "planner", "planner"], 5)
    save_figure("review", kit.review(game, bot=kit.train_bot(game.rules, games=0)).plot())


def flows() -> None:
    variants = {"as written": kit.Rules(), "long rides": kit.Rules(ride_factor=4)}
    played = {
        name: kit.heat(kit.simulate(rules, bots=["racer"] * 2, games=200, jobs=1))
        for name, rules in variants.items()
    }
    figure = new_figure(11, 5, "compressed")
    left, right = figure.subplots(1, 2)
    kit.draw_heat({"as written": played["as written"]}, "flow", ax=left)
    save_figure("flow", kit.draw_heat(played, "flow", difference=True, ax=right))


class FirstHomeWins(kit.HouseRule):
    def winners_of(self, position, money):
        return position.arrivals


def learning() -> None:
    rules = kit.Rules(max_rounds=20, house_rules=[FirstHomeWins()])
    save_figure("learning", kit.train_bot(rules, players=2, games=900).plot())


def hosting() -> None:
    """Two phones at one game, cut off under the first few moves."""
    with (
        tempfile.TemporaryDirectory() as journal,
        kit.host_game(players=3, journal=journal, port=0) as hosted,
        chromium() as browser,
        devices_of(browser) as devices,
    ):
        shared, both = hosted._shared, Image.new("RGB", (810, 760), "white")
        phones = [
            devices.open(hosted.links[colour], locale=locale, **PHONE)
            for colour, locale in (("red", "en-GB"), ("blue", "it-IT"))
        ]
        for phone in phones:
            phone.locator(".pn-lobby").wait_for()
        shared.deal(seed=4)
        while (game := hosted.game) and (game.entry.position.round, game.to_move) != (3, "red"):
            if game.to_move != "green":
                move = kit.bots.racer(game.view(), random.Random(0))
                shared.play(shared.seats[str(game.to_move)].secret, move, game.entry)
            phones[0].wait_for_timeout(100)
        for at, phone in enumerate(phones):
            phone.wait_for_timeout(1500)
            both.paste(Image.open(io.BytesIO(phone.screenshot())), (420 * at, 0))
    png = io.BytesIO()
    both.save(png, "png")
    save("hosting", png.getvalue())


SCREENSHOTS = [playing, changing, house_rule, asking, journal]


def main(names: list[str]) -> None:
    for draw in (figures, reviews, flows, learning, hosting, lesson, phone):
        if not names or draw.__name__ in names:
            draw()
    if wanted := [take for take in SCREENSHOTS if not names or take.__name__ in names]:
        with (
            tempfile.TemporaryDirectory() as home,
            chromium() as browser,
            jupyter_lab(Path(home), browser) as lab,
        ):
            for take in wanted:
                take(lab)
                lab.tidy()


if __name__ == "__main__":
    main(sys.argv[1:])

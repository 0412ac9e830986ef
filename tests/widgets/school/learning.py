"""What a learner does at a school and sees of it, without a browser."""

import re
from html import unescape
from random import Random

from pensionati.bots import racer
from pensionati.widgets.table.picking import picks_of


def wait(school):
    """Let the rivals move, and "show me" run to its end."""
    room = school.classroom
    while room.waiting("step"):
        room.cancel("step")
        room.guard(room._step)()


def click(school, *acts):
    for act in acts:
        school.classroom.board.act(act)


def text_of(*surfaces):
    html = " ".join(surface.html for surface in surfaces)
    return " ".join(unescape(re.sub("<[^>]*>", " ", html)).split())


def words(school):
    room = school.classroom
    return text_of(room.brief, room.hand_panel.surface, room.help)


def acts_of(surface):
    return [act.removesuffix(":") for act in re.findall('data-act="(.*?)"', surface.html)]


def solve(school):
    room = school.classroom
    for move in room.attempt.lesson.solution:
        before = room.game.entry
        click(school, *picks_of(before.position, move))
        if room.game.entry is before:
            click(school, f"move:{move}")
        wait(school)


def play(school, moves=1000, bot=racer):
    """Go on with the first game, with a bot making Red's moves and the racer the others."""
    game, rng = school.table.game, Random(0)
    with school.table.transaction():
        while moves and not game.result:
            game.play((bot if game.to_move == "red" else racer)(game.view(), rng))
            moves -= 1
    return game


class Storage:
    """Does what ``remember.js`` does with a browser's storage."""

    def __init__(self, make, **texts):
        self._make, self.last = make, None
        self.texts = {name.removeprefix("n"): text for name, text in texts.items()}

    def open(self, *lessons, **options):
        return self.show(self._make(*lessons, **options))

    def show(self, school):
        school.learners._send = self._write
        self.tell(school)
        return school

    def tell(self, school):
        message = {"stored": dict(self.texts), "last": self.last, "attended": True}
        school.menu._heard(message, [])

    def _write(self, message):
        self.last = message.get("last", self.last)
        if "store" in message:
            self.texts[str(message["store"])] = message["text"]

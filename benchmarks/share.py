"""A class of thirty on ``pensionati learn --share``: its memory, a page's opening, and a tap.

    uv run python -m benchmarks.share

The command is started as a teacher starts it, but on this machine's own address. Thirty scripted
learners join in the same instant, and tap about every two seconds. A third take the lessons, and
the rest play the mended game against a bot and ask for hints. Half of those first open a finished
game, and have it reviewed. Meanwhile a real Chromium of a phone's size opens the page again and
again with an empty cache, and taps through a lesson.
The learners have no browsers, since thirty of those would measure this machine and not the server.
"""

import argparse
import html
import os
import random
import re
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

from pensionati import Game, bots, preset
from pensionati.engine.state.seating import Seating
from pensionati.files.formats.games import format_game
from pensionati.teach.attempt import Attempt
from pensionati.teach.course import shipped
from pensionati.widgets.table.picking import picks_of
from tests.app.tabs import ScriptedTab
from tests.browser.driver import chromium, free_port, own_jupyter
from tests.browser.served import PHONE

THINKING = (1, 3)
"""The least and the most seconds between a learner's taps."""
TARGETS = {"memory": 1500, "opening": 2000, "tap": 200}

PAINTED = """async () => {
    const images = () => [...document.querySelectorAll(".pn-board img[data-picture]")];
    while (!images().length || images().some((image) => !image.src)) {
        await new Promise(requestAnimationFrame);
    }
    await Promise.all(images().map((image) => image.decode().catch(() => {})));
    await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
    return performance.now();
}"""
TAPPED = f"""async (target) => {{
    const drawn = new Promise((done) => addEventListener("pn-drawn", done, {{ once: true }}));
    const start = performance.now();
    target.click();
    await drawn;
    return (await ({PAINTED})()) - start;
}}"""


@contextmanager
def shared_school():
    """The server's process and its link."""
    command = [Path(sys.executable).with_name("pensionati"), "learn", "--share", "--no-browser"]
    command += ["--address=127.0.0.1", f"--port={free_port()}"]
    with tempfile.TemporaryDirectory() as folder:
        settings = own_jupyter(Path(folder)) | {"PYTHONIOENCODING": "utf-8"}
        options = {"cwd": folder, "env": settings, "stdout": subprocess.PIPE, "encoding": "utf-8"}
        with psutil.Popen(command, **options) as server:
            try:
                links = (re.search(r"http\S+/", line) for line in server.stdout)
                yield server, next(filter(None, links))[0]
            finally:
                server.terminate()


def solution_taps(lesson) -> list[str]:
    twin, taps = Attempt(lesson), []
    for move in lesson.solution:
        taps += picks_of(twin.game.entry.position, move) or [f"move:{move}"]
        twin.play(move)
        while twin.reply:
            twin.play(twin.reply)
    return taps


class TimeIsUp(Exception):
    pass


class Learner:
    def __init__(self, link: str, number: int, over: threading.Event) -> None:
        self.rng, self.over, self.taps = random.Random(number), over, []
        self.reviews, self.asked_for_review = [], 0.0
        start = time.perf_counter()
        self.tab = tab = ScriptedTab(link)
        for id in tab.surfaces():
            tab.tell(id, {"need": []})
        self.joining = 1000 * (time.perf_counter() - start)

    def tap(self, act: str) -> None:
        self.tab.until(lambda: self.over.is_set() or self.tab.offering(act))
        if self.over.wait(self.rng.uniform(*THINKING)):
            raise TimeIsUp
        if self.tab.offering(act):  # A bot may have moved meanwhile.
            start = time.perf_counter()
            self.tab.click(act)
            self.taps.append(1000 * (time.perf_counter() - start))
        assert "pn-banner" not in self.tab.html, self.tab.text

    def take_lessons(self, solutions: list[list[str]]) -> None:
        while True:
            number = self.rng.randrange(len(solutions))
            self.tap(f"lessons:{number + 1}")
            if self.tab.offering("lesson:again"):
                self.tap("lesson:again")
            for act in solutions[number]:
                self.tap(act)

    def play(self, finished: bytes | None) -> None:
        """With a finished game, begin by opening it and asking for its review."""
        self.tap("part:game")
        self.tap("mended:")
        if finished:
            self.tap("page:game")
            self.tab.upload("game.json", finished)
        while True:
            self.tap(self.tab.until(lambda: self.next_tap() or "over:" * self.over.is_set()))

    def next_tap(self) -> str | None:
        tab = self.tab
        if tab.offering("review:"):
            if not self.asked_for_review:
                self.asked_for_review = time.perf_counter()
                return "review:"
            if "pn-chances" not in tab.html:
                return None
            self.reviews.append(1000 * (time.perf_counter() - self.asked_for_review))
            self.asked_for_review = 0.0
            return "stronger:" if tab.offering("stronger:") else "again:"
        if tab.offering("start:"):
            return "start:"
        acts = r'<button(?=[^>]*(?:pn-free|pn-lit|"move:|"hint:))[^>]*data-act="([^"]*)"'
        offered = [html.unescape(act) for act in re.findall(acts, tab.html)]
        pieces = (it for frame in tab.surfaces().values() for it in frame.get("pieces", ()))
        lit = [name.removeprefix("lit:") for name, *_ in pieces if name.startswith("lit:")]
        return self.rng.choice(lit or offered) if lit or offered else None


def finished_game(seed: int) -> bytes:
    games = (Game(preset("mended", players=2), players=2, seed=100 * seed + n) for n in range(100))
    game, rng = next(it for it in games if it.players[0] == "red"), random.Random(seed)
    while not game.result:
        game.play(bots.racer(game.view(), rng))
    game.seating = Seating({"blue": "racer"}, "players")
    return format_game(game).encode()


def use_a_phone(browser, link: str, taps: list[str]) -> tuple[float, list[float]]:
    """Milliseconds until the page is painted, and until each tap's answer is."""
    with browser.new_context(**PHONE) as context:
        page = context.new_page()
        page.goto(link, wait_until="commit")
        opening, times = page.evaluate(PAINTED), []
        for act in taps:
            page.wait_for_timeout(500)
            times.append(page.locator(f'[data-act="{act}"]').first.evaluate(TAPPED))
    return opening, times


def memory(server: psutil.Process) -> float:
    return sum(it.memory_info().rss for it in (server, *server.children(recursive=True))) / 1e6


def spread(times: list[float]) -> str:
    times = sorted(times)
    most = times[int(0.95 * len(times))]
    return f"median {statistics.median(times):.0f} ms, 95% within {most:.0f} ms (n={len(times)})"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--learners", type=int, default=30)
    parser.add_argument("--seconds", type=float, default=90)
    given = parser.parse_args()
    solutions = [solution_taps(lesson) for lesson in shipped("lessons")]
    games = {number: finished_game(number) for number in range(2, given.learners, 3)}
    over, openings, painted, sizes = threading.Event(), [], [], []
    print(f"{os.cpu_count()} cores, with a load of {psutil.getloadavg()[0]:.1f} at the start")

    def work(number: int) -> None:
        with suppress(TimeIsUp):
            if number % 3:
                learners[number].play(games.get(number))
            else:
                learners[number].take_lessons(solutions)

    def watch_memory() -> None:
        while not over.wait(0.2):
            sizes.append(memory(server))

    start = time.perf_counter()
    with shared_school() as (server, link), ThreadPoolExecutor(given.learners + 1) as pool:
        print(f"Ready after {time.perf_counter() - start:.1f} s, in {memory(server):.0f} MB")
        while server.cpu_percent(1) > 5:  # It goes on preparing while the code is handed round.
            pass
        print(f"Idle after {time.perf_counter() - start:.1f} s")
        with chromium() as browser:
            try:
                watching = pool.submit(watch_memory)
                use_a_phone(browser, link, [])  # Chromium's own first page is slow.
                numbers = range(given.learners)
                learners = list(pool.map(lambda number: Learner(link, number, over), numbers))
                working = [watching, *(pool.submit(work, number) for number in numbers)]
                start, used = time.perf_counter(), sum(server.cpu_times()[:2])
                while (passed := time.perf_counter() - start) < given.seconds:
                    opening, times = use_a_phone(browser, link, solutions[0])
                    openings.append(opening)
                    painted += times
                    time.sleep(3)
                busy = (sum(server.cpu_times()[:2]) - used) / passed
            finally:
                over.set()
        for job in working:
            job.result()

    taps = [time for learner in learners for time in learner.taps]
    print(f"{given.learners} learners for {passed:.0f} s kept {busy:.0%} of one core busy")
    print(f"All joining at once, until the page is sent: {spread([it.joining for it in learners])}")
    if reviews := [time for learner in learners for time in learner.reviews]:
        print(f"A review, while the others are asked for too: {spread(reviews)}")
    rows = [
        ("The server's memory at its peak", f"{max(sizes):.0f} MB", max(sizes), "memory"),
        ("Opening a page, until painted", spread(openings), statistics.median(openings), "opening"),
        ("A learner's tap, until answered", spread(taps), statistics.median(taps), "tap"),
        ("A tap in Chromium, until painted", spread(painted), statistics.median(painted), "tap"),
    ]
    for what, said, figure, target in rows:
        verdict = "met" if figure <= TARGETS[target] else "MISSED"
        print(f"{what}: {said}; the target of {TARGETS[target]} is {verdict}")
    return int(any(figure > TARGETS[target] for *_, figure, target in rows))


if __name__ == "__main__":
    sys.exit(main())

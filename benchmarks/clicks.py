"""From a click to the picture, in real JupyterLab, beside a whole-board PNG redraw.

    uv run python -m benchmarks.clicks

The clock runs in the page: from the click until the board has changed, every image on it is
decoded, and the next frame is painted. The baseline is an ipywidgets button whose callback draws
the same board with matplotlib and sends it to an Image. The four kinds of click take turns.
"""

import random
import statistics
import tempfile
from pathlib import Path

from pensionati import Game
from pensionati.widgets.table.picking import picks_of
from tests.browser.driver import chromium, jupyter_lab

WARM_UP, ROUNDS = 3, 25

CELL = """
import io, ipywidgets as ui
from pensionati import Game, Table, draw

game = Game(seed=7)
image, button = ui.Image(layout={"width": "458px"}), ui.Button(description="Redraw")
image.add_class("baseline")

def redraw(_):
    png = io.BytesIO()
    draw(game, hands=False).figure.savefig(png, format="png")
    image.value = png.getvalue()

button.on_click(redraw)
redraw(None)
ui.VBox([Table(game), ui.HBox([button, image], layout={"align_items": "center"})])
"""

STOPWATCH = """
(target, selector) => {
    const watched = document.querySelector(selector);
    return new Promise((done) => {
        let clicked;
        // The page clicks by itself, or the driver would compete for the cores while it is timed.
        setTimeout(() => {
            clicked = performance.now();
            target.click();
        }, 600);
        const observer = new MutationObserver(async () => {
            observer.disconnect();
            const images = [watched, ...watched.querySelectorAll("img")].filter((e) => e.decode);
            while (images.some((image) => !image.src)) await new Promise(requestAnimationFrame);
            await Promise.all(images.map((image) => image.decode()));
            requestAnimationFrame(() => setTimeout(() => done(performance.now() - clicked)));
        });
        observer.observe(watched, { attributeFilter: ["data-frames", "src"] });
    });
}
"""


def timed(page, target, watched: str) -> float:
    page.locator(watched).evaluate("el => el.scrollIntoView({ block: 'center' })")
    target.hover()
    return target.evaluate(STOPWATCH, watched)


def measure(table) -> dict[str, list[float]]:
    page, twin, rng = table.page, Game(seed=7), random.Random(0)
    times = {name: [] for name in ("PNG redraw", "pick a tile", "walk", "push")}
    while min(map(len, times.values())) < WARM_UP + ROUNDS:
        # A move that ends the turn changes more of the table, so each kind does so as often.
        order = ("walk", "push") if len(twin.history) % 4 < 2 else ("push", "walk")
        wanted = min(order, key=lambda kind: len(times[kind]))
        moves = [m for m in twin.legal_moves() if m.words != (twin.rules.board.home,)]
        pushes = [m for m in moves if m.kind == "push"]
        move = rng.choice([m for m in moves if m.kind == wanted] or pushes)
        picks = picks_of(twin.entry.position, move)
        for name, act in zip(("pick a tile", move.kind), picks, strict=True):
            times[name].append(timed(page, table.at(act), ".pn-board-slot"))
        twin.play(move)
        if move.kind == "push":
            button = page.get_by_role("button", name="Redraw")
            times["PNG redraw"].append(timed(page, button, ".baseline"))
    return {name: some[WARM_UP:] for name, some in times.items()}


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as home,
        chromium() as browser,
        jupyter_lab(Path(home), browser) as lab,
    ):
        times = measure(lab.open(CELL).table())
    baseline = statistics.median(times["PNG redraw"])
    print(f"{'':12} {'clicks':>6} {'median':>9} {'slowest':>9}  times as quick as the PNG")
    for name, some in times.items():
        median = statistics.median(some)
        print(
            f"{name:12} {len(some):6} {median:6.0f} ms {max(some):6.0f} ms  {baseline / median:.1f}"
        )


if __name__ == "__main__":
    main()

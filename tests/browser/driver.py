"""A real JupyterLab on this machine, a headless Chromium, and a way to click a table."""

import json
import os
import re
import secrets
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager
from pathlib import Path

import nbformat
from playwright.sync_api import expect, sync_playwright

from pensionati.widgets.table.picking import picks_of

WINDOW = {"width": 1366, "height": 768}
PATIENCE = 90_000
expect.set_options(timeout=30_000)

NOTEBOOKS_PER_LOAD = 4
"""A page that is driven this way grows slower with each notebook, until it is loaded afresh."""

OWN_NAME = "school.test"
"""Chromium takes it for 127.0.0.1, but trusts it no more than an address on a local network."""
QUIET_CHROMIUM = [
    f"--host-resolver-rules=MAP {OWN_NAME} 127.0.0.1",
    "--no-proxy-server",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
]
SETTINGS = {
    "@jupyterlab/apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "@jupyterlab/apputils-extension/themes": {"adaptive-theme": True},
    "@jupyterlab/docmanager-extension/plugin": {"autosave": False},
}
OPEN_NOTEBOOK = """async (path) => {
    const others = [...jupyterapp.shell.widgets("main")];
    const notebook = await jupyterapp.commands.execute("docmanager:open", { path });
    others.forEach((launcher) => launcher.dispose());
    await notebook.revealed;
}"""
IS_READY = """(light) => document.body.dataset.jpThemeLight === String(light)
    && window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status === "idle"
"""
CLOSE_NOTEBOOKS = """() => {
    [...jupyterapp.shell.widgets("main")].forEach((widget) => widget.dispose());
    globalThis.pensionatiPictures?.clear();
    [localStorage, sessionStorage].forEach((it) => it.clear());
}"""

DESCRIBE_CELLS = """() => jupyterapp.shell.currentWidget.content.widgets.map((cell, at) => {
    const text = cell.node.querySelector(".jp-OutputArea")?.innerText.slice(0, 200);
    return `Cell ${at}: ${cell.isPlaceholder() ? "not drawn yet" : JSON.stringify(text)}`;
})"""
WATCH_FOR_SAVE = """() => {
    const { commandExecuted } = jupyterapp.commands;
    window.saved = false;
    commandExecuted.connect(function watch(_, { id, result }) {
        if (id !== "docmanager:save") return;
        commandExecuted.disconnect(watch);
        result.then(() => (window.saved = true));
    });
}"""


def find_chromium():
    names = ("chromium", "chromium-browser", "google-chrome")
    return os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, names)), None)


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=QUIET_CHROMIUM)
        yield browser
        browser.close()


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def own_jupyter(home):
    """An environment in which Jupyter neither reads nor changes the user's own settings."""
    names = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR")
    names += ("PENSIONATI_AUTOSAVE", "PENSIONATI_BOTS", "PENSIONATI_GAMES", "PENSIONATI_LINKS")
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    own = {name: str(home / name.lower()) for name in names}
    # With no bytecode, each kernel would spend a second or two on compiling the package.
    return os.environ | own | {"PATH": path, "PYTHONDONTWRITEBYTECODE": ""}


def fetch(url, method="GET"):
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with direct.open(urllib.request.Request(url, method=method), timeout=60) as answer:
        return answer.read()


@contextmanager
def serving(command, url, home, folder):
    """Run a server until the block ends. The block begins once the address answers."""
    with (home / "server.log").open("w") as log:
        server = subprocess.Popen(
            command, cwd=folder, env=own_jupyter(home), stdout=log, stderr=log
        )
    try:
        for _ in range(2400):
            assert server.poll() is None, (home / "server.log").read_text("utf-8", "replace")
            try:
                fetch(url)
                break
            except OSError:
                time.sleep(0.05)
        yield
    finally:
        server.terminate()
        try:
            server.wait(20)
        except subprocess.TimeoutExpired:
            server.kill()


@contextmanager
def jupyter_lab(home, browser):
    folder = home / "work"
    folder.mkdir(parents=True)
    for name, values in SETTINGS.items():
        file = home / "jupyter_config_dir/lab/user-settings" / f"{name}.jupyterlab-settings"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps(values))
    lab = Lab(browser, folder, free_port(), secrets.token_hex(16))
    command = [
        *(sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root", "--ip=127.0.0.1"),
        *(f"--port={lab.port}", "--port-retries=0", f"--IdentityProvider.token={lab.token}"),
        "--LabApp.extension_manager=readonly",
        "--LabApp.news_url=None",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LanguageServerManager.autodetect=False",
        "--expose-app-in-browser",
    ]
    with serving(command, lab.url("api/status"), home, folder):
        yield lab


class Lab:
    """JupyterLab takes longer to load than a notebook does, so one page serves several in turn.

    Each notebook has a kernel of its own. Whoever alters the page itself must put it back.
    """

    def __init__(self, browser, folder, port, token):
        self.browser, self.folder, self.port, self.token = browser, folder, port, token
        self._pages, self._reusable, self._spare = [], None, None
        self._served = 0
        self.page_errors, self._console = [], []

    def _note_error(self, error):
        # On a busy machine JupyterLab now and then removes a node that has already gone. The kit's
        # scripts never call removeChild. They are loaded from blobs, so a stack would show them.
        if not ("'removeChild'" in str(error) and "blob:" not in (error.stack or "")):
            self.page_errors.append(str(error))

    def describe(self):
        """What the cells show and what the browser has said, to explain a failure."""
        pages = filter(None, [self._reusable, *self._pages])
        cells = [line for page in pages for line in page.evaluate(DESCRIBE_CELLS)]
        return "\n".join([*cells, *self.page_errors, *self._console[-20:]])

    def url(self, path):
        return f"http://127.0.0.1:{self.port}/{path}?token={self.token}"

    def open(self, *cells, notebook=None, theme="light", window=WINDOW, touch=False):
        """Open a copy of a notebook, or one made of these cells, and Run All."""
        name = f"n{secrets.token_hex(4)}"
        book = nbformat.read(notebook, 4) if notebook else nbformat.v4.new_notebook()
        book.cells += [nbformat.v4.new_code_cell(cell) for cell in cells]
        book.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
        nbformat.write(book, self.folder / f"{name}.ipynb")
        page, self._spare = (self._spare, None) if not touch else (None, self._spare)
        loaded = page and self._served < NOTEBOOKS_PER_LOAD
        if page:
            page.set_viewport_size(window)
            page.emulate_media(color_scheme=theme)
        else:
            context = self.browser.new_context(viewport=window, color_scheme=theme, has_touch=touch)
            page = context.new_page()
            page.set_default_timeout(PATIENCE)
            page.on("pageerror", self._note_error)
            page.on("console", lambda said: self._console.append(said.text[:300]))
        if loaded:
            page.evaluate(OPEN_NOTEBOOK, f"{name}.ipynb")
        else:
            page.goto(self.url(f"lab/workspaces/{name}/tree/{name}.ipynb"))
        if touch or self._reusable:
            self._pages.append(page)
        else:
            self._reusable, self._served = page, self._served + 1 if loaded else 1
        page.wait_for_function(IS_READY, arg=theme == "light")
        page.locator("#jupyterlab-splash").wait_for(state="detached")
        opened = Notebook(page)
        opened.run_all()
        return opened

    def tidy(self, *, reuse=True):
        """Close every notebook and kernel. Without ``reuse``, the next has a page of its own."""
        page, self._reusable = self._reusable, None
        # A dialog that is left open, as after a kernel's death, would hold up the next notebook.
        if page and reuse and not page.is_closed() and not page.locator(".jp-Dialog").count():
            page.mouse.move(0, 0)
            page.evaluate(CLOSE_NOTEBOOKS)
            self._spare = page
        elif page:
            self._pages.append(page)
        while self._pages:
            self._pages.pop().context.close()
        for session in json.loads(fetch(self.url("api/sessions"))):
            fetch(self.url(f"api/sessions/{session['id']}"), "DELETE")
        self.page_errors.clear()
        self._console.clear()


class Notebook:
    def __init__(self, page):
        self.page = page

    def command(self, name):
        self.page.evaluate("name => jupyterapp.commands.execute(name).then(() => null)", name)

    def save_by_keys(self):
        """Press Ctrl+S, and wait for the checkpoint too: till then JupyterLab ignores the next."""
        self.page.evaluate(WATCH_FOR_SAVE)
        self.page.keyboard.press("Control+s")
        self.page.wait_for_function("saved")

    def run_all(self):
        self.command("notebook:run-all-cells")
        # From the model, since cells that are out of sight are not in the page.
        cells = self.page.evaluate("jupyterapp.shell.currentWidget.content.model.toJSON().cells")
        outputs = [output for cell in cells for output in cell.get("outputs", ())]
        assert [output["evalue"] for output in outputs if output["output_type"] == "error"] == []

    def run_cell(self, index):
        self.page.evaluate(
            "i => { jupyterapp.shell.currentWidget.content.activeCellIndex = i }", index
        )
        self.command("notebook:run-cell")

    def edit_cell(self, index, source):
        """Put other text in a cell, without running it."""
        self.page.evaluate(
            """([index, source]) => {
                const { cells } = jupyterapp.shell.currentWidget.content.model;
                cells.get(index).sharedModel.setSource(source);
            }""",
            [index, source],
        )

    def restart_kernel(self):
        """Restart the kernel as its menu does, and wait until the new one answers."""
        self.page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
        self.python("")

    def python(self, code, value="None"):
        """Run code in the notebook's kernel, and give back a value that JSON can carry."""
        reply = self.page.evaluate(
            """async ([code, value]) => {
                const { kernel } = jupyterapp.shell.currentWidget.sessionContext.session;
                const request = { code, store_history: false, user_expressions: { value } };
                return (await kernel.requestExecute(request).done).content;
            }""",
            [code, f"__import__('json').dumps({value}).encode().hex()"],
        )
        assert reply["status"] == "ok", reply
        answer = reply["user_expressions"]["value"]
        assert answer["status"] == "ok", answer
        return json.loads(bytes.fromhex(answer["data"]["text/plain"].strip("'")))

    def table(self, index=0):
        return TableOnPage(self.page.locator(".pn-table").nth(index))


class TableOnPage:
    """Clicks what a person would, with the real mouse."""

    def __init__(self, root):
        self.root, self.page = root, root.page
        self.count = root.locator(".pn-count")
        self.message = root.locator(".pn-message")
        self.told = root.locator(".pn-told")
        self.banner = root.locator(".pn-banner")
        root.locator(".pn-town[src]").wait_for(state="attached")
        root.evaluate("el => el.scrollIntoView({ block: 'center' })")

    def at(self, act):
        return self.root.locator(f'[data-act="{act}"]').first

    def click(self, act):
        target = f'[data-act="{act}"]'
        if act.startswith("page:") and (group := self.at(act).get_attribute("data-group")):
            self.click(f"group:{group}")  # It changes nothing if that group is open.
            target += "[data-group]"  # Not a link in the page that is about to be hidden.
        # A tab that was passed on the way stays in the page, hidden, with its own buttons.
        self.root.locator(f"{target}:visible").first.click()

    def click_fast(self, target, times=2, gap=0, between=None, position=None):
        """A double click, or a longer run, on an act or a locator, with the mouse held still.

        ``gap`` is in milliseconds. ``between`` is called after each click but the last.
        """
        (self.at(target) if isinstance(target, str) else target).hover(position=position)
        for count in range(1, times + 1):
            self.page.mouse.down(click_count=count)
            self.page.mouse.up(click_count=count)
            if count < times and gap:
                self.page.wait_for_timeout(gap)
            if count < times and between:
                between()

    def lit(self):
        return set(self.root.locator(".pn-lit").evaluate_all("all => all.map(e => e.dataset.act)"))

    def press(self, key):
        """Click the ipywidgets button that has this catalogue key."""
        self.root.locator(f".pn-{key.replace('.', '-')}").click()

    def open_page(self, name):
        self.click(f"page:{name}")
        page = self.root.locator(f".pn-page-{name}")
        expect(page).to_be_visible()
        return page

    def make(self, move, game):
        """Click a move together, as it lights up, and play it in a twin of the table's game."""
        picks = picks_of(game.entry.position, move)
        for depth, act in enumerate(picks):
            if not act.startswith(("player:", "tile:")) or (depth and act.startswith("tile:")):
                self.root.locator(f'.pn-lit[data-act="{act}"]').wait_for()
            self.click(act)
            if depth < len(picks) - 1:
                picked = f'.pn-picked[data-act="{act}"], [data-name="picked:{act}"]'
                self.root.locator(picked).wait_for()
        if not picks:
            self.click(f"move:{move}")
        game.play(move)
        self.shows(len(game.history))

    def shows(self, entry):
        expect(self.count).to_have_text(re.compile(rf"^\s*{entry} / "))

    def photograph(self, name):
        """Keep a screenshot if SCREENSHOTS names a folder for it."""
        if folder := os.environ.get("SCREENSHOTS"):
            self.page.wait_for_timeout(800)
            self.page.screenshot(path=Path(folder) / f"{name}.png")

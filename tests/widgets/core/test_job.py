"""The background job: its outcome, progress, warnings and errors, stopping, and its backend."""

import threading

import joblib
import pytest

from pensionati.lab.running.workers import chosen_backend
from pensionati.widgets.core.base import Panel, PanelPart
from pensionati.widgets.core.job import BackgroundJob
from pensionati.words import InputError, as_text, warn


@pytest.fixture
def panel():
    made = Panel()
    yield made
    made.close()


def finish(panel, work, *done, **callbacks):
    job = BackgroundJob(panel, progress_seconds=3600)
    job.start(work, *done, **callbacks)
    job.wait()
    assert not job.running


def test_work_runs_on_another_thread_and_reports_progress_no_oftener_than_asked(panel):
    heard = []

    def work(tick):
        for page in (1, 2, 3):
            tick(page, 3)
        return threading.current_thread()

    finish(panel, work, heard.append, progress=lambda *pages: heard.append(pages))
    pages, thread = heard
    assert pages == (1, 3)
    assert thread is not threading.current_thread()


def test_warnings_are_shown_at_each_tick_and_at_the_end(panel):
    shown = []

    def work(tick):
        warn(as_text("Early."))
        tick()
        shown.append(panel.banner.html)
        warn(as_text("Late."))

    finish(panel, work)
    assert "Early." in shown[0]
    assert "<div>Early.</div><div>Late.</div>" in panel.banner.html


@pytest.mark.parametrize("done", [None, pytest.fail])
def test_an_error_goes_to_the_banner(panel, done):
    finish(panel, lambda _: 1 / 0, done)
    assert [type(error) for error in panel.errors] == [ZeroDivisionError]
    assert "ZeroDivisionError" in panel.banner.html


def test_an_error_can_be_put_better(panel):
    def failed(error):
        raise InputError("No games were played.") from error

    finish(panel, lambda _: 1 / 0, failed=failed)
    assert list(map(str, panel.errors)) == ["No games were played."]


@pytest.mark.parametrize("ticks", [True, False])
@pytest.mark.parametrize("how", ["stop", "start again", "close the part", "close the panel"])
def test_nothing_more_is_heard_of_work_that_is_stopped(panel, how, ticks):
    part, heard, threads = PanelPart(panel), [], []
    begun, go_on = threading.Event(), threading.Event()
    panel.children = (part,)
    job = BackgroundJob(part)

    def work(tick):
        threads.append(threading.current_thread())
        begun.set()
        go_on.wait(60)
        if ticks:
            try:
                tick()
            except Exception:
                heard.append("caught like a bot's error")
            heard.append("went on")

    job.start(work, heard.append, progress=lambda: heard.append("progress"))
    assert begun.wait(60)
    assert (job.running, job.waiting) == (True, False)
    if how == "start again":
        job.start(heard.append, delay=3600)
    else:
        {"stop": job.stop, "close the part": part.close, "close the panel": panel.close}[how]()
    go_on.set()
    threads[0].join(60)
    assert (heard, panel.errors) == ([], [])
    assert job.running == job.waiting == (how == "start again")
    job.stop()
    job.wait()
    assert heard == []


def test_work_has_the_backend_chosen_when_it_starts_or_else_when_the_panel_was_made(panel):
    found = []

    def ask(owner):
        finish(owner, lambda _: chosen_backend(), found.append)

    ask(panel)
    with joblib.parallel_config("threading"):
        chosen, made_within = chosen_backend(), Panel()
        ask(panel)
    ask(made_within)
    made_within.close()
    assert chosen is not None
    assert found == [None, chosen, chosen]

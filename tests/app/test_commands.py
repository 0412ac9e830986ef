"""``pensionati learn`` and ``pensionati host``: where they listen, and the links they print."""

import os
import re
import socket
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest
import segno
from tornado.httpclient import HTTPClientError

from pensionati import Journal, Rules, cli
from pensionati.app import hosting, links, running
from pensionati.words import InputError, PensionatiWarning, say
from tests.browser.driver import free_port

LESSON = Path(__file__).parents[1] / "data/formats/lesson-1.toml"
SHARE = ("--share", "--address=127.0.0.1")


@pytest.fixture
def run(stack, monkeypatch, capsys):
    """Runs a command, calls ``use`` with the links while it serves, and gives what it printed."""

    def run(*command, use=lambda *_: None):
        def serving(_):
            printed.append(capsys.readouterr().out)
            use(*re.findall(r"http\S+", printed[0]))

        printed = []
        for module in (running, hosting):
            monkeypatch.setattr(module, "run_until_stopped", serving)
        assert cli.main(list(map(str, command))) == 0
        return printed[0]

    return run


@pytest.mark.slow
def test_learn_listens_on_this_machine_only_and_leaves_nothing_behind(visit, tmp_path):
    (temp := tmp_path / "temp").mkdir()
    command = [Path(sys.executable).with_name("pensionati"), "learn", "--no-browser"]
    settings = os.environ | dict.fromkeys(("TMPDIR", "TEMP", "TMP"), str(temp))
    pipes = dict.fromkeys(("stdout", "stderr"), subprocess.PIPE)
    with psutil.Popen([*command, f"--port={free_port()}"], env=settings, **pipes) as server:
        try:
            tab = visit(re.search(r"http\S+", server.stdout.readline().decode())[0])
            tab.click("lessons:2")
            listening = [it.laddr.ip for it in server.net_connections() if not it.raddr]
            assert (listening, server.children()) == (["127.0.0.1"], [])
            assert list(tmp_path.rglob("*")) == [temp]
        finally:
            server.terminate()
        assert server.communicate(timeout=60) == (b"", b"")
    assert server.returncode == 0 or os.name == "nt"
    assert list(tmp_path.rglob("*")) == [temp]


@pytest.mark.slow
def test_a_shared_link_has_a_code_and_lasts_until_it_is_renewed(run, visit, links_folder):
    def use(link):
        seen.append(link)
        assert "The bus" in visit(link).text
        with pytest.raises(HTTPClientError, match="403"):
            visit(link.rsplit("/", 2)[0] + "/")

    seen = []
    command = ("learn", LESSON, "--rules=balanced", *SHARE, f"--port={free_port()}")
    printed = run(*command, use=use)
    run(*command, use=use)
    run(*command, "--new-link", use=use)
    assert seen[0] == seen[1] != seen[2]
    assert say("serve.trust") in printed
    assert os.name == "nt" or (links_folder / "learn").stat().st_mode & 0o077 == 0

    # Each character is two squares of the code, and a block is a light one.
    lines = [line for line in printed.splitlines() if line.startswith(("█", "▀"))]
    dark = [[it not in light for it in line] for line in lines for light in ("█▀", "█▄")]
    wanted = [list(map(bool, row)) for row in segno.make_qr(seen[0]).matrix_iter(border=2)]
    assert dark[: len(wanted)] == wanted


def test_a_port_other_than_the_usual_is_pointed_out(run, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        monkeypatch.setattr(cli, "LEARN_PORT", port := taken.getsockname()[1])
        assert say("serve.other_port", port=port) in run("learn", LESSON)


def test_host_opens_a_version_of_the_journal_with_a_link_for_each_person(run, visit):
    def use(host, red, blue):
        assert "Tuesday" in visit(host).text
        assert say("hosting.you_are", who="blue") in visit(blue).text

    Journal("design").add(Rules(hand_size=4), name="Tuesday")
    seats = ("--players=3", "--bot=Green=planner")
    command = ("host", "Tuesday", "--journal=design", *seats, *SHARE, f"--port={free_port()}")
    first = run(*command, use=use)
    assert first == run(*command) != run(*command, "--new-link")


def test_the_likeliest_address_comes_first_and_is_found_with_no_socket(monkeypatch):
    cards = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "vboxnet0": "192.168.56.1"}
    cards |= {"eth0": "10.1.2.3", "wlan0": "192.168.1.20", "eth1": "203.0.113.7", "off": "10.0.0.9"}
    found = {
        name: [SimpleNamespace(family=socket.AF_INET, address=address)]
        for name, address in cards.items()
    }
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: found)
    states = {name: SimpleNamespace(isup=name != "off") for name in cards}
    monkeypatch.setattr(psutil, "net_if_stats", lambda: states)
    monkeypatch.setattr(socket, "socket", None)
    assert links.local_addresses() == ["192.168.1.20", "10.1.2.3", "192.168.56.1", "172.17.0.1"]
    assert links.shared_address() == "192.168.1.20"
    for name in ("docker0", "vboxnet0", "eth0", "wlan0"):
        del found[name]
    with pytest.raises(InputError, match="no local network"):
        links.shared_address()


@pytest.mark.parametrize("given", ["0.0.0.0", "laptop.local", "", "192.168.1"])
def test_only_one_plain_address_can_be_chosen(given):
    with pytest.raises(InputError, match="an address of this machine"):
        links.shared_address(given)


def test_a_secret_that_is_damaged_or_cannot_be_kept_is_replaced(links_folder):
    links.kept_secret("learn")
    (links_folder / "learn").write_bytes(b"\xff short")
    assert len(links.kept_secret("learn")) == 16
    (links_folder / "folder").mkdir()
    with pytest.warns(PensionatiWarning, match="will change at the next start"):
        assert len(links.kept_secret("folder")) == 16

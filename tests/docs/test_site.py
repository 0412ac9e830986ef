"""The manual as a site: it builds, it needs no other host, and a broken link stops it."""

import re
import shutil
import subprocess
import sys

import pytest

from tests.docs.pages import ROOT

pytestmark = pytest.mark.slow


@pytest.fixture
def build(need, tmp_path):
    need("mkdocs")

    def run(folder):
        command = [sys.executable, "-m", "mkdocs", "build", "--site-dir", tmp_path / "site"]
        return subprocess.run(command, cwd=folder, capture_output=True, text=True)

    return run


def test_the_site_builds_and_loads_nothing_from_another_host(build, tmp_path):
    done = build(ROOT)
    assert done.returncode == 0, done.stderr
    elsewhere = re.compile(r"""(?:src=|<link[^>]*href=|url\(|@import )["']?(?:https?:)?//[^"')]*""")
    files = [file for file in (tmp_path / "site").rglob("*") if file.suffix in (".html", ".css")]
    assert files
    assert [found for file in files for found in elsewhere.findall(file.read_text("utf-8"))] == []


@pytest.mark.parametrize(
    ("link", "builds"),
    [("index.md#start", True), ("nowhere.md", False), ("index.md#nowhere", False)],
)
def test_a_broken_link_or_anchor_fails_the_build(build, tmp_path, link, builds):
    settings = (ROOT / "mkdocs.yml").read_text("utf-8").partition("\nnav:")[0]
    (tmp_path / "mkdocs.yml").write_text(settings, "utf-8")
    (tmp_path / "docs").mkdir()
    shutil.copy(ROOT / "docs" / "site.css", tmp_path / "docs")
    (tmp_path / "docs" / "index.md").write_text(f"# Start\n\n[A link]({link})\n", "utf-8")
    done = build(tmp_path)
    assert (done.returncode == 0) == builds
    assert ("nowhere" in done.stderr) != builds

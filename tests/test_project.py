"""The docs, the notebooks as saved, and the two lists of dependencies."""

import re
import tomllib
from pathlib import Path

import nbformat
import pytest

import pensionati
from scripts import write_options_page

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
NOTEBOOKS = sorted(ROOT.glob("notebooks/*.ipynb"))


def prose(file):
    if file.suffix == ".md":
        return file.read_text("utf-8")
    return "\n".join(c.source for c in nbformat.read(file, 4).cells if c.cell_type == "markdown")


def test_the_options_page_is_up_to_date():
    assert prose(write_options_page.PAGE) == write_options_page.page()


@pytest.mark.parametrize("file", PAGES + NOTEBOOKS, ids=lambda file: file.name)
def test_links_lead_somewhere(file):
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(file)):
        target = file.parent / name if name else file
        assert target.exists(), name
        if anchor:
            headings = re.findall(r"^#+ (.*)", prose(target), re.MULTILINE)
            slugs = [re.sub(r"[^\w -]", "", heading).replace(" ", "-") for heading in headings]
            assert anchor.lower() in map(str.lower, slugs)


def test_the_readme_lists_every_page_and_notebook():
    listed = prose(PAGES[0])
    assert [file.name for file in PAGES[1:] + NOTEBOOKS if file.name not in listed] == []


def test_every_public_name_is_in_the_docs():
    words = set(re.findall(r"\w+", " ".join(map(prose, PAGES))))
    assert set(pensionati.__all__) - words == set()


def test_the_examples_of_playing_run(capsys):
    names = {}
    for code in re.findall(r"```python\n(.*?)```", prose(ROOT / "docs/playing.md"), re.DOTALL):
        exec(code, names)
    names["table"].close()
    assert names["table"].errors == []
    assert "tile #3" in capsys.readouterr().out


@pytest.mark.parametrize("file", NOTEBOOKS, ids=lambda file: file.name)
def test_a_saved_notebook_has_pictures_and_no_widgets(file):
    text = file.read_text("utf-8")
    assert "vnd.jupyter.widget" not in text
    assert '"image/png"' in text
    cells = [cell for cell in nbformat.read(file, 4).cells if cell.cell_type == "code"]
    assert [cell.execution_count for cell in cells] == list(range(1, len(cells) + 1))
    assert not [o for c in cells for o in c.outputs if o.get("name") == "stderr" or "ename" in o]


def test_conda_gets_the_same_dependencies():
    declared = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    conda = re.findall(r"^ +- (\S+>=\S+)", (ROOT / "environment.yml").read_text(), re.MULTILINE)
    assert {name.replace("-base", "") for name in conda} == {"python>=3.11", *declared}

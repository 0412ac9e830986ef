"""The docs, the notebooks as saved, and the two lists of dependencies."""

import re
import tomllib

import nbformat
import pytest

from tests.docs.pages import DOCS, PAGES, README, ROOT, name_of

NOTEBOOKS = sorted(ROOT.glob("notebooks/*.ipynb"))


def prose(file):
    if file.suffix == ".md":
        return file.read_text("utf-8")
    return "\n".join(c.source for c in nbformat.read(file, 4).cells if c.cell_type == "markdown")


@pytest.mark.slow
@pytest.mark.parametrize("file", PAGES + NOTEBOOKS, ids=name_of)
def test_links_lead_somewhere(file):
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(file)):
        target = file.parent / name if name else file
        assert target.exists(), name
        # JupyterLab opens nothing above a notebook's folder, and a wheel has no manual.
        assert not (file in NOTEBOOKS and name.startswith("..")), name
        if anchor:
            headings = re.findall(r"^#+ (.*)", prose(target), re.MULTILINE)
            slugs = [re.sub(r"[^\w -]", "", heading).replace(" ", "-") for heading in headings]
            assert anchor.lower() in map(str.lower, slugs)


def test_the_readme_lists_every_notebook():
    assert [file.name for file in NOTEBOOKS if file.name not in prose(README)] == []


def test_the_manual_s_first_page_leads_to_every_other():
    index, api = DOCS / "index.md", DOCS / "reference" / "api.md"
    linked = {
        (page.parent / name).resolve()
        for page in (index, api)
        for name in re.findall(r"\]\(([^)#]+)", prose(page))
    }
    assert [name_of(page) for page in PAGES if page not in {README, index, *linked}] == []
    assert "(docs/index.md)" in prose(README)


def test_every_page_that_the_code_or_a_notebook_names_is_there():
    files = [*ROOT.glob("pensionati/**/*.py"), *ROOT.glob("scripts/**/*.py"), *NOTEBOOKS]
    named = {
        (name_of(file), name)
        for file in files
        for name in re.findall(r"docs/[\w/-]+\.md", file.read_text("utf-8"))
    }
    assert sorted(found for found in named if not (ROOT / found[1]).exists()) == []


@pytest.mark.parametrize("file", NOTEBOOKS, ids=lambda file: file.name)
def test_a_saved_notebook_has_pictures_and_no_widgets(file):
    text = file.read_text("utf-8")
    assert "vnd.jupyter.widget" not in text
    assert '"image/png"' in text
    cells = [cell for cell in nbformat.read(file, 4).cells if cell.cell_type == "code"]
    assert [cell.execution_count for cell in cells] == list(range(1, len(cells) + 1))
    assert not [o for c in cells for o in c.outputs if o.get("name") == "stderr" or "ename" in o]


def test_conda_gets_the_same_dependencies():
    declared = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"][
        "dependencies"
    ]
    conda = re.findall(
        r"^ +- (\S+>=\S+)", (ROOT / "environment.yml").read_text("utf-8"), re.MULTILINE
    )
    everywhere = [name for name in declared if ";" not in name]
    assert {name.replace("-base", "") for name in conda} == {"python>=3.11", *everywhere}


def test_the_package_never_leaves_a_files_encoding_to_the_computer():
    """Windows would take it for the local code page."""
    loose = re.compile(r"read_text\(\)|write_text\((?!.*utf-8)")
    files = ROOT.glob("pensionati/**/*.py")
    assert [name_of(file) for file in files if loose.search(file.read_text("utf-8"))] == []

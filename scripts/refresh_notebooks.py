"""Run notebooks and save them with still pictures in place of widgets.

    uv run python scripts/refresh_notebooks.py [notebook ...]

A saved widget shows nothing on GitHub, and an error in JupyterLab until its cell is run again.
Each notebook runs in a copy of its folder, so the files that it writes are not left behind.
"""

import os
import shutil
import sys
import tempfile
from pathlib import Path

import nbformat
from nbclient import NotebookClient

NOTEBOOKS = Path(__file__).parents[1] / "notebooks"
WIDGET = "application/vnd.jupyter.widget-view+json"
METADATA = {
    "kernelspec": {"name": "python3", "display_name": "Python 3 (ipykernel)", "language": "python"},
    "language_info": {"name": "python"},
}


def refresh(path: Path) -> None:
    book = nbformat.read(path, 4)
    with tempfile.TemporaryDirectory() as scratch:
        folder = shutil.copytree(path.parent, Path(scratch) / "notebooks")
        client = NotebookClient(
            book, kernel_name="python3", store_widget_state=False, record_timing=False
        )
        client.execute(cwd=str(folder))
    book.metadata = nbformat.from_dict(METADATA)
    for cell in book.cells:
        if cell.cell_type == "code":
            cell.outputs = [output for output in cell.outputs if _as_still(output)]
    nbformat.write(book, path)


def _as_still(output: nbformat.NotebookNode) -> bool:
    """Take the widget out of an output. False if nothing worth showing is left."""
    data = output.get("data", {})
    if data == {"text/plain": ""}:  # It was shown only while its cell ran.
        return False
    return data.pop(WIDGET, None) is None or set(data) != {"text/plain"}


if __name__ == "__main__":
    os.environ["PENSIONATI_AUTOSAVE"] = "off"
    for notebook in map(Path, sys.argv[1:] or sorted(NOTEBOOKS.glob("*.ipynb"))):
        refresh(notebook)
        print(notebook.name)

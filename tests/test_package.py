import doctest
import importlib
import subprocess
import sys
from pathlib import Path

import pytest

import pensionati

SOURCE = Path(pensionati.__file__).parent
WITH_EXAMPLES = [
    ".".join(file.relative_to(SOURCE.parent).with_suffix("").parts).removesuffix(".__init__")
    for file in sorted(SOURCE.rglob("*.py"))
    if ">>> " in file.read_text("utf-8")
]


@pytest.mark.parametrize("name", pensionati.__all__)
def test_every_public_name_is_there_and_documented(name):
    assert getattr(pensionati, name).__doc__


def test_every_lazy_name_is_public():
    assert set(pensionati._LAZY) <= set(pensionati.__all__)


def test_importing_and_playing_load_no_heavy_library():
    code = (
        "import sys, random, pensionati as p; game = p.Game(seed=1);"
        "game.play(p.bots.planner(game.view(), random.Random(0)));"
        "print(*{'matplotlib', 'pandas', 'ipywidgets', 'scipy'} & set(sys.modules))"
    )
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, check=True)
    assert loaded.stdout.split() == []


@pytest.mark.parametrize("module", WITH_EXAMPLES)
def test_the_examples_in_docstrings(module):
    failed, tried = doctest.testmod(importlib.import_module(module))
    assert tried
    assert not failed

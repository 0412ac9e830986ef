import ast
import doctest
import importlib.metadata
import inspect
import pydoc
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest
from IPython.core.completer import IPCompleter

import pensionati

SOURCE = Path(pensionati.__file__).parent
WITH_EXAMPLES = [
    ".".join(file.relative_to(SOURCE.parent).with_suffix("").parts).removesuffix(".__init__")
    for file in sorted(SOURCE.rglob("*.py"))
    if ">>> " in file.read_text("utf-8")
]


PUBLIC = {name: getattr(pensionati, name) for name in pensionati.__all__} | {
    f"bots.{name}": getattr(pensionati.bots, name) for name in pensionati.bots.__all__
}
FUNCTIONS = [name for name, it in PUBLIC.items() if inspect.isfunction(it)]
CLASSES = [name for name in pensionati.__all__ if inspect.isclass(PUBLIC[name])]


@pytest.mark.parametrize("name", FUNCTIONS)
def test_a_public_function_gives_its_arguments_and_an_example(name):
    doc = inspect.getdoc(PUBLIC[name])
    listed = re.findall(r"^ {4}\**(\w+):", doc.partition("Args:")[2], re.MULTILINE)
    assert set(inspect.signature(PUBLIC[name]).parameters) - set(listed) == set()
    assert ">>> " in doc


@pytest.mark.parametrize("name", CLASSES)
def test_a_public_class_has_a_docstring_of_its_own(name):
    doc = PUBLIC[name].__doc__
    assert doc
    assert not doc.startswith(f"{name}(")  # As a dataclass with none is given.


def test_nothing_public_escapes_those_checks():
    assert set(pensionati.__all__) - {*FUNCTIONS, *CLASSES} == {"OPTIONS", "bots"}


def test_help_and_completion_show_every_option():
    shown = pydoc.render_doc(pensionati.Rules)
    arguments = inspect.signature(pensionati.Rules).parameters
    for name, option in pensionati.OPTIONS.items():
        assert f"{name}: {option.help()}" in shown
        assert arguments[name].default == option.default
    completer = IPCompleter(namespace={"Rules": pensionati.Rules}, use_jedi=False)
    completer.text_until_cursor = "Rules(hand_"
    assert completer.python_func_kw_matches("hand_") == ["hand_size="]


def test_the_version_is_the_installed_one():
    assert pensionati.__version__ == importlib.metadata.version("pensionati")


def test_no_two_classes_share_a_name():
    names = Counter(
        name
        for file in SOURCE.rglob("*.py")
        for name in re.findall(r"^class (\w+)", file.read_text("utf-8"), re.MULTILINE)
    )
    assert "Rules" in names
    assert [name for name, count in names.items() if count > 1] == []


def test_type_checkers_see_the_same_public_names():
    listed = (SOURCE / "__init__.pyi").read_text("utf-8").partition("__all__ =")[2]
    assert sorted(ast.literal_eval(listed.strip())) == sorted(pensionati.__all__)


def test_importing_and_playing_load_no_heavy_library():
    code = (
        "import sys, random, pensionati as p; game = p.Game(seed=1);"
        "game.play(p.bots.planner(game.view(), random.Random(0)));"
        "print(*{'matplotlib', 'pandas', 'ipywidgets', 'scipy'} & set(sys.modules))"
    )
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, check=True)
    assert loaded.stdout.split() == []


@pytest.mark.parametrize("module", WITH_EXAMPLES)
def test_the_examples_in_docstrings(module, tmp_path, monkeypatch):
    if module == "pensionati.openspiel":
        pytest.importorskip("pyspiel")
    monkeypatch.chdir(tmp_path)
    failed, tried = doctest.testmod(importlib.import_module(module))
    assert tried
    assert not failed

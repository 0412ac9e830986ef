"""The Italian has one term for each thing. docs/glossary.md lists those that are used."""

import ast
import json
import re
from pathlib import Path

import pytest

from pensionati.teach.course import gather
from pensionati.words.text import catalogue

ROOT = Path(__file__).parents[2]
ACCEPTED_WHEN_READ = re.compile(r"\.(also|word)\.|^deck_file\.column\.")
"""The keys that list what people may type in their own files. They are never shown."""

# A pattern, a sentence that it bars, and what to write.
REJECTED = [
    (r"\ballenat", "bot allenati", "addestrato"),
    (r"\bbilanciat", "Le regole bilanciate", "equilibrate"),
    (r"(regole|gioco) corrett|^corrette$", "Il gioco corretto", "riveduto"),
    (r"com’è scritto", "il gioco com’è scritto", "originale"),
    (r"\btabellon", "fuori dal tabellone", "plancia"),
    (r"\bveicol", "ogni veicolo", "mezzo"),
    (r"\brival[ei]\b", "un rivale", "avversario"),
    (r"\bpianificator|\b(un|il|i) (planner|racer|camper)\b", "un camper", "the bot's Italian name"),
    (r"\bresocont", "un resoconto", "rapporto"),
    (r"\bscappatoi", "una scappatoia", "trucco"),
    (r"parte equa", "la parte equa", "quota equa"),
    (r"kit da stampare", "un kit da stampare", "kit stampa e gioca"),
    (r"vista dei giocatori", "nella vista dei giocatori", "vista giocatori"),
    (r"moss[ae] (non )?valid", "una mossa valida", "consentita"),
    (r"\ba casa\b(?! (tua|sua|propria))", "arriva a casa.", "all’ospizio"),
    (r"non ci arrivo", "Non ci arrivo", "words that do not also mean “I am too dim”"),
    (r"è (solo )?una risposta a uno scippo", "È una risposta a uno scippo", "serve a rispondere"),
    (r"\bgioc\w+ come \{", "Giochi come {who}", "gioca per"),
    (r"ma per fortuna", "Hai vinto, ma per fortuna", "per un colpo di fortuna"),
    (r"\bfallo\b", "Fallo giocare", "fai"),
    (r"\bsii il\b", "Sii il più ricco", "vince chi"),
    (
        r"\b(siete|avete|vostr[aeio]|voi|(stend|mett|ten|prend|pot|dov|scegli)ete\w*"
        r"|(lasci|agit|mescol|tir|pos|pesc)ate(l[aeio]| (il|i|le|la|a|tutte))\b)",
        "Lasciate i gettoni",
        "tu, or ognuno",
    ),
]


def _in_python(file):
    for node in ast.walk(ast.parse(file.read_text("utf-8"))):
        if isinstance(node, ast.Dict):
            pairs = zip(node.keys, node.values, strict=True)
            yield from (ast.unparse(it) for key, it in pairs if getattr(key, "value", "") == "it")


@pytest.fixture(scope="module")
def italian():
    """Every Italian sentence that is shown, with where it stands."""
    found = [(k, it["it"]) for k, it in catalogue().items() if not ACCEPTED_WHEN_READ.search(k)]
    found += [(repr(it), said["it"]) for it in gather(None) for said in it.words.values() if said]
    for file in (ROOT / "pensionati" / "variants" / "ideas").glob("*.py"):
        found += [(file.name, said) for said in _in_python(file)]
    readme = (ROOT / "README.md").read_text("utf-8")
    found.append(("README.md", readme.split("## In italiano")[1].split("\n## ")[0]))
    notebook = json.loads((ROOT / "notebooks" / "00_impara.ipynb").read_text("utf-8"))
    return [*found, *(("00_impara", "".join(cell["source"])) for cell in notebook["cells"])]


def test_no_rejected_term_is_shown(italian):
    assert {"README.md", "00_impara", "trip.py", "kind.push"} <= {place for place, _ in italian}
    faults = []
    for pattern, barred, instead in REJECTED:
        search = re.compile(pattern, re.IGNORECASE).search
        assert search(barred), pattern
        faults += [f"{at}: {m[0]!r}; write {instead}" for at, it in italian if (m := search(it))]
    assert faults == []

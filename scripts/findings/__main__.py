"""Play the studies that are missing or out of date, and rewrite the findings from them.

    uv run python -m scripts.findings [STUDY ...]

Finished games are kept in build/findings until all is done, so a stopped run carries on.
"""

import argparse
import os
import shutil
import sys
from pathlib import Path

from scripts import refresh_notebooks
from scripts.findings import pages, studies
from scripts.findings.runner import StudyRunner

ROOT = Path(__file__).parents[2]
GAMES = Path("build", "findings")
FILES = {Path(name).stem: name for name in studies.STUDIES}


def main(arguments: list[str] | None = None) -> None:
    given = _parse(arguments)
    if not given.pages_only:
        _play(given)
    written = pages.render(given.project)
    for file, text in written.texts.items():
        file.write_text(text, "utf-8", newline="\n")
    if not given.pages_only:
        for notebook in sorted(given.project.glob("notebooks/0[67]_*.ipynb")):
            refresh_notebooks.refresh(notebook)
    if written.unsupported:
        sys.exit(
            "The results no longer bear out these sentences, so the pages now leave them out. "
            "Rewrite them in scripts/findings/*.md.jinja.\n\n" + "\n\n".join(written.unsupported)
        )


def _play(given: argparse.Namespace) -> None:
    data = given.project / studies.DATA
    runner = StudyRunner(given.project / GAMES, given.jobs, given.most_games)
    for name in given.studies or FILES:
        if why := "you asked" if given.again else studies.why_play(FILES[name], data):
            print(f"Playing {name}, because {why}.", flush=True)
            studies.make(FILES[name], data, runner)
    # Kept for good, these games would pass for those of a later engine.
    if runner.folder.exists() and not any(studies.why_play(file, data) for file in FILES.values()):
        shutil.rmtree(runner.folder)


def _parse(arguments: list[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser("scripts.findings", description=__doc__.splitlines()[0])
    add = parser.add_argument
    add("studies", nargs="*", metavar="STUDY", help=f"look only at these: {', '.join(FILES)}")
    how = parser.add_mutually_exclusive_group().add_argument
    how("--pages-only", action="store_true", help="play nothing")
    how("--again", action="store_true", help="play studies even if they seem up to date")
    add("--jobs", type=int, default=-1, help="how many cores to use; all by default")
    add("--project", type=Path, default=ROOT, help="a copy of README.md, docs and notebooks to use")
    add("--most-games", type=int, metavar="N", help="try the command out with tiny studies")
    given = parser.parse_args(arguments)
    if unknown := [name for name in given.studies if name not in FILES]:
        parser.error(f"no study is called {unknown[0]}: choose from {', '.join(FILES)}")
    if given.most_games is not None and given.most_games < 1:
        parser.error("--most-games must be 1 or more")
    if given.most_games and given.project.resolve() == ROOT.resolve():
        parser.error("--most-games would replace the real results: name a copy with --project")
    if not (given.project / pages.README).is_file() or not (given.project / "docs").is_dir():
        parser.error(f"{given.project} needs a README.md and a docs folder")
    if given.pages_only or given.studies:
        data, playable = given.project / studies.DATA, [] if given.pages_only else given.studies
        for name in (name for name in FILES if name not in playable):
            if not (data / FILES[name]).exists():
                parser.error(f"the pages need the study {name}, which is missing: play it too")
    return given


if __name__ == "__main__":
    os.environ["PENSIONATI_AUTOSAVE"] = "off"
    try:
        main()
    except KeyboardInterrupt:
        sys.exit("Stopped. The same command will carry on from the games that were finished.")

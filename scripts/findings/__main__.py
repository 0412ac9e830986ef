"""Play the studies that are missing or out of date, and rewrite the findings from them.

    uv run python -m scripts.findings [STUDY ...]

The kit keeps its games and its trained bots, so a stopped run carries on.
"""

import argparse
import sys
from pathlib import Path

from scripts.findings import pages, studies

ROOT = Path(__file__).parents[2]


def main(arguments: list[str] | None = None) -> None:
    given = _parse(arguments)
    data = given.project / studies.DATA
    for name in () if given.pages_only else given.studies or studies.STUDIES:
        if why := "you asked" if given.again else studies.why_play(data, name):
            print(f"Playing {name}, because {why}.", flush=True)
            studies.make(data, name, given.jobs)
    if missing := [it for it in studies.STUDIES if not studies.file_of(data, it).exists()]:
        sys.exit(f"The pages also need these studies, which are missing: {', '.join(missing)}.")
    written = pages.render(given.project)
    for file, text in written.texts.items():
        file.write_text(text, "utf-8", newline="\n")
    if written.unsupported:
        sys.exit(
            "The results no longer bear out these sentences, so the pages now leave them out. "
            "Rewrite them in scripts/findings/*.md.jinja.\n\n" + "\n\n".join(written.unsupported)
        )


def _parse(arguments: list[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser("scripts.findings", description=__doc__.splitlines()[0])
    add, names = parser.add_argument, ", ".join(studies.STUDIES)
    add("studies", nargs="*", metavar="STUDY", help=f"look only at these: {names}")
    how = parser.add_mutually_exclusive_group().add_argument
    how("--pages-only", action="store_true", help="play nothing")
    how("--again", action="store_true", help="play studies even if they seem up to date")
    add("--jobs", type=int, default=-1, help="how many cores to use; all by default")
    add("--project", type=Path, default=ROOT, help="a copy of the repository to work in")
    given = parser.parse_args(arguments)
    if unknown := [name for name in given.studies if name not in studies.STUDIES]:
        parser.error(f"no study is called {unknown[0]}: choose from {names}")
    if not (given.project / pages.README).is_file() or not (given.project / "docs").is_dir():
        parser.error(f"{given.project} needs a README.md and a docs folder")
    return given


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        sys.exit("Stopped. The same command will carry on from the games that were finished.")

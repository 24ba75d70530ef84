"""Write a sheet of pencil-and-paper problems, with an answer key. Print it from a browser.

The same lessons, count and seed give the same sheet.
"""

import argparse
import random
from pathlib import Path

from coursekit.errors import CourseError
from coursekit.files.writing import write_atomically
from coursekit.problems.choosing import kinds_of
from coursekit.problems.lessons import LESSON_OF
from coursekit.problems.sheet import sheet_html

EXAMPLE = "coursekit practice 01-04 --count 12 --seed 7"
MOST = 200


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("lessons", nargs="*", metavar="LESSON", help="such as 02, 01-04 or a kind (default: all)")
    add("--count", type=int, default=8, metavar="N", help="how many problems (default: 8)")
    add("--seed", type=int, metavar="N", help="chooses the numbers (default: a new one)")
    add("--out", type=Path, metavar="FILE", help="the page to write (default: practice-SEED.html)")
    add("--separate-key", action="store_true", help="put the key in a file of its own")
    add("--list", action="store_true", help="list the kinds of problem, and write nothing")


def run(arguments: argparse.Namespace) -> None:
    kinds, count = kinds_of(*arguments.lessons), arguments.count
    if arguments.list:
        for kind in kinds:
            print(f"{LESSON_OF[kind.id]}  {kind.id:18}{kind.title}")
        return
    if not 1 <= count <= MOST:
        raise CourseError(f"--count must be from 1 to {MOST}.")
    seed = random.randrange(1_000_000) if arguments.seed is None else arguments.seed
    out = arguments.out or Path(f"practice-{seed}.html")
    if out.suffix.lower() not in (".html", ".htm"):
        raise CourseError("--out must end in .html. For a PDF, print that page from a browser.")
    pages = {out: sheet_html(kinds, count, seed, key=not arguments.separate_key)}
    if arguments.separate_key:
        pages[out.with_stem(f"{out.stem}-key")] = sheet_html(kinds, count, seed, problems=False)
    for path, page in pages.items():
        if path.exists() and path.read_bytes() != page.encode():
            raise CourseError(f"{path} exists already. Remove it, or choose another with --out.")
    out.parent.mkdir(parents=True, exist_ok=True)
    for path, page in pages.items():
        write_atomically(path, page)
    print(f"Wrote {' and '.join(map(str, pages))} (seed {seed}). Print from a browser.")

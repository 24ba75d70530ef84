"""Remake the table of the Federalist essays' word counts from Project Gutenberg's text."""

import argparse
from pathlib import Path

from coursekit.datasets.downloads import federalist_essays
from coursekit.datasets.federalist import TABLE, write_table
from coursekit.errors import CourseError


def main(argv: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser("python -m coursekit.datasets.remake_table", None, __doc__)
    parser.add_argument("--out", type=Path, default=TABLE, help="default: the package's own table")
    out = parser.parse_args(argv).out
    try:
        essays = federalist_essays()
        write_table(essays, out)
    except (CourseError, OSError) as error:
        raise SystemExit(str(error)) from None
    print(f"Wrote the word counts of {len(essays)} essays to {out}")


if __name__ == "__main__":
    main()

"""What a run keeps in the results folder: its seed, and each task as soon as it is scored."""

import hashlib
import json
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path

from coursekit.checking.reporting.result import Result
from coursekit.files.writing import write_atomically
from coursekit.grading.answers.documents import Cell
from coursekit.grading.scoring import Scored

SEED_FILE = "seed.txt"
JOURNAL_FILE = ".unfinished.jsonl"


def digest(cells: Iterable[Cell]) -> str:
    text = "\0".join(f"{number} {kind} {source}" for number, kind, source in cells)
    return hashlib.sha256(text.encode()).hexdigest()


def seed_for(out: Path, digests: Iterable[str]) -> str:
    """The seed of the extra cases. It is kept, so that a regrade asks the same questions.

    The first run takes it from all the hand-ins together: the same input then gives the same
    grades anywhere, and no student can know it in advance, since their own file goes into it.
    """
    file = out / SEED_FILE
    if not file.exists():
        write_atomically(file, hashlib.sha256("".join(sorted(digests)).encode()).hexdigest() + "\n")
    return file.read_text(encoding="utf-8-sig", errors="replace").strip()


def finished(out: Path) -> dict[str, Scored]:
    """What an interrupted run had scored. A line that the interruption cut short is skipped."""
    done: dict[str, Scored] = {}
    with suppress(FileNotFoundError), (out / JOURNAL_FILE).open("rb") as lines:
        for line in lines:
            with suppress(ValueError, TypeError, KeyError):
                key, scored = json.loads(line)
                results = {name: Result(**fields) for name, fields in scored["results"].items()}
                done[key] = Scored(**{**scored, "results": results})
    return done


def record(out: Path, key: str, scored: Scored) -> None:
    with (out / JOURNAL_FILE).open("a", encoding="ascii") as journal:
        journal.write("\n" + json.dumps([key, asdict(scored)]))


def close(out: Path) -> None:
    """The run is complete. The next one grades afresh."""
    (out / JOURNAL_FILE).unlink(missing_ok=True)

"""The best score so far on each exercise, kept in a file beside the notebooks."""

import json
import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from html import escape
from pathlib import Path
from typing import Any

from coursekit.checking import Lesson
from coursekit.checking.reporting.result import Result
from coursekit.files.writing import write_atomically

FORMAT = 1
LEGEND = "✓ passed   ✗ tried   ○ not attempted"
_unsaved: dict[Path, dict[str, Any]] = {}  # for a folder that cannot be written to


def _path() -> Path:
    return Path(os.environ.get("COURSEKIT_PROGRESS") or ".coursekit-progress.json").absolute()


def load() -> dict[str, Any]:
    """{exercise: {"status", "score"}}. A damaged file counts as empty: checks soon refill it."""
    with suppress(OSError, ValueError, KeyError, TypeError, AttributeError):
        saved = json.loads(_path().read_bytes())["exercises"]
        entries = {k: {"status": v["status"], "score": v["score"] + 0} for k, v in saved.items()}
        return entries | _unsaved.get(_path(), {})
    return dict(_unsaved.get(_path(), {}))


def record(result: Result) -> None:
    """Keep `result` if it is the best so far. Opening a fresh copy of a lesson loses nothing."""
    entries = load()
    best = entries.get(result.exercise)
    if result.status == "unattempted" or (best and best["score"] >= result.score):
        return
    entries[result.exercise] = {"status": result.status, "score": result.score}
    try:
        write_atomically(_path(), json.dumps({"format": FORMAT, "exercises": entries}, indent=1))
    except OSError:
        _unsaved[_path()] = entries


@dataclass(repr=False)
class Progress:
    """A table of lessons that displays itself."""

    lessons: Sequence[Lesson]
    entries: dict[str, Any]

    def _mark(self, name: str) -> str:
        if name not in self.entries:
            return "○"
        return "✓" if self.entries[name]["status"] == "passed" else "✗"

    def _rows(self) -> list[tuple[str, str, list[str]]]:
        return [
            (
                f"{lesson.id} {lesson.title}",
                self._points([lesson]),
                [f"{self._mark(exercise.id)} {exercise.id}" for exercise in lesson.exercises],
            )
            for lesson in self.lessons
        ]

    def _points(self, lessons: Sequence[Lesson]) -> str:
        exercises = [exercise for lesson in lessons for exercise in lesson.exercises]
        score = sum(self.entries[e.id]["score"] for e in exercises if e.id in self.entries)
        return f"{score:g} of {sum(e.points for e in exercises):g} points"

    def _summary(self) -> str:
        marks = [self._mark(e.id) for lesson in self.lessons for e in lesson.exercises]
        return f"{marks.count('✓')} of {len(marks)} exercises passed, {self._points(self.lessons)}"

    def __repr__(self) -> str:
        rows = [f"{name}: {points}\n    {'  '.join(marks)}" for name, points, marks in self._rows()]
        return "\n".join([self._summary(), *rows, LEGEND])

    def _repr_html_(self) -> str:
        cell = '<td style="text-align:left">{}</td>'.format
        unbroken = '<span style="white-space:nowrap;margin-right:1em">{}</span> '.format
        rows = "".join(
            f"<tr>{cell(escape(name))}{cell(unbroken(points))}"
            f"{cell(''.join(unbroken(escape(mark)) for mark in marks))}</tr>"
            for name, points, marks in self._rows()
        )
        return (
            f'<strong>{self._summary()}</strong><table style="margin-left:0;table-layout:auto">'
            f'{rows}</table><small style="white-space:pre">{LEGEND}</small>'
        )

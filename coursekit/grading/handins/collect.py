"""Sorting the files of a folder or zip by the student who handed them in."""

import re
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path

from coursekit.errors import CourseError
from coursekit.grading.handins import listing, names
from coursekit.grading.handins.listing import Entry
from coursekit.grading.handins.names import Owner
from coursekit.grading.records import HandIn, HandInFile

ADDED_BY_HAND = (1e18,)  # a file that the instructor put into a download is later than all of it
LMS_OWNERS = {names.CANVAS: names.canvas_owner, names.MOODLE: names.moodle_owner}


@dataclass
class Submissions:
    """A class's hand-ins. `feedback_names` holds each student's path in the LMS's feedback zip."""

    handins: list[HandIn] = field(default_factory=list)
    lms: str | None = None
    feedback_names: dict[str, str] = field(default_factory=dict)
    notices: list[str] = field(default_factory=list)


@contextmanager
def collect(path: Path, ignore: Collection[Path] = ()) -> Iterator[Submissions]:
    """The hand-ins at `path`, without the paths in `ignore`. They can be read inside the block."""
    if path.is_dir():
        folder = path.resolve()
        skipped = {*(other.resolve() for other in ignore), *_earlier_results(folder)}
        yield _sort(path, list(listing.list_folder(folder, skipped)))
    elif not path.exists():
        raise CourseError(f"There is no folder or zip called {path}.")
    elif path.suffix.lower() == ".ipynb":
        raise CourseError(
            f"{path.name} is one notebook. Grade the folder that holds it, or use coursekit check."
        )
    else:
        with listing.open_zip(path.name, path) as archive:
            yield _sort(path, listing.list_zip(archive, path.name))


def one_student(folder: Path) -> HandIn:
    """Everything in `folder`, as the hand-in of a student called "submission"."""
    handin = HandIn("submission")
    for entry in listing.list_folder(folder, ()):
        _add(handin, Owner(handin.student, "/".join(entry.parts)), entry)
    _note_if_empty(handin)
    return handin


def _earlier_results(folder: Path) -> list[Path]:
    """Folders that grade itself wrote, under another --out."""
    written = ("results.json", "grades.csv", "report.html", "feedback")
    return [
        report.parent
        for report in folder.glob("*/report.html")
        if all((report.parent / name).exists() for name in written)
        and not any(report.parent.glob("*.ipynb"))
    ]


def _sort(path: Path, entries: list[Entry]) -> Submissions:
    entries = _without_litter(entries)
    while (inside := _inside_only_folder(entries)) and _is_wrapping(path, entries, inside):
        entries = inside
    found = Submissions(lms=names.recognise(_top(entries)))
    owned = [(_owner(entry, found.lms), entry) for entry in entries]
    handins: dict[str, HandIn] = {}
    for owner, entry in sorted(owned, key=lambda pair: (pair[0].recency, pair[1].parts)):
        handin = handins.setdefault(owner.student, HandIn(owner.student))
        handin.name = handin.name or owner.name
        handin.late |= owner.late
        if owner.feedback:
            found.feedback_names[owner.student] = owner.feedback
        _add(handin, owner, entry)

    found.handins = sorted(handins.values(), key=lambda handin: _natural(handin.student))
    if not any(entry.read for entry in entries):
        raise CourseError(f"{path} holds no hand-ins.")
    for handin in found.handins:
        _note_if_empty(handin)
    if inside and not found.lms and len(_top(inside)) > 1:
        found.notices.append(
            f"Everything is in the folder {entries[0].parts[0]}, which is graded as one student. "
            "If it holds the whole class, grade that folder instead."
        )
    return found


def _without_litter(entries: list[Entry]) -> list[Entry]:
    """Litter leaves its folder behind, so a student who handed in nothing else is still seen."""
    kept = []
    for entry in entries:
        depth = next((i for i, part in enumerate(entry.parts) if listing.is_litter(part)), None)
        if depth != 0:
            kept.append(entry if depth is None else Entry(entry.parts[:depth]))
    return kept


def _top(entries: list[Entry]) -> set[str]:
    return {entry.parts[0] for entry in entries}


def _inside_only_folder(entries: list[Entry]) -> list[Entry]:
    """If one folder holds everything, the entries as seen from within it."""
    if len(_top(entries)) != 1:
        return []
    return [replace(entry, parts=entry.parts[1:]) for entry in entries if len(entry.parts) > 1]


def _is_wrapping(path: Path, entries: list[Entry], inside: list[Entry]) -> bool:
    """Whether the only folder holds the class, rather than the work of a class of one."""
    folder, within = entries[0].parts[0], _top(inside)
    if names.recognise({folder}) == names.MOODLE:
        return False
    if names.recognise(within):
        return True
    if path.is_dir() or any(re.match(r"\d\d_.*\.ipynb$", name) for name in within):
        return False  # files named as lessons are one student's
    return len(within) > 1 or folder == path.stem or any(len(entry.parts) > 1 for entry in inside)


def _owner(entry: Entry, lms: str | None) -> Owner:
    plain = names.plain_owner(entry.parts, is_folder=entry.read is None)
    if lms is None:
        return plain
    return LMS_OWNERS[lms](entry.parts) or replace(plain, recency=ADDED_BY_HAND)


def _add(handin: HandIn, owner: Owner, entry: Entry) -> None:
    if entry.read is None:
        return
    name = owner.file or entry.parts[-1]
    if not name.lower().endswith(".zip"):
        handin.files.append(HandInFile(name, entry.read, owner.recency))
        return
    try:
        inner = listing.list_student_zip(name, entry.read)
    except CourseError as error:  # one student's zip must not stop the class
        handin.problems.append(str(error))
        return
    for file in inner:
        assert file.read is not None
        handin.files.append(HandInFile("/".join([name, *file.parts]), file.read, owner.recency))


def _note_if_empty(handin: HandIn) -> None:
    if not handin.files and not handin.problems:
        handin.problems.append("The hand-in holds no file to grade.")


def _natural(student: str) -> tuple[str, str]:
    """A sort key that puts 9 before 10."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), student.casefold()), student

"""The instructor's marks, comments and overrides, read from the one file that they edit."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from coursekit.errors import CourseError
from coursekit.files.tables import Row, Table, comparable, read_table
from coursekit.grading.gradebook.cells import from_text, number, read_number

FILE = "marks.csv"
WORKBOOK = "marks.xlsx"  # Excel offers to save the file as this, and no mark may be lost that way
TOTAL = "total"


@dataclass(frozen=True)
class Mark:
    """One row. `answer` is the text that the instructor had before them."""

    where: str
    value: float | None
    comment: str
    answer: str


Marks = dict[str, dict[str, Mark]]  # by student, then by item


def question_item(question_id: str) -> str:
    """Question 4.1 is "Q4.1", since a spreadsheet would turn 4.1 into a number or a date."""
    return f"Q{question_id}"


class Sheet:
    """A marks file, whose rows are about `students`."""

    def __init__(self, path: Path, students: Collection[str]) -> None:
        self.table: Table = read_table(path)
        header = self.table.find_header(
            lambda row: all(row.column(name) is not None for name in ("student", "item", "mark"))
        )
        if header is None:
            raise CourseError(
                f"{path.name} needs a header with the columns student, item and mark."
            )
        self.header = header
        self.rows = self.table.below(header)
        self._students = {student.strip(): student for student in students}
        self._respelled = defaultdict(list)
        for student in students:
            self._respelled[_loosely(student)].append(student)

    def cell(self, row: Row, heading: str) -> str:
        column = self.header.column(heading)
        return "" if column is None else from_text(row.cell(column))

    def student(self, row: Row) -> str | None:
        cell = self.cell(row, "student")
        alike = self._respelled[_loosely(cell)]
        return self._students.get(cell) or (alike[0] if len(alike) == 1 else None)

    def item(self, row: Row) -> str:
        """The item in a form to compare. A row with no item is about the whole hand-in."""
        return item_key(self.cell(row, "item")) or TOTAL

    def filled(self, row: Row) -> bool:
        return bool(self.cell(row, "mark") or self.cell(row, "comment"))


def item_key(item: str) -> str:
    """One spelling for "Q4.1", "question 4.1" and "4,1", and for "Sigmoid" and "sigmoid"."""
    return re.sub(r"^(q|question) ?(?=\d)", "", comparable(item)).replace(",", ".")


def same_answer(seen: str, now: str) -> bool:
    """Whether two texts agree, apart from the signs and spaces that saving a CSV file can lose."""
    first, second = (re.sub(r"[^A-Za-z0-9]", "", text)[:10_000] for text in (seen, now))
    return first == second and bool(seen) == bool(now)


def _loosely(student: str) -> str:
    """An id without what a spreadsheet or a typist changes: 007 is saved as 7."""
    text = unicodedata.normalize("NFKC", student).strip().casefold()
    return re.sub(r"^0+(?=\d+$)|(?<=\d)[.,]00?$", "", text)


def sheets(out: Path, students: Collection[str]) -> Iterator[Sheet]:
    return (Sheet(out / name, students) for name in (FILE, WORKBOOK) if (out / name).exists())


def read_marks(
    out: Path, limits: Mapping[str, float], students: Collection[str], absent: Collection[str] = ()
) -> Marks:
    """The marks in `out`. `limits` has each item's most; the `absent` can only have a total."""
    items = {item_key(item): item for item in limits}
    marks: Marks = {}
    for sheet in sheets(out, [*students, *absent]):
        for row in filter(sheet.filled, sheet.rows):
            where = f"{sheet.table.name}, row {row.number}"
            student, item = sheet.student(row), items.get(sheet.item(row))
            if student is None:
                raise CourseError(
                    f"{where}: there is no student {sheet.cell(row, 'student')!r}. Use the id in "
                    "the first column of grades.csv."
                )
            if item is None or (sheet.cell(row, "mark") and not sheet.cell(row, "item")):
                raise CourseError(
                    f"{where}: there is no item {sheet.cell(row, 'item')!r} in the lessons being "
                    f"graded. The items are: {', '.join(limits)}."
                )
            if student in absent and item != TOTAL:
                raise CourseError(f"{where}: {student} handed in nothing, so only a total applies.")
            value = _value(where, sheet.cell(row, "mark"), item, limits[item])
            mark = Mark(where, value, sheet.cell(row, "comment"), sheet.cell(row, "answer"))
            first = marks.setdefault(student, {}).setdefault(item, mark)
            if (first.value, first.comment) != (mark.value, mark.comment):
                raise CourseError(
                    f"{where}: {item} of {student} is marked differently in {first.where}. "
                    "Keep one of the two."
                )
    return marks


def _value(where: str, cell: str, item: str, limit: float) -> float | None:
    if not cell:
        return None
    value = read_number(cell)
    if value is None or not 0 <= value <= limit:
        raise CourseError(
            f"{where}: the mark for {item} must be a number from 0 to {number(limit)}, and it is "
            f"{cell!r}."
        )
    return value

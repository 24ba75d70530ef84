"""Moodle's offline grading worksheet, and the file that its import takes."""

import re
from collections.abc import Mapping

from coursekit.errors import CourseError
from coursekit.files.tables import Row, Table, comparable
from coursekit.grading.gradebook.cells import as_text, number, read_number
from coursekit.grading.gradebook.roster import Enrolled, Gradebook
from coursekit.grading.handins.names import MOODLE

PARTICIPANT = re.compile(r"[^\W\d]\D*(\d+)")  # "Participant 12", in any language
# Feedback comments stay out of the upload, so that it cannot overwrite one.
UPLOADED = ("Identifier", "Full name", "Grade", "Maximum Grade", "Last modified (grade)")


def find_header(table: Table) -> tuple[Row, Row] | None:
    """The header as it stands, and as it would read in English."""
    if header := table.find_header(lambda row: row.column("Identifier") is not None):
        return header, header
    header = table.find_header(lambda row: len(row.cells) > len(UPLOADED))
    english = header and _by_layout(header, table.below(header))
    return (header, english) if header and english else None


def _by_layout(header: Row, rows: list[Row]) -> Row | None:
    """Every language has the same order: id, name, ..., grade, maximum, ..., two dates."""
    dates = [column for column, cell in enumerate(header.cells) if cell.endswith((")", "）"))]
    if len(dates) < 2 or not rows or not all(PARTICIPANT.fullmatch(row.cell(0)) for row in rows):
        return None
    constant = [
        column
        for column in range(3, dates[-2])
        if len(values := {read_number(row.cell(column)) for row in rows}) == 1 and all(values)
    ]
    if not constant:
        return None
    places = dict(zip((0, 1, constant[-1] - 1, constant[-1], dates[-1]), UPLOADED))
    return Row(header.number, [places.get(column, "") for column in range(len(header.cells))])


class MoodleWorksheet(Gradebook):
    lms = MOODLE

    def __init__(self, table: Table, header: Row, english: Row) -> None:
        super().__init__(table)
        self.english = english
        for name in ("Grade", "Maximum Grade", "Last modified (grade)"):
            if english.column(name) is None:
                raise CourseError(
                    f"{self.file} has no column {name!r}. Use the assignment's grading worksheet "
                    "as Moodle gives it, for an assignment that is graded in points."
                )
        self.uploaded = [name for name in UPLOADED if english.column(name) is not None]
        # Moodle's import wants its own spelling of each heading.
        self.headings = self.uploaded if header is english else self._cells(header)
        for row in table.below(header):
            self._read(row)

    def upload(self, grades: Mapping[str, float], out_of: float, title: str) -> list[list[str]]:
        rows = [self.headings]
        for student in self.students.values():
            if student.id in grades:
                ours = {"Grade": grades[student.id], "Maximum Grade": self.maximum or out_of}
                rows.append(
                    [
                        number(ours[name]) if name in ours else _kept(cell)
                        for name, cell in zip(self.uploaded, self._cells(student.row))
                    ]
                )
        return rows

    def _cell(self, row: Row, *headings: str) -> str:
        column = self.english.column(*headings)
        return "" if column is None else row.cell(column)

    def _cells(self, row: Row) -> list[str]:
        return [self._cell(row, name) for name in self.uploaded]

    def _read(self, row: Row) -> None:
        found = PARTICIPANT.fullmatch(self._cell(row, "Identifier"))
        if found is None:
            self.skip(row)
            return
        cell = self._cell(row, "Maximum Grade")
        maximum = read_number(cell)
        if maximum is None or maximum <= 0 or self.maximum not in (None, maximum):
            raise CourseError(
                f"{self.file}, row {row.number}: the Maximum Grade is {cell!r}. It must be the "
                "same positive number on every row, so download the worksheet again."
            )
        self.maximum = maximum
        logins = (self._cell(row, name) for name in ("Email address", "Username", "ID number"))
        student = Enrolled(
            found[1],
            self._cell(row, "Full name"),
            row,
            tuple(filter(None, logins)),
            self._cell(row, "Grade"),
            late="late" in comparable(self._cell(row, "Status")).split(),
            locked=comparable(self._cell(row, "Grade can be changed")) == "no",
        )
        self.enrol(student)


def _kept(cell: str) -> str:
    return cell if cell == "-" else as_text(cell)  # a lone dash is Moodle's "never"

"""Giving every written answer a row in the marks file, and keeping all that was typed there."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from coursekit.authoring.questions import Question
from coursekit.files.tables import Row
from coursekit.grading.gradebook import marks
from coursekit.grading.gradebook.cells import BYTE_ORDER_MARK, as_text, number, read_number, to_csv
from coursekit.grading.records import StudentResult

HEADINGS = ("student", "name", "item", "out of", "mark", "comment", "answer")


def updated_form(
    out: Path, students: Mapping[str, StudentResult], questions: Sequence[Question]
) -> str | None:
    """The new text of marks.csv, or None if the file is up to date and is best left untouched."""
    answers = {
        (student, marks.item_key(question.id)): {
            "student": student,
            "name": result.name,
            "item": marks.question_item(question.id),
            "out of": number(question.points),
            "answer": result.written[question.id],
        }
        for question in questions
        for student, result in students.items()
        if question.id in result.written
    }
    header, separator = Row(1, list(HEADINGS)), ","
    rows = [header.cells]
    changed = not (out / marks.FILE).exists()
    if not changed:
        sheet = marks.Sheet(out / marks.FILE, students)
        header, separator = sheet.header, sheet.table.separator or ","
        kept = {row.number: _cells(row, len(header.cells)) for row in sheet.table.rows}
        column = header.column("answer")
        for row in sheet.rows:
            now = answers.pop((sheet.student(row) or "", sheet.item(row)), {}).get("answer")
            seen = sheet.cell(row, "answer")
            # A marked row keeps the text that was marked, which is how a later change shows.
            replaceable = not seen or not sheet.cell(row, "mark")
            if now and column is not None and replaceable and not marks.same_answer(seen, now):
                kept[row.number][column], changed = as_text(now), True
        rows = list(kept.values())
    places = {header.column(heading): heading for heading in HEADINGS}
    for answer in answers.values():
        cells = (answer.get(places.get(column, ""), "") for column in range(len(header.cells)))
        rows.append([as_text(cell) for cell in cells])
    return BYTE_ORDER_MARK + to_csv(rows, separator) if changed or answers else None


def _cells(row: Row, width: int) -> list[str]:
    """A row to write back. Excel may have dropped the apostrophe that kept a cell as text."""
    cells = [row.cell(column) for column in range(max(width, len(row.cells)))]
    return [as_text(cell) if read_number(cell) is None else cell for cell in cells]

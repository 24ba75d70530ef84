"""One assignment's paperwork: checked before the slow grading, and written out after it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from coursekit.authoring.questions import written_questions
from coursekit.checking import Lesson
from coursekit.course import Course
from coursekit.errors import CourseError
from coursekit.files.writing import write_atomically
from coursekit.grading.gradebook import marks, totals, upload
from coursekit.grading.gradebook.marks_form import updated_form
from coursekit.grading.gradebook.roster import Enrolled, Gradebook
from coursekit.grading.gradebook.totals import Scheme, Standing
from coursekit.grading.handins.collect import Submissions
from coursekit.grading.pages import feedback
from coursekit.grading.pages.report import report_page
from coursekit.grading.records import StudentResult

GRADES, UPLOAD, REPORT, FEEDBACK_ZIP = "grades.csv", "upload.csv", "report.html", "feedback.zip"


@dataclass
class Outcome:
    """The final marks, and what the instructor should hear of."""

    scheme: Scheme
    standings: list[Standing]
    absent: list[Enrolled]
    notices: list[str]


class Assignment:
    def __init__(
        self,
        course: Course,
        submissions: Submissions,
        gradebook: Gradebook | None,
        out: Path,
        count_written: bool = False,
    ) -> None:
        self.course, self.submissions, self.gradebook = course, submissions, gradebook
        self.out, self.count_written = out, count_written
        self.rows = upload.match(gradebook, submissions) if gradebook else {}
        self.absent = upload.absent(gradebook, self.rows) if gradebook else []
        self.handins = [
            replace(handin, name=row.name or handin.name, late=handin.late or row.late)
            if (row := self.rows.get(handin.student))
            else handin
            for handin in submissions.handins
        ]

    def read_marks(self, lessons: Sequence[Lesson]) -> tuple[Scheme, marks.Marks]:
        """What there is to mark in `lessons`, and the marks so far. A bad row raises."""
        questions = [q for lesson in lessons for q in written_questions(self.course, lesson)]
        scheme = Scheme(lessons, questions, self.count_written)
        students = [handin.student for handin in self.handins]
        absent = {student.id for student in self.absent} - set(students)
        return scheme, marks.read_marks(self.out, scheme.limits, students, absent)

    def write(
        self,
        lessons: Sequence[Lesson],
        students: Mapping[str, StudentResult],
        notices: Sequence[str] = (),
        changes: Sequence[str] = (),
    ) -> Outcome:
        """Write the spreadsheets and pages."""
        scheme, given = self.read_marks(lessons)  # again: they may have been edited meanwhile
        if (form := updated_form(self.out, students, scheme.questions)) is not None:
            self._save(marks.FILE, form)
        marked_absent = {s.id: StudentResult(s.name) for s in self.absent if s.id in given}
        standings = totals.add_up(scheme, {**marked_absent, **students}, given)
        present = [standing for standing in standings if standing.handed_in]

        files: dict[str, str | bytes] = {}
        notices = [*self.submissions.notices, *notices, *_on_written(scheme, present)]
        if self.gradebook:
            files[UPLOAD] = upload.upload_csv(self.gradebook, self.rows, scheme, standings)
            notices += self.gradebook.notices
        pages = feedback.write_pages(self.out, scheme, present)
        if self.submissions.lms:
            files[FEEDBACK_ZIP] = feedback.feedback_zip(pages, self.submissions.feedback_names)
            for standing in present:
                if standing.student not in self.submissions.feedback_names:
                    standing.notes.append(f"Not in {FEEDBACK_ZIP}: the LMS has no file of theirs.")
        for name in (UPLOAD, FEEDBACK_ZIP):
            if name not in files and (self.out / name).exists():
                (self.out / name).unlink()  # or old grades could be uploaded by mistake
                notices.append(f"An earlier run's {name} was out of date, and has been removed.")
        files[GRADES] = totals.grades_csv(scheme, standings)
        files[REPORT] = report_page(scheme, standings, self.absent, notices, changes)
        for name, content in files.items():
            self._save(name, content)
        return Outcome(scheme, standings, self.absent, notices)

    def _save(self, name: str, content: str | bytes) -> None:
        try:
            write_atomically(self.out / name, content)
        except PermissionError:
            raise CourseError(
                f"Cannot write {self.out / name}. If a spreadsheet program has it open, close it "
                "and run the same command again."
            ) from None


def _on_written(scheme: Scheme, standings: Sequence[Standing]) -> list[str]:
    if not scheme.count_written:
        marked = sum(s.given(item) is not None for s in standings for item in scheme.written)
        advice = f"Written marks in {marks.FILE} ({marked}) count only with --count-written."
        return [advice] if marked else []
    missing = sum(
        question.id not in s.result.written and s.given(marks.question_item(question.id)) is None
        for s in standings
        for question in scheme.questions
    )
    advice = f"Written questions with no answer found ({missing}) count 0; the report says whose."
    return [advice] if missing else []

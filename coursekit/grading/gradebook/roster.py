"""What Canvas's and Moodle's gradebooks have in common: who is in the class, and a grade column."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from coursekit.errors import CourseError
from coursekit.files.tables import Row, Table


@dataclass(frozen=True)
class Enrolled:
    """A student's row. `logins` are their other ids, and `grade` is what the LMS has now."""

    id: str
    name: str
    row: Row
    logins: tuple[str, ...] = ()
    grade: str = ""
    late: bool = False
    excused: bool = False
    locked: bool = False


class Gradebook(ABC):
    """`maximum` is what the LMS marks the assignment out of, if it has the assignment yet."""

    lms: str
    maximum: float | None = None

    def __init__(self, table: Table) -> None:
        self.file = table.name
        self.students: dict[str, Enrolled] = {}
        self.notices: list[str] = []

    @abstractmethod
    def upload(self, grades: Mapping[str, float], out_of: float, title: str) -> list[list[str]]:
        """The rows to import. `grades` is by id, and no other student may get a row."""

    def scaled(self, total: float, out_of: float) -> float:
        return total * self.maximum / out_of if self.maximum and out_of else total

    def enrol(self, student: Enrolled) -> None:
        first = self.students.setdefault(student.id, student)
        if (first.name, first.grade) != (student.name, student.grade):
            raise CourseError(
                f"{self.file}: rows {first.row.number} and {student.row.number} both have the id "
                f"{student.id}, and they differ. Delete one, or export the gradebook again."
            )

    def skip(self, row: Row) -> None:
        self.notices.append(f"{self.file}, row {row.number} has no student id and was passed over.")

    def match(self, students: Iterable[str], by_login: bool) -> dict[str, Enrolled]:
        """The row of each hand-in that has exactly one, and has it alone. Names are never used."""
        rows: dict[str, set[str]] = defaultdict(set)
        for enrolled in self.students.values():
            for key in (enrolled.id, *(enrolled.logins if by_login else ())):
                rows[key.casefold()].add(enrolled.id)
        claims: dict[str, list[str]] = defaultdict(list)
        for student in students:
            if len(ids := rows[student.casefold()]) == 1:
                claims[min(ids)].append(student)
        return {by[0]: self.students[id_] for id_, by in claims.items() if len(by) == 1}

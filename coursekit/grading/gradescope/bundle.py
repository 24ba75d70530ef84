"""The zip that an instructor uploads to Gradescope."""

import json
import sysconfig
import tempfile
from collections.abc import Sequence
from pathlib import Path

from coursekit.checking import Lesson
from coursekit.course import Course, load_course
from coursekit.errors import CourseError
from coursekit.grading.gradescope.wheel import make_wheel, pinned_versions, zipped

FORMAT = 1
SETTINGS = "autograder.json"
SCRIPTS = ("setup.sh", "run_autograder")


def make_bundle(
    course: Course, lessons: Sequence[Lesson], timeout: float, visibility: str
) -> bytes:
    here = Path(__file__).parent
    wheel_name, wheel = make_wheel()
    settings = {
        "format": FORMAT,
        "course": course.file and f"course/{course.file.name}",
        "lessons": [lesson.name for lesson in lessons],
        "timeout": timeout,
        "visibility": visibility,
    }
    files = {name: (here / name).read_text(encoding="utf-8").encode() for name in SCRIPTS}
    python = sysconfig.get_python_version()  # so that both graders read the same syntax
    files["setup.sh"] = files["setup.sh"].replace(b"PYTHON_VERSION", python.encode())
    files[SETTINGS] = json.dumps(settings, indent=1).encode()
    files["requirements.txt"] = pinned_versions()
    files[wheel_name] = wheel
    return zipped(files | _private_files(course, lessons))


def _private_files(course: Course, lessons: Sequence[Lesson]) -> dict[str, bytes]:
    """The course file and the lessons' notebooks. Nothing else: the folder may hold hand-ins."""
    if course.file is None:
        return {}
    with tempfile.TemporaryDirectory() as empty:
        alone = Path(empty, course.file.name)
        alone.write_bytes(course.file.read_bytes())
        try:
            load_course(alone)
        except CourseError as error:
            raise CourseError(
                f"{course.file.name} goes to Gradescope without the files beside it, and does "
                f"not load without them. {error}"
            ) from None
    files = [course.file]
    for lesson in lessons:
        files += [course.student_notebook(lesson), course.solution_notebook(lesson)]
        if not all(file.is_file() for file in files):
            raise CourseError(f"{lesson.name} has not been built yet. Run coursekit build first.")
    return {f"course/{f.relative_to(course.root).as_posix()}": f.read_bytes() for f in files}

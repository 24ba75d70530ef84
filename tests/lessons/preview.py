"""Write a built student notebook out for proofreading: its text, and its figures as files.

python -m tests.lessons.preview 04 FOLDER
"""

import base64
import sys
from pathlib import Path

import nbformat

from coursekit.course import our_course


def preview(name, folder):
    course = our_course()
    folder.mkdir(parents=True, exist_ok=True)
    parts = []
    for number, cell in enumerate(
        nbformat.read(course.student_notebook(course.lesson(name)), 4).cells
    ):
        parts.append(f"```python\n{cell.source}\n```" if cell.cell_type == "code" else cell.source)
        for position, output in enumerate(cell.get("outputs", ())):
            data = output.get("data", {})
            if "image/png" in data:
                picture = folder / f"cell{number:02}-{position}.png"
                picture.write_bytes(base64.b64decode(data["image/png"]))
                parts.append(f"![]({picture})")
            if text := output.get("text") or data.get("text/plain"):
                parts.append(f"```output\n{text.rstrip()}\n```")
    (folder / "lesson.md").write_text("\n\n".join(parts), encoding="utf-8")
    print(*sorted(folder.iterdir()), sep="\n")


if __name__ == "__main__":
    preview(sys.argv[1], Path(sys.argv[2]))

"""A page for each student, and the zip of them that an LMS takes back."""

import hashlib
import io
import os
import re
import zipfile
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path

from coursekit.files.writing import write_atomically
from coursekit.grading.gradebook.totals import Scheme, Standing
from coursekit.grading.pages.rendering import render

FOLDER = "feedback"
OUR_MARK = b'<meta name="generator" content="coursekit">'
_UNSAFE = r'[\x00-\x1f<>:"/\\|?*]|^(?=(con|prn|aux|nul|com\d|lpt\d)(\.|$))'  # on some system


def page_names(students: Sequence[str]) -> dict[str, str]:
    """A file name for each student: their id, or if that will not do, most of it and a hash."""
    stems = {
        student: re.sub(_UNSAFE, "_", student, flags=re.IGNORECASE)
        .encode("utf-8", "replace")[:200]
        .decode("utf-8", "ignore")
        for student in students
    }
    uses = Counter(stem.casefold() for stem in stems.values())  # Ada is ada to Windows and macOS
    names = {}
    for student, stem in stems.items():
        if stem != student or uses[stem.casefold()] > 1:
            stem += "-" + hashlib.sha256(ascii(student).encode()).hexdigest()[:8]
        names[student] = f"{stem}.html"
    return names


def write_pages(out: Path, scheme: Scheme, standings: Sequence[Standing]) -> dict[str, Path]:
    """Write the pages, and remove those of students who are no longer in the class."""
    folder = out / FOLDER
    folder.mkdir(exist_ok=True)
    names = page_names([standing.student for standing in standings])
    # By way of bytes, so that any name can be written under any locale.
    paths = {student: folder / os.fsdecode(name.encode()) for student, name in names.items()}
    for stale in set(folder.glob("*.html")) - set(paths.values()):
        if stale.is_file() and OUR_MARK in stale.read_bytes():
            stale.unlink()
    for standing in standings:
        page = render("feedback.html", scheme=scheme, standing=standing)
        write_atomically(paths[standing.student], page)
    return paths


def feedback_zip(pages: Mapping[str, Path], lms_names: Mapping[str, str]) -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for student, name in lms_names.items():
            # A bare ZipInfo has a fixed date, so the same pages give the same zip.
            member = zipfile.ZipInfo(name)
            archive.writestr(member, pages[student].read_bytes(), zipfile.ZIP_DEFLATED)
    return content.getvalue()

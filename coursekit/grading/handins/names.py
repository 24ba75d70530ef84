"""What a file's path says of its owner: in a Canvas download, a Moodle one, or a plain folder."""

import re
from dataclasses import dataclass

CANVAS, MOODLE = "Canvas", "Moodle"

_UPLOAD = r"_(?:(?P<attachment>\d+)_(?P<file>.+)|(?P<entry>(?:text|link)\.html))"
_CANVAS_NAMES = (
    re.compile(r"(?P<late>LATE_)?(?P<name>)anon_(?P<id>[A-Za-z0-9]+)" + _UPLOAD, re.DOTALL),
    re.compile(r"(?P<name>.*?)(?P<late>_LATE|_late)?_(?P<id>[1-9]\d*)" + _UPLOAD, re.DOTALL),
)
_MOODLE_NAME = re.compile(
    r"(?P<name>.*?)_(?P<id>\d+)_assignsubmission_[a-z]+(?:_(?P<file>.*))?", re.DOTALL
)


@dataclass(frozen=True)
class Owner:
    """`file` is the student's own name for the file, and is empty for their folder itself.

    `feedback` is the path under which the LMS takes a page back for this student.
    """

    student: str
    file: str
    name: str = ""
    late: bool = False
    recency: tuple[float, ...] = ()
    feedback: str = ""


def canvas_owner(parts: tuple[str, ...]) -> Owner | None:
    found = next(filter(None, (pattern.fullmatch(parts[0]) for pattern in _CANVAS_NAMES)), None)
    if found is None:
        return None
    file = "/".join([found["file"] or found["entry"], *parts[1:]])
    if found["entry"]:
        return Owner(found["id"], file, found["name"], bool(found["late"]))
    # Canvas numbers uploads in order, and adds -1, -2 to a name that it has seen before.
    again = re.search(r"-(\d{1,3})\.\w+$", found["file"])
    recency = (int(found["attachment"]), int(again[1]) if again else 0)
    feedback = parts[0][: found.start("file")] + "feedback.html"
    return Owner(found["id"], file, found["name"], bool(found["late"]), recency, feedback)


def moodle_owner(parts: tuple[str, ...]) -> Owner | None:
    found = _MOODLE_NAME.fullmatch(parts[0])
    if found is None:
        return None
    if found["file"]:  # the flat form, with no folder for each student
        feedback = parts[0][: found.start("file")] + "feedback.html"
    else:
        feedback = f"{parts[0]}/feedback.html"
    file = "/".join(filter(None, [found["file"], *parts[1:]]))
    return Owner(found["id"], file, found["name"], feedback=feedback)


def plain_owner(parts: tuple[str, ...], is_folder: bool) -> Owner:
    """ada/anything.ipynb, ada.ipynb and ada.ipynb.txt are all ada's."""
    if is_folder or len(parts) > 1:
        return Owner(parts[0], "/".join(parts[1:]))
    return Owner(re.sub(r"(\.ipynb)?\.\w+$", "", parts[0], flags=re.IGNORECASE), parts[0])


def recognise(names: set[str]) -> str | None:
    """The LMS that made a folder with these names at its top, if one did."""
    if any(moodle_owner((name,)) for name in names):
        return MOODLE
    owners = [owner for name in names if (owner := canvas_owner((name,)))]
    # ada_2026_10_hw.ipynb and bob_2026_10_hw.ipynb have Canvas's form, but two names for one id.
    one_name_each = len({(o.student, o.name) for o in owners}) == len({o.student for o in owners})
    return CANVAS if owners and 2 * len(owners) >= len(names) and one_name_each else None

"""The file beside the notebooks that keeps a student's progress.

It is {"format": 1, "exercises": {...}, "practice": {...}}. Each section has its own module, and
whatever else the file holds is kept as it is.
"""

import json
import os
from contextlib import suppress
from pathlib import Path
from typing import Any

from coursekit.files.writing import write_atomically

FORMAT = 1
_unsaved: dict[Path, dict[str, Any]] = {}  # sections of a file that cannot or must not be written


def path() -> Path:
    return Path(os.environ.get("COURSEKIT_PROGRESS") or ".coursekit-progress.json").absolute()


def section(name: str) -> dict[str, Any]:
    """The entries of one section, with those that could not be saved."""
    return _section(_read() or {}, name) | _unsaved.get(path(), {}).get(name, {})


def store(name: str, entries: dict[str, Any]) -> None:
    """Replace a section. If the file cannot take it, it lasts until the kernel stops."""
    saved = _read()
    stored = _section(saved or {}, name)
    unsaved = _unsaved.setdefault(path(), {})
    unsaved[name] = {key: entry for key, entry in entries.items() if entry != stored.get(key)}
    if saved is None:
        return
    content = saved | {"format": FORMAT} | {other: section(other) for other in unsaved}
    with suppress(OSError):
        write_atomically(path(), json.dumps(content | {name: entries}, indent=1))
        del _unsaved[path()]


def warnings() -> list[str]:
    """What a student should know if their progress is not being saved."""
    if _read() is None:
        return [
            f"{path().name} is from a newer version of the workbook, or cannot be read. It is left "
            "as it is, and these scores last only until the kernel stops."
        ]
    if path() in _unsaved:
        return [f"{path()} cannot be written. New scores last only until the kernel stops."]
    return []


def _read() -> dict[str, Any] | None:
    """All that the file holds, or None if it must be left alone: unreadable, or of a newer format.

    A damaged file counts as empty, since checks soon refill it.
    """
    try:
        saved = json.loads(path().read_bytes())
    except (FileNotFoundError, ValueError, RecursionError):
        return {}
    except OSError:
        return None
    if not isinstance(saved, dict):
        return {}
    return saved if saved.get("format", FORMAT) == FORMAT else None


def _section(saved: dict[str, Any], name: str) -> dict[str, Any]:
    entries = saved.get(name)
    return entries if isinstance(entries, dict) else {}

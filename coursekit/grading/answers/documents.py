"""From the bytes of a handed-in file to its cells. Outputs and metadata are never looked at."""

import json
import re
import sys
from itertools import groupby
from pathlib import PurePosixPath
from typing import Any, NamedTuple

from coursekit.errors import CourseError
from coursekit.files.tables import file_text

MAX_SOURCE = 2_000_000  # characters in all the cells of one file
MAX_CELLS = 5_000
SIGNATURES = {
    b"%PDF": "a PDF",
    b"PK\x03\x04": "a zip archive or an Office document",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"{\\rtf": "a rich-text document",
}
# How Jupyter, jupytext, VS Code and Spyder mark the start of a cell in a script.
CELL_MARK = re.compile(r"^# ?(?:In ?\[[ \d*]*\]:?|%%(?: .*)?)[ \t]*(?:\n|\Z)", re.MULTILINE)


class Cell(NamedTuple):
    """`kind` is "code", "text" (Markdown, raw or comments) or "script" (a file with no cells)."""

    number: int
    kind: str
    source: str


def read_cells(name: str, content: bytes) -> tuple[Cell, ...]:
    """The cells of a notebook or script, whatever its name. CourseError says why there are none."""
    for signature, what in SIGNATURES.items():
        if content.startswith(signature):
            raise CourseError(f"{name} is {what}, not a notebook.")
    try:
        text = file_text(name, content).lstrip("\ufeff").strip() if content else ""
    except CourseError:
        raise CourseError(f"{name} is a binary file, not a notebook.") from None
    if not text:
        raise CourseError(f"{name} is empty.")
    if text.startswith("<"):
        raise CourseError(f"{name} is a web page (HTML), not a notebook.")
    if text.startswith("{"):
        parts = _notebook_parts(name, text)
    elif PurePosixPath(name).suffix.lower() == ".py" or re.search(r"^def \w+\(", text, re.M):
        _check_size(name, len(text), 0)
        parts = _script_parts(_clean(text))
    else:
        raise CourseError(f"{name} is neither a notebook nor a Python script.")
    _check_size(name, sum(len(source) for _, _, source in parts), len(parts))
    # Most cells are the lesson's own, and a whole class then shares one copy of each.
    return tuple(Cell(number, kind, sys.intern(source)) for number, kind, source in parts)


def _check_size(name: str, characters: int, cells: int) -> None:
    if characters > MAX_SOURCE or cells > MAX_CELLS:
        raise CourseError(
            f"{name} is past the limit of {MAX_CELLS:,} cells and {MAX_SOURCE:,} characters of "
            "code and text."
        )


def _notebook_parts(name: str, text: str) -> list[tuple[int, str, str]]:
    try:
        notebook = json.loads(text, strict=False)
    except (ValueError, RecursionError) as error:
        where = f" at line {error.lineno}" if isinstance(error, json.JSONDecodeError) else ""
        raise CourseError(f"{name} is cut off or damaged: it is not valid JSON{where}.") from None
    sheets = notebook.get("worksheets")  # format 3
    holder = sheets[0] if isinstance(sheets, list) and sheets else notebook
    cells = holder.get("cells") if isinstance(holder, dict) else None
    if not isinstance(cells, list):
        raise CourseError(f"{name} is JSON, but not a notebook: it has no cells.")
    return [
        (number, "code" if cell.get("cell_type", "code") == "code" else "text", _source(cell))
        for number, cell in enumerate(cells, start=1)
        if isinstance(cell, dict)
    ]


def _source(cell: dict[str, Any]) -> str:
    source = cell.get("source", cell.get("input"))
    lines = source if isinstance(source, list) else [source]
    return _clean("".join(line for line in lines if isinstance(line, str)))


def _clean(text: str) -> str:
    """One kind of line ending, and no half of a surrogate pair, which no file could store."""
    return text.replace("\r\n", "\n").replace("\r", "\n").encode("utf-8", "replace").decode()


def _script_parts(text: str) -> list[tuple[int, str, str]]:
    """An exported notebook has its Markdown in comments, so each run of them is a text cell too."""
    chunks = CELL_MARK.split(text)
    parts = []
    for number, chunk in enumerate(chunks, start=int(len(chunks) == 1)):
        parts.append((number, "code" if len(chunks) > 1 else "script", chunk.strip("\n")))
        for comment, lines in groupby(chunk.split("\n"), key=lambda line: line.startswith("#")):
            if comment:
                parts.append((number, "text", "\n".join(re.sub("^# ?", "", x) for x in lines)))
    return parts

"""Reading JSON Lines, or a JSON list of objects, as a table with a column for each key."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from coursekit.errors import CourseError
from coursekit.files.tables import MAX_ROWS, Row, Table, comparable, read_bytes, text_and_encoding

SUFFIXES = {".jsonl", ".ndjson", ".json"}
MAX_KEYS = 200
NESTED = "\0"  # stands for a list or an object, which can be neither a text nor a label
BETWEEN = re.compile(r"[\s,\[\]\ufeff]*")  # so a list of objects reads like lines of them


def read_json_lines(path: Path, encoding: str | None) -> Table:
    """The header is row 0, and every other row has the number of the line on which it starts."""
    text, encoding = text_and_encoding(path.name, read_bytes(path), encoding)
    text = re.sub(r"\r\n?", "\n", text)
    keys: dict[str, str] = {}  # each key's first spelling
    rows: list[Row] = []
    for line, record in _objects(path.name, text):
        values = {
            keys.setdefault(comparable(key), key): _cell(value) for key, value in record.items()
        }
        if len(values) < len(record):
            raise CourseError(f"{path.name}, line {line}: two keys differ only in spelling.")
        if len(keys) > MAX_KEYS or len(rows) >= MAX_ROWS:
            raise CourseError(
                f"{path.name} is past the limit of {MAX_KEYS} keys and {MAX_ROWS:,} objects."
            )
        if any(values.values()):
            rows.append(Row(line, [values.get(key, "") for key in keys.values()]))
    if not rows:
        raise CourseError(f"{path.name} is empty.")
    return Table(path.name, [Row(0, list(keys.values())), *rows], None, encoding)


def _objects(name: str, text: str) -> Iterator[tuple[int, dict[str, Any]]]:
    # Numbers stay as they were typed, and a tab may stand in a string.
    decoder = json.JSONDecoder(parse_int=str, parse_float=str, strict=False)
    line, start, end = 1, 0, 0
    while (gap := BETWEEN.match(text, end)) and gap.end() < len(text):
        line += text.count("\n", start, gap.end())
        start = gap.end()
        try:
            record, end = decoder.raw_decode(text, start)
        except (json.JSONDecodeError, RecursionError) as error:
            cause = getattr(error, "msg", "Nested too deeply")
            raise _not_an_object(name, line, f"is not valid JSON ({cause})") from None
        if not isinstance(record, dict):
            raise _not_an_object(name, line, "is not a JSON object")
        yield line, record


def _not_an_object(name: str, line: int, problem: str) -> CourseError:
    return CourseError(
        f'{name}, line {line} {problem}. A line looks like {{"text": "...", "label": "..."}}.'
    )


def _cell(value: Any) -> str:
    if isinstance(value, list) and len(value) <= 1:  # labelling tools write ["positive"]
        value = value[0] if value else None
    if isinstance(value, list | dict):
        return NESTED
    if value is None or value != value:  # pandas writes a missing value as NaN
        return ""
    return str(value).encode("utf-8", "replace").decode().strip()  # half an emoji cannot print

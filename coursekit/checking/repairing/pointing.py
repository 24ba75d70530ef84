"""Telling the student where a repair is, and what kind of thing to look at, but not what it is."""

from collections.abc import Sequence
from typing import NamedTuple

from coursekit.checking.repairing.orders import Change, Line
from coursekit.checking.reporting.cards import INDENT

# Each completes "Look at ...".
SUBJECTS = {
    "operator": "the operator",
    "comparison": "the comparison",
    "condition": "the condition",
    "constant": "the constant",
    "name": "the name",
    "value": "the value that is used here",
    "index": "the index",
    "axis": "the axis",
    "range": "what the loop or range runs over",
    "order": "the order",
    "arguments": "the arguments",
    "call": "the call",
    "sign": "the sign",
    "brackets": "the brackets",
    "shape": "the shape",
    "type": "the type",
    "extra": "whether every part of this is needed",
    "incomplete": "what this expression leaves out",
    "unfinished": "what must be done to this value before it is used",
    "every-item": "whether every item should count",
    "indent": "the indentation",
    "place": "where this line stands",
    "branch": "when this branch is reached",
    "keyword": "the keyword",
    "leftover": "whether this line is needed",
    "result": "what happens to the result",
    "return": "what is returned",
    "copy": "whether this works on a copy or on the original",
    "first-value": "what happens the first time that a key is met",
    "missing-copy": "whether this works on a copy or on the original",
    "initial-value": "where this name gets its first value",
    "special-input": "which values this can have",
    "missing-step": "what else must happen at this point",
    "missing-return": "what is returned",
}
# These changes add a line, so they are next to the line that is shown.
BESIDE = {
    "missing-copy": "before",
    "initial-value": "before",
    "special-input": "before",
    "missing-step": "after",
    "missing-return": "after",
}
NUMBERS = {1: "One change", 2: "Two changes", 3: "Three changes"}


class Pointer(NamedTuple):
    """What a repair adds to a result."""

    message: str
    lines: list[str]
    key: str


def pointer(
    changes: Sequence[Change], listing: Sequence[Line], exercise: str, claim: str
) -> Pointer | None:
    """`claim` completes "One change to line 4 would ..."."""
    if not changes or not all(c.kind in SUBJECTS and 0 <= c.line < len(listing) for c in changes):
        return None
    changes = sorted(changes, key=lambda change: (change.line, change.start))
    paragraphs = []
    for change in changes:
        line = listing[change.line]
        place = f"line {line.number}" + ("" if line.function == exercise else f" of {line.function}")
        subject = SUBJECTS[change.kind]
        if len(changes) == 1:
            where = BESIDE.get(change.kind, "to")
            paragraphs.append(f"One change {where} {place} would {claim}. Look at {subject}.")
        else:
            where = BESIDE.get(change.kind, "on").capitalize()
            paragraphs.append(f"{where} {place}, look at {subject}.")
        paragraphs.append(_marked(line, change))
    if len(changes) > 1:
        paragraphs.insert(0, f"{NUMBERS[len(changes)]} together would {claim}.")
    positions = dict.fromkeys(change.line for change in changes)
    key = "+".join(sorted({change.kind for change in changes}))
    return Pointer("\n".join(paragraphs), [_printable(listing[p].text).strip() for p in positions], key)


def _marked(line: Line, change: Change) -> str:
    """The line with its number, and carets under the part to look at."""
    margin = f"{line.number} | "
    start, end = (len(_printable(line.text[: max(column, 0)])) for column in (change.start, change.end))
    carets = " " * (len(margin) + start) + "^" * max(end - start, 1)
    return f"{INDENT}{margin}{_printable(line.text)}\n{INDENT}{carets}"


def _printable(text: str) -> str:
    return "".join(char if char.isprintable() else "?" for char in text.expandtabs(4))

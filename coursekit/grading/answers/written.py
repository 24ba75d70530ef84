"""Written answers, found by their visible heading."""

import re
from collections.abc import Collection, Sequence

from coursekit.authoring.questions import PLACEHOLDER, QUESTION
from coursekit.grading.answers.documents import Cell
from coursekit.grading.answers.statements import statements_of
from coursekit.grading.answers.templates import squeezed

HEADING = re.compile(
    r"^[#*_ \t\"]*(?:(?:your|my|model) +)?answer +(?:to|for) +question +([\w.]*[^\W_])[*_:. \t]*",
    re.IGNORECASE | re.MULTILINE,
)
UNWRITTEN = re.compile(rf"[*_]?{re.escape(PLACEHOLDER.strip('*.'))}\.?[*_]?", re.IGNORECASE)
SECTION = re.compile(r"\s*#{1,3} ")
MAX_ANSWER = 20_000


def written_answers(cells: Sequence[Cell], provided: Collection[str]) -> dict[str, str]:
    """{question: text}. An answer runs on through the cells that the student added below it.

    If its heading was typed over, what stands below the question is taken. Of two, the last counts.
    """
    # A script's comments come twice: within its code, and as text cells of the same number.
    as_text = {cell.number for cell in cells if cell.kind == "text" and HEADING.search(cell.source)}
    cells = [cell for cell in cells if cell.kind == "text" or cell.number not in as_text]
    answers = {}
    for position, cell in enumerate(cells):
        if "question" not in cell.source.lower():
            continue
        below = _added_below(cells[position + 1 :], provided)
        _, *pieces = HEADING.split(cell.source)
        found = [[question, text] for question, text in zip(pieces[::2], pieces[1::2])]
        if not found and cell.kind == "text" and (question := QUESTION.search(cell.source)):
            found = [[question[1], _typed_after_the_question(cell.source, provided)]]
        for part in found:
            text = part[1] if cell.kind == "text" else re.split(r'"""|\n## ', part[1])[0]
            text = "\n\n".join([text.strip(), *below] if part is found[-1] else [text])
            if text := UNWRITTEN.sub("", text).strip():
                answers[part[0]] = text[:MAX_ANSWER]
    return answers


def _added_below(cells: Sequence[Cell], provided: Collection[str]) -> list[str]:
    added = []
    for cell in cells:
        if squeezed(cell.source) in provided:
            break
        if cell.kind == "text" and (SECTION.match(cell.source) or HEADING.search(cell.source)):
            break
        if cell.kind != "text" and any(s.text in provided for s in statements_of([cell])):
            break
        added.append(cell.source.strip())
    return added


def _typed_after_the_question(source: str, provided: Collection[str]) -> str:
    lines = source.split("\n")
    ends = (n for n in range(1, len(lines[:200]) + 1) if squeezed(" ".join(lines[:n])) in provided)
    return "\n".join(lines[next(ends, len(lines)) :])

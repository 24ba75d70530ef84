"""A student notebook as a chapter: what each kind of cell becomes on the page."""

import ast
import re
from collections.abc import Collection, Iterator
from functools import cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from nbformat import NotebookNode

from coursekit.authoring.questions import QUESTION
from coursekit.checking import Exercise, Lesson, OpenTask
from coursekit.site import outputs
from coursekit.site.handouts import has_tag
from coursekit.site.prose import Heading, Piece, highlighted, pieces_of

NEIGHBOURS = re.compile(r"(\[(← Previous|Next): .*?\]\(.*?\.ipynb\)( · )?)+")


@cache
def parts() -> Any:
    """The macros of templates/parts.html."""
    environment = Environment(
        loader=PackageLoader("coursekit.site"), autoescape=True, undefined=StrictUndefined
    )
    environment.filters["highlighted"] = highlighted
    return environment.get_template("parts.html").module


def chapter(
    lesson: Lesson, notebook: NotebookNode, pages: Collection[str], files: dict[str, bytes]
) -> list[Piece]:
    """The page, which starts with its title. Its pictures are added to `files`."""
    pieces = [piece for piece in _pieces(lesson, notebook, pages, files) if piece]
    first = pieces[0] if pieces else ""
    if isinstance(first, Heading) and first.level == 1:
        title, pieces = first, pieces[1:]
    else:
        title = Heading(1, f"{lesson.id} · {lesson.title}")
    if not any(_call(cell, "progress") for cell in notebook.cells):
        pieces.append(parts().progress(lesson))
    return [title, parts().opening(lesson), *pieces]


def _pieces(
    lesson: Lesson, notebook: NotebookNode, pages: Collection[str], files: dict[str, bytes]
) -> Iterator[Piece]:
    exercises = iter(lesson.exercises)
    question = ""
    for cell in notebook.cells:
        if has_tag(cell, "answer"):
            yield parts().written_answer(question, cell)
        elif cell.cell_type != "code":
            if has_tag(cell, "question"):
                question = next(QUESTION.finditer(cell.source))[1]
            if not NEIGHBOURS.fullmatch(cell.source):  # the theme has links of its own
                yield from pieces_of(cell.source, pages)
        elif has_tag(cell, "exercise"):
            yield _exercise(next(exercises), lesson, cell)
        elif quiz := _call(cell, "quiz"):
            text, choices = map(ast.literal_eval, quiz.args)
            yield parts().quiz(cell.id, text, choices, ast.literal_eval(quiz.keywords[0].value))
        elif _call(cell, "progress"):
            yield parts().progress(lesson)
        elif not (_call(cell, "check") or "\ncoursekit.declare(" in cell.source):
            yield _code(cell, files)


def _exercise(exercise: Exercise, lesson: Lesson, cell: NotebookNode) -> str:
    is_private = exercise.id in lesson.rules.secret
    return parts().exercise(exercise, cell, isinstance(exercise, OpenTask), is_private)


def _code(cell: NotebookNode, files: dict[str, bytes]) -> str:
    # The verdict on the untouched stub says nothing about the reader's answer.
    ends_in_check = cell.source.rpartition("\n")[2].startswith("check(")
    stored = [o for o in cell.outputs if not (ends_in_check and o.output_type == "execute_result")]
    output = "".join(outputs.shown(each, files) for each in stored)
    return parts().code(cell.source, output, has_tag(cell, "supplied"), has_tag(cell, "reveal"))


def _call(cell: NotebookNode, function: str) -> ast.Call | None:
    """The call of `function`, if the cell holds nothing else."""
    if cell.cell_type != "code" or (function == "quiz" and not has_tag(cell, "quiz")):
        return None
    try:
        body = ast.parse(cell.source).body
    except SyntaxError:  # IPython's magics
        return None
    match body:
        case [ast.Expr(ast.Call(func=ast.Name(name)) as call)] if name == function:
            return call
    return None

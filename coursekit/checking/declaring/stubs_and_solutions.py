"""The text of an exercise's stub and solution, both read from its reference function."""

import ast
import inspect
import textwrap
from pathlib import Path

from coursekit.checking.declaring.exercise import Exercise, Lesson
from coursekit.checking.running.bytecode import words_in


def stub(exercise: Exercise) -> str:
    """The signature and docstring, with a place to write."""
    source = textwrap.dedent(inspect.getsource(exercise.reference))
    definition = ast.parse(source).body[0]
    assert isinstance(definition, ast.FunctionDef)
    first = definition.body[0]
    end = first.end_lineno if ast.get_docstring(definition) else first.lineno - 1
    head = source.splitlines()[definition.lineno - 1 : end]
    return "\n".join([*head, "    # Your code here.", "    raise NotImplementedError"])


def solution_code(exercise: Exercise, lesson: Lesson) -> str:
    """The reference function below the imports that it needs, so that it passes when pasted."""
    source = textwrap.dedent(inspect.getsource(exercise.reference)).rstrip()
    used = {node.id for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Name)}
    called = words_in(exercise.reference.__code__).globals
    imports = _imports(
        exercise, used - {other.id for other in lesson.exercises} - {*lesson.provided}
    )
    if earlier := sorted(called & {*lesson.provided}):
        imports.append(f"from coursekit.reference import {', '.join(earlier)}")
    return "\n".join([*imports, "", "", source]).lstrip()


def _imports(exercise: Exercise, names: set[str]) -> list[str]:
    """The import statements of the reference's module that bind any of `names`."""
    module = Path(exercise.reference.__code__.co_filename).read_bytes()
    statements = []
    for node in ast.parse(module).body:
        if isinstance(node, ast.Import | ast.ImportFrom):
            node.names = [a for a in node.names if (a.asname or a.name).split(".")[0] in names]
            statements += [ast.unparse(node)] if node.names else []
    return statements

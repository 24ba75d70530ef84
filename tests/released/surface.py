"""The public surface, a line for each thing that a user's code may rely on.

After adding to it: python -m tests.released.surface
"""

import inspect
import re
from importlib import import_module
from pathlib import Path

from coursekit import reference
from coursekit.cli import COMMANDS, make_parser
from coursekit.course import our_course

FILE = Path(__file__).with_name("surface.txt")
PACKAGES = ["", ".checking", ".datasets", ".errors", ".figures", ".models"]


def _public_objects():
    for name in PACKAGES:
        package = import_module(f"coursekit{name}")
        yield from ((f"coursekit{name}.{n}", getattr(package, n)) for n in package.__all__)
    course = our_course()
    yield from ((f"coursekit.reference.{n}", getattr(reference, n)) for n in course.exercises)
    for lesson in course.lessons:  # what a student's copy of a lesson calls
        source = course.source(lesson).read_text(encoding="utf-8")
        for module, alias in re.findall(r"from coursekit\.figures import (\w+) as (\w+)", source):
            plots = import_module(f"coursekit.figures.{module}")
            for name in set(re.findall(rf"\b{alias}\.(\w+)", source)):
                yield f"{plots.__name__}.{name}", getattr(plots, name)


def surface():
    lines = set()
    for name, value in _public_objects():
        lines.add(name)
        if inspect.isfunction(value) or (inspect.isclass(value) and "__init__" in vars(value)):
            for position, parameter in enumerate(inspect.signature(value).parameters.values()):
                place = "" if parameter.kind is parameter.KEYWORD_ONLY else f"{position}:"
                optional = "" if parameter.default is parameter.empty else "="
                lines.add(f"{name}({place}{parameter.name}{optional})")
    lines |= {f"exercise {le.name} {e.id}" for le in our_course().lessons for e in le.exercises}
    [commands] = make_parser(COMMANDS)._subparsers._group_actions
    for command, parser in commands.choices.items():
        lines |= {f"coursekit {command} {flag}" for flag in parser._option_string_actions}
    return lines


if __name__ == "__main__":
    released = FILE.read_text(encoding="utf-8").splitlines() if FILE.exists() else []
    FILE.write_text("\n".join(sorted({*released, *surface()})) + "\n", encoding="utf-8")

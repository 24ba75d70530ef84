"""Finding the exercises of a lesson's folder, so that nobody keeps a list of them."""

from importlib import import_module
from inspect import isfunction
from pkgutil import iter_modules

from coursekit.checking import Exercise


def exercises_in(package: str) -> list[Exercise]:
    """The `EXERCISE` of each file, in the order of their functions in the reference's file."""
    names = [module.name for module in iter_modules(import_module(package).__path__)]
    modules = [import_module(f"{package}.{name}") for name in names]
    exercises = [module.EXERCISE for module in modules if hasattr(module, "EXERCISE")]
    return sorted(exercises, key=_line_of_reference)


def _line_of_reference(exercise: Exercise) -> int:
    reference = exercise.reference
    functions = vars(reference).values() if isinstance(reference, type) else [reference]
    return min(function.__code__.co_firstlineno for function in functions if isfunction(function))

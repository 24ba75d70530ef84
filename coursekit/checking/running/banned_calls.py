"""Noticing an answer that hands its work to coursekit, scikit-learn or scipy.special.

Python functions are seen as they are called, so no alias hides them and an unused import costs
nothing. Most of scipy.special is compiled and cannot be seen that way; those functions are
looked for among the objects that the answer's code can reach.
"""

import sys
from collections.abc import Iterable
from functools import lru_cache
from types import CodeType, FrameType, FunctionType, ModuleType
from typing import Any

import numpy as np

from coursekit.checking.running.bytecode import Words

WATCHED = (
    "coursekit.reference",
    "coursekit.models",
    "coursekit.exercises",
    "sklearn",
    "scipy.special",
)


class Watch:
    """A profile function that keeps, in `found`, the first forbidden call that it sees."""

    def __init__(self, allowed: Iterable[Any], entry: CodeType) -> None:
        self.allowed: set[CodeType] = set()
        self.entry = entry  # the frame that calls the answer; those above it do not matter
        self.found = ""
        self.allow(allowed)

    def allow(self, callables: Iterable[Any]) -> None:
        for item in callables:
            self.allowed.update(_codes(item))

    def notice(self, frame: FrameType, event: str, _: Any) -> None:
        if event != "call" or self.found:
            return
        module = frame.f_globals.get("__name__")
        if type(module) is str and module.startswith(WATCHED) and not self._excused(frame):
            public = [part for part in module.split(".") if not part.startswith("_")]
            self.found = ".".join([*public, frame.f_code.co_qualname])

    def _excused(self, frame: FrameType) -> bool:
        """Whether the call is part of an import, an allowed function or the rest of SciPy."""
        caller: FrameType | None = frame
        while caller is not None and caller.f_code is not self.entry:
            module = str(caller.f_globals.get("__name__"))
            if caller.f_code in self.allowed or "importlib" in module:
                return True
            if module.startswith("scipy.") and not module.startswith(("scipy.special", "scipy._")):
                return True
            caller = caller.f_back
        return False


def _codes(item: Any) -> list[CodeType]:
    """The code of a function, or of all the methods of a callable object."""
    functions = [item] if isinstance(item, FunctionType) else vars(type(item)).values()
    return [function.__code__ for function in functions if isinstance(function, FunctionType)]


def compiled_special_function(objects: list[Any], words: Words) -> str:
    """The name of a compiled scipy.special function that the answer reaches, or ""."""
    special = sys.modules.get("scipy.special")
    if special is None:
        return ""
    ours = _ufuncs(special)
    for value in objects:
        if isinstance(value, np.ufunc) and ours.get(value.__name__) is value:
            return f"scipy.special.{value.__name__}"
    modules = {value.__name__ for value in objects if isinstance(value, ModuleType)}
    if any(name == "scipy" or name.startswith("scipy.special") for name in modules | words.strings):
        # `np.log1p` is NumPy's, although scipy.special has one too.
        names = sorted((words.attributes | words.strings) & (ours.keys() - vars(np).keys()))
        return f"scipy.special.{names[0]}" if names else ""
    return ""


@lru_cache(maxsize=1)
def _ufuncs(special: ModuleType) -> dict[str, np.ufunc]:
    return {name: value for name, value in vars(special).items() if isinstance(value, np.ufunc)}

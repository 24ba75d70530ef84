"""Noticing an answer that hands its work to a library or to a finished solution.

Python functions are seen as they are called, so no alias hides them and an unused import costs
nothing. Compiled functions cannot be seen that way. They are looked for among the objects and
names that the answer's code can reach.
"""

import sys
from collections.abc import Iterable
from functools import lru_cache
from types import BuiltinFunctionType, CodeType, FrameType, FunctionType, ModuleType
from typing import Any

import numpy as np

from coursekit.checking.running.bytecode import Words
from coursekit.checking.running.protocol import Ban

COMPILED = (np.ufunc, BuiltinFunctionType)


class Watch:
    """`notice` is a profile function. It keeps the names of the banned calls in `found`.

    `objects` and `words` are what the answer can reach. `entry` is the code that calls the answer.
    """

    def __init__(self, ban: Ban, objects: list[Any], words: Words, entry: CodeType) -> None:
        self.ban, self.objects, self.words, self.entry = ban, objects, words, entry
        self.packages = tuple({name.partition(".")[0] for name in ban.names})
        self.excused: set[CodeType] = set()
        self.found: dict[str, None] = {}  # in the order of the calls
        self.allow(ban.references)

    def allow(self, callables: Iterable[Any]) -> None:
        for item in callables:
            self.excused.update(_codes(item))

    def notice(self, frame: FrameType, event: str, _: Any) -> None:
        if event != "call":
            return
        module = frame.f_globals.get("__name__")
        if type(module) is not str or not module.startswith(self.packages):
            return
        if self._is_banned(frame) and not self._is_excused(frame):
            self.found[_public_name(module, frame.f_code.co_qualname)] = None

    def verdict(self) -> str:
        """The name of a banned function that the answer uses, or "" if there is none."""
        if not self.found:
            return self._compiled_function()
        # A library's decorators and helpers are called too. Prefer what the student wrote.
        written = self.words.globals | self.words.attributes
        written |= {str(getattr(item, "__name__", "")) for item in self.objects if callable(item)}
        plain = [name.removesuffix(".__init__") for name in self.found if "<" not in name]
        named = [name for name in plain if name.rpartition(".")[2] in written]
        return (named or plain or [next(iter(self.found)).partition(".")[0]])[0]

    def _is_banned(self, frame: FrameType) -> bool:
        module, name = str(frame.f_globals.get("__name__")), frame.f_code.co_qualname
        return _bans(self.ban.names, self.ban.exceptions, module, name)

    def _is_excused(self, frame: FrameType) -> bool:
        """Whether it runs for an import, an earlier reference, or an allowed library call."""
        package, inside_package = _package_of(frame), True
        outermost = frame  # the library function that the student's own code called
        caller: FrameType | None = frame
        while caller is not None and caller.f_code is not self.entry:
            if caller.f_code in self.excused or _package_of(caller).endswith("importlib"):
                return True
            inside_package = inside_package and _package_of(caller) == package
            if inside_package and "<" not in caller.f_code.co_qualname:  # not a decorator
                outermost = caller
            caller = caller.f_back
        return not self._is_banned(outermost)

    def _compiled_function(self) -> str:
        imported = {value.__name__ for value in self.objects if isinstance(value, ModuleType)}
        packages = {name.partition(".")[0] for name in imported | self.words.strings}
        spelled = self.words.attributes | self.words.strings
        reached = {id(value) for value in self.objects}
        banned = _compiled(self.ban.names, self.ban.exceptions, len(sys.modules))
        for dotted, function in banned.items():
            package, *_, name = dotted.split(".")
            # `np.log1p` is NumPy's, although scipy.special has one too.
            is_theirs = package in packages and (package == "numpy" or name not in vars(np))
            if id(function) in reached or (is_theirs and name in spelled):
                return dotted
        return ""


def _package_of(frame: FrameType) -> str:
    return str(frame.f_globals.get("__name__")).partition(".")[0]


def _covers(prefixes: tuple[str, ...], *names: str) -> bool:
    return any(f"{name}.".startswith(f"{prefix}.") for name in names for prefix in prefixes)


@lru_cache(maxsize=4096)
def _bans(banned: tuple[str, ...], exceptions: tuple[str, ...], module: str, name: str) -> bool:
    names = (f"{module}.{name}", _public_name(module, name))
    return _covers(banned, *names) and not _covers(exceptions, *names)


def _public_name(module: str, qualified_name: str) -> str:
    """The name that a user imports: sklearn.metrics.f1_score, whichever file defines it."""
    head, parts = qualified_name.partition(".")[0], module.split(".")
    for length in range(1, len(parts)):
        package = ".".join(parts[:length])
        exported = getattr(sys.modules.get(package), "__dict__", {}).get(head)
        if getattr(exported, "__module__", None) in (module, package):
            return f"{package}.{qualified_name}"
    return f"{module}.{qualified_name}"


def _codes(item: Any) -> list[CodeType]:
    """The code of a function, or of all the methods of a class or a callable object."""
    if isinstance(item, FunctionType):
        return [item.__code__]
    methods = vars(item if isinstance(item, type) else type(item)).values()
    return [method.__code__ for method in methods if isinstance(method, FunctionType)]


@lru_cache(maxsize=128)
def _compiled(banned: tuple[str, ...], exceptions: tuple[str, ...], _loaded: int) -> dict[str, Any]:
    """The banned compiled functions by name. The count of modules renews this after an import."""
    packages = tuple({name.partition(".")[0] for name in banned})
    found = {}
    for home in [name for name in sys.modules if name.startswith(packages) and "._" not in name]:
        for name, value in getattr(sys.modules[home], "__dict__", {}).items():
            if isinstance(value, COMPILED) and _exports(sys.modules[home], name):
                dotted = f"{home}.{name}"
                if _covers(banned, dotted) and not _covers(exceptions, dotted):
                    found[dotted] = value
    return found


def _exports(module: Any, name: str) -> bool:
    """Whether the name is the module's own, and not one that it only imports."""
    exported = vars(module).get("__all__")
    if exported is not None:
        return name in exported
    return getattr(vars(module)[name], "__module__", None) == module.__name__

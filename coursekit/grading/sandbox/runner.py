"""The student's process: it runs statements and calls answers, one order at a time.

Orders arrive pickled, from the grader. Replies are lines of JSON, as they cannot be trusted.
"""

import __future__

import builtins
import json
import linecache
import os
import pickle
import random
import signal
import sys
import types
import warnings
from collections.abc import Callable
from contextlib import ExitStack
from typing import IO, Any, NoReturn

import numpy as np

import coursekit
from coursekit import reference
from coursekit.checking.running.bytecode import is_blank
from coursekit.checking.running.calling import NOT_ATTEMPTED, TookTooLong, attempt
from coursekit.checking.running.protocol import Attempt, Request
from coursekit.checking.running.stand_ins import replaced

NUDGE = getattr(signal, "SIGUSR1", None)  # asks an answer to stop, where there are signals
NOT_THEIR_OWN = ("coursekit", "scipy", "sklearn")
OUT_OF_MEMORY = 71  # an exit code


class Nothing:
    """Stands in for `check`, `get_ipython` and the like: any use of it does nothing."""

    def __call__(self, *_: Any, **__: Any) -> "Nothing":
        return self

    def __getattr__(self, name: str) -> "Nothing":
        if name.startswith("_"):
            raise AttributeError(name)
        return self


def _working(*functions: Any) -> Any:
    chosen = [getattr(reference, getattr(f, "__name__", ""), f) for f in functions]
    return chosen[0] if len(chosen) == 1 else tuple(chosen)


class Notebook:
    """A namespace in which a later statement cannot take an answer away."""

    def __init__(self) -> None:
        self.main = sys.modules["__main__"] = types.ModuleType("__main__")
        self.namespace = vars(self.main)
        self.answers: dict[str, Any] = {}
        self.as_defined: dict[str, dict[str, Any]] = {}  # the namespace when each answer was made

    def run(self, cell: int, line: int, text: str, guarded: tuple[str, ...]) -> str:
        """Run one statement. The reply is the error that it raised, if any."""
        file = f"<cell {cell}, line {line}>"
        source = "\n" * (line - 1) + text
        linecache.cache[file] = (len(source), None, [f"{x}\n" for x in source.split("\n")], file)
        try:
            # Annotations are not evaluated: they may name an import that a reordered cell makes.
            code = compile(source, file, "exec", __future__.annotations.compiler_flag, True)
            exec(code, self.namespace)
            failure = ""
        except BaseException as error:
            failure = type(error).__name__
        for name in guarded:
            if name in self.namespace and (
                name not in self.answers
                or _claim(self.namespace[name]) >= _claim(self.answers[name])
            ):
                if self.answers.get(name, self) is not self.namespace[name]:
                    self.as_defined[name] = dict(self.namespace)
                self.answers[name] = self.namespace[name]
            elif name in self.answers:
                self.namespace[name] = self.answers[name]
        return json.dumps(failure)

    def has(self, names: tuple[str, ...]) -> str:
        return json.dumps(all(name in self.namespace for name in names))

    def attempt(self, request: Request, private: dict[str, Callable[..., Any]]) -> str:
        if request.exercise not in self.answers:
            return NOT_ATTEMPTED.to_json()
        answer = self.answers[request.exercise]
        result = attempt(answer, request, self.namespace, private)
        if _crashed(result) and (lost := self._tools_lost_since(request.exercise)):
            with ExitStack() as undo:
                for name, tool in lost.items():
                    undo.enter_context(replaced(self.namespace, name, tool))
                again = attempt(answer, request, self.namespace, private)
            result = result if _crashed(again) else again
        return result.to_json()

    def _tools_lost_since(self, exercise: str) -> dict[str, Any]:
        """The functions and modules that a line below the answer took away, as `sum = 0` does."""
        now = vars(builtins) | self.namespace
        then = vars(builtins) | self.as_defined[exercise]
        return {n: tool for n, tool in then.items() if _is_tool(tool) and not _is_tool(now.get(n))}


def _is_tool(value: Any) -> bool:
    return callable(value) or isinstance(value, types.ModuleType)


def _crashed(result: Attempt) -> bool:
    return any(outcome.error for outcome in result.outcomes)


def _claim(value: Any) -> int:
    """The value's claim to be the answer: written here, then blank or borrowed, then data."""
    if not callable(value):
        return 0
    borrowed = str(getattr(value, "__module__", "")).startswith(NOT_THEIR_OWN)
    return 1 if borrowed or isinstance(value, np.ufunc) or is_blank(value) else 2


def _stop_the_answer(*_: Any) -> NoReturn:
    raise TookTooLong


def serve(orders: IO[bytes], replies: IO[bytes], unguarded: list[str]) -> NoReturn:
    """Carry out orders until there are no more."""
    try:
        nothing = Nothing()
        vars(coursekit).update(dict.fromkeys(coursekit.__all__, nothing), working=_working)
        vars(builtins).update(display=nothing, get_ipython=nothing, breakpoint=nothing)
        warnings.simplefilter("ignore")
        random.seed(0)
        np.random.seed(0)
        if NUDGE:
            signal.signal(NUDGE, _stop_the_answer)
        notebook, pid = Notebook(), os.getpid()
        reply = json.dumps({"pid": pid, "unguarded": unguarded})
        while os.getpid() == pid:  # a copy that the student's code forked must stay silent
            replies.write(reply.encode() + b"\n")
            replies.flush()
            order, arguments = pickle.load(orders)
            reply = getattr(notebook, order)(*arguments)
    except MemoryError:
        os._exit(OUT_OF_MEMORY)
    finally:
        os._exit(0)

"""Calling an answer and recording what it does. This runs in the student's own process."""

import builtins
import inspect
import io
import linecache
import pickle
import sys
import traceback
import warnings
from collections.abc import Callable, Mapping
from contextlib import ExitStack, redirect_stderr, redirect_stdout
from dataclasses import replace
from typing import Any, NoReturn

import numpy as np

from coursekit import reference
from coursekit.checking.declaring.comparison import close
from coursekit.checking.running.banned_calls import Watch, compiled_special_function
from coursekit.checking.running.bytecode import is_blank, parameters_of, reach
from coursekit.checking.running.plain_values import plain
from coursekit.checking.running.protocol import Attempt, Outcome, Request
from coursekit.checking.running.stand_ins import replaced, standing_in

__all__ = ["Attempt", "Request", "attempt"]

MAX_PRINTED = 300
NOT_ATTEMPTED = Attempt.stopped("unattempted", "", uses=())


class TookTooLong(BaseException):
    """Raised inside an answer to stop it. `except Exception` does not catch it."""


class AskedForInput(BaseException):
    pass


# What ends the attempt at once, as the other calls would only repeat it.
STOPS: dict[type[BaseException], tuple[str, str]] = {
    TookTooLong: (
        "timeout",
        "Your function was still running long after it should have finished, so it was stopped. "
        "Look for a loop whose condition never becomes false.",
    ),
    MemoryError: (
        "error",
        "Your function ran out of memory. Does a list or array keep growing, or have a far "
        "larger shape than you meant?",
    ),
    RecursionError: (
        "error",
        "Your function keeps calling itself, directly or through another function, and never "
        "gets to an answer.",
    ),
    AskedForInput: (
        "error",
        "Your function calls input(), and nobody is there to type. All that it needs arrives in "
        "its arguments.",
    ),
    SystemExit: ("error", "Your function calls exit(). To finish, return the result instead."),
}


class Printed(io.StringIO):
    """Keeps the start of what is printed, so that endless printing fills no memory."""

    def write(self, text: str) -> int:
        if self.tell() < MAX_PRINTED:
            super().write(text[:MAX_PRINTED])
        return len(text)

    def take(self) -> str:
        text = self.getvalue()[:MAX_PRINTED]
        self.seek(0)
        self.truncate()
        return text


def namespace_of(function: Any) -> dict[str, Any]:
    """The globals that the function's code sees."""
    inner = inspect.unwrap(getattr(function, "func", function))
    inner = inner if hasattr(inner, "__globals__") else type(inner).__call__
    return getattr(inner, "__globals__", {})


def attempt(
    function: Any,
    request: Request,
    namespace: dict[str, Any],
    private: Mapping[str, Callable[..., Any]] | None = None,
) -> Attempt:
    """Call `function`, whose globals are `namespace`, as `request` asks.

    `private` gives the stand-ins for exercises that are not in `coursekit.reference`.
    """
    if not callable(function):
        message = (
            f"The name {request.exercise} holds a {type(function).__name__}, not a function. Run "
            "the cell that defines it again, and keep results under other names."
        )
        return Attempt.stopped("error", message, uses=())
    if is_blank(function):
        return NOT_ATTEMPTED
    known = {**vars(reference), **(private or {})}
    allowed = [known[name] for name in request.earlier + request.provided if name in known]
    stand_ins = {name: known[name] for name in request.stand_ins if name in known}
    with standing_in(stand_ins, namespace, function):
        objects, words = reach(function, namespace)
        watch = Watch(allowed, _call.__code__)
        result = _call_all(function, request, namespace, watch)
        found = watch.found or compiled_special_function(objects, words)
    if found:
        result = Attempt.stopped(
            "forbidden",
            f"Your function hands the work to {found}. That is the thing to do in a real "
            "project, but here the aim is to write it. All of NumPy, the standard library and "
            "the earlier exercises are yours to use.",
        )
    names = words.globals | {value.__name__ for value in objects if inspect.isfunction(value)}
    reached = {id(value) for value in objects}
    uses = [n for n in request.earlier if n in names or id(namespace.get(n, names)) in reached]
    uses += [n for n in request.provided if n in words.globals and n not in namespace]
    parameters, unread = parameters_of(function)
    return replace(result, uses=tuple(uses), parameters=parameters, unread=unread)


def _call_all(function: Any, request: Request, namespace: dict[str, Any], watch: Watch) -> Attempt:
    outcomes: list[Outcome] = []
    printed = Printed()
    with ExitStack() as undo:
        undo.enter_context(warnings.catch_warnings(action="ignore"))
        undo.enter_context(np.errstate(all="ignore"))
        undo.enter_context(redirect_stdout(printed))
        undo.enter_context(redirect_stderr(printed))
        undo.enter_context(replaced(vars(builtins), "input", _no_input))
        for name in ("exit", "quit"):  # in a notebook, these would end the kernel
            if callable(namespace.get(name)) and not inspect.isfunction(namespace[name]):
                undo.enter_context(replaced(namespace, name, sys.exit))
        try:
            for call in request.calls:
                outcomes.append(_call(function, call, namespace, watch, printed))
                if watch.found:
                    break
        except tuple(STOPS) as error:
            status, message = next(STOPS[kind] for kind in STOPS if isinstance(error, kind))
            line = _students_line(error, namespace)
            message += f"\n    {line}" if line else ""
            return Attempt(status=status, message=message, at_call=len(outcomes))
    return Attempt(tuple(outcomes))


def _call(
    function: Any, call: bytes, namespace: dict[str, Any], watch: Watch, printed: Printed
) -> Outcome:
    arguments = pickle.loads(call)  # a fresh copy, from the judge: it is ours, not the student's
    watch.allow(filter(callable, arguments))
    profile = sys.getprofile()
    try:
        try:
            sys.setprofile(watch.notice)
            value = function(*arguments)
        finally:
            sys.setprofile(profile)
        value = plain(value)
    except BaseException as error:
        if isinstance(error, (KeyboardInterrupt, *STOPS)):
            raise
        detail = "".join(traceback.format_exception_only(error)).partition(": ")[2].strip()
        line = _students_line(error, namespace)
        return Outcome(None, type(error).__name__, detail[:300], line, printed.take())
    return Outcome(value, printed=printed.take(), changed=_changed(arguments, call))


def _changed(arguments: tuple[Any, ...], call: bytes) -> int:
    """The position of the first argument that is no longer what was passed, or -1."""
    try:
        if pickle.dumps(arguments, protocol=4) == call:
            return -1
    except Exception:  # the answer put something of its own in there; the loop finds where
        pass
    for position, (after, before) in enumerate(zip(arguments, pickle.loads(call))):
        if not close(plain(after), plain(before), atol=0.0):
            return position
    return -1


def _no_input(*_: Any) -> NoReturn:
    raise AskedForInput


def _students_line(error: BaseException, namespace: dict[str, Any]) -> str:
    """The last line of the student's own code on the way to `error`."""
    steps = [s for s in traceback.walk_tb(error.__traceback__) if s[0].f_globals is namespace]
    steps = [s for s in steps if s[0].f_code.co_name != "_forward"]
    if not steps:
        return ""
    frame, number = steps[-1]
    text = linecache.getline(frame.f_code.co_filename, number or 0).strip()[:200]
    owner = frame.f_code.co_qualname.partition(".<locals>")[0]
    return f"line {number}, in {owner}" + (f": {text}" if text else "")

"""Saying what an exception means, where its text leaves no doubt."""

import re

from coursekit.checking.declaring.exercise import Exercise
from coursekit.checking.diagnosing.trials import Finding, Trial
from coursekit.checking.reporting.failing_case import parameter_names
from coursekit.checking.running.protocol import Outcome

# (id, a pattern for "Type: text", what it means)
CRASHES = [
    (
        "stub-left-in",
        r"NotImplementedError",
        "Your code reaches the line raise NotImplementedError, which only marked the place to "
        "write. Put a return statement in its place.",
    ),
    (
        "undefined-name",
        r"NameError",
        "Your function uses a name that does not exist when it runs. Check the spelling, that "
        "the cell which imports or defines it has been run, and that you meant none of the "
        "function's own parameters.",
    ),
    (
        "unset-variable",
        r"UnboundLocalError",
        "Your function reads a variable before giving it a value. Does a total need a starting "
        "value, or is the variable set only in a branch or loop that was skipped?",
    ),
    (
        "missing-key",
        r"KeyError",
        "Your function looks up a key that the dict does not have. Decide what should happen "
        "for an item that has not been seen before.",
    ),
    (
        "division-by-zero",
        r"ZeroDivisionError",
        "Your function divides by zero. Find which total is 0 for this input, and see what the "
        "docstring says about it.",
    ),
    (
        "overflow",
        r"OverflowError",
        "A number in your function grows too large for a float. Can the formula be arranged so "
        "that the large number is never needed?",
    ),
    (
        "log-of-zero",
        r"ValueError: (math domain error|expected a (positive|nonnegative) input)",
        "Your function takes the log (or root) of a number that is zero or negative. Where does "
        "that number come from?",
    ),
    (
        "array-as-one-number",
        r"truth value of an array|only (length|size|0)-\S+ arrays can be converted",
        "A whole array is used where Python needs one number, as in if, max, float or a function "
        "from math. NumPy's own functions work on each element.",
    ),
    (
        "shapes-do-not-fit",
        r"could not be broadcast|not aligned|mismatch in its core|shape mismatch|could not "
        r"broadcast|non-broadcastable|AxisError|does not have enough dimensions",
        "Your function combines arrays whose shapes do not fit. Write the shape beside each line, "
        "with different sizes for the examples, features and classes, and find where they part.",
    ),
    (
        "integer-array",
        r"Cannot cast ufunc",
        "Your function stores fractions in an array of integers, which cannot hold them.",
    ),
    (
        "float-as-index",
        r"indices must be|used as indices must|only integers, slices",
        "Your function indexes with something that is not a whole number.",
    ),
    (
        "index-out-of-range",
        r"IndexError",
        "Your function asks for a position that does not exist. Positions start at 0; check "
        "which axis each size comes from.",
    ),
    (
        "list-as-key",
        r"unhashable type",
        "Your function uses a whole list as a key or set member. A list of documents is a list "
        "of lists: is a loop over the words missing?",
    ),
    (
        "no-such-attribute",
        r"AttributeError",
        "Your function asks a value for a method or attribute that it does not have. Check the "
        "spelling, and the type that the docstring gives for each argument.",
    ),
    (
        "caret-for-power",
        r"operand type\(s\) for \^|bitwise_xor",
        "In Python ^ is not a power but exclusive or, which works on bits. A power has two stars.",
    ),
    (
        "not-callable",
        r"object is not callable",
        "Your function calls something that is not a function. Is a * missing before a bracket, "
        "or has a variable taken the name of a function such as sum?",
    ),
    (
        "not-a-collection",
        r"object is not (iterable|subscriptable)|has no len|len\(\) of unsized|over a 0-d array",
        "Your function loops over, indexes or measures a value that is not a list or an array. "
        "Check what each name holds on the line below.",
    ),
    (
        "types-do-not-fit",
        r"unsupported operand type|can only concatenate|multiply sequence|not supported between",
        "Your function combines two values whose types do not go together, as the error below "
        "says. Which of them is not what you meant it to be?",
    ),
    (
        "changed-while-looping",
        r"changed size during iteration",
        "Your function changes the size of a dict or set while looping over it. Build a new one.",
    ),
    (
        "wrong-unpacking",
        r"values to unpack|cannot unpack",
        "Your function unpacks a value into a number of names that does not match its length.",
    ),
]


def _lookup(outcome: Outcome) -> tuple[str, str] | None:
    text = f"{outcome.error}: {outcome.detail}"
    return next(((id, advice) for id, sign, advice in CRASHES if re.search(sign, text)), None)


def crash_advice(outcome: Outcome) -> str:
    known = _lookup(outcome) if outcome.error else None
    return known[1] if known else ""


def crash(exercise: Exercise, trials: list[Trial]) -> Finding | None:
    """Name the exception, if it is what most of the failures are."""
    wrong = [trial for trial in trials if not trial.right]
    crashed = [trial for trial in wrong if trial.outcome.error]
    if len(crashed) * 2 < len(wrong):
        return None
    first = crashed[0].outcome
    if first.error == "TypeError" and not first.line and "argument" in first.detail:
        call = f"{exercise.id}({', '.join(parameter_names(exercise))})"
        advice = f"Your function must take its arguments as the stub does: {call}."
        return Finding("wrong-signature", advice, crashed)
    known = _lookup(first)
    if known is None:
        return None
    return Finding(*known, [trial for trial in crashed if _lookup(trial.outcome) == known])

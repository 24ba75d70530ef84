"""What a problem with exp or log needs: values to look up, and the wrong keys of a calculator."""

import math
from collections.abc import Iterable

from coursekit.problems.problem import Slip
from coursekit.problems.writing import e_to, equals, number


def _values(entries: Iterable[str]) -> str:
    """No line ends inside an entry, because its spaces are non-breaking ones."""
    return "You may use: " + ",  ".join(entry.replace(" ", "\u00a0") for entry in entries) + "."


def logs_of(numbers: Iterable[float]) -> str:
    return _values(f"log {number(value)} {equals(math.log(value))}" for value in numbers)


# Each has more values than one problem needs, so that it gives no step away.
LOGS_OF_TENTHS = logs_of(tenths / 10 for tenths in range(1, 10))
POWERS_OF_E = _values(f"{e_to(z)} {equals(math.exp(z))}" for z in (-3, -2, -1, 1, 2, 3))


def other_bases(answer: float) -> list[Slip]:
    """For an answer that is a sum of logs."""
    advice = "Logs in this course are natural: on a calculator, use the ln key."
    return [
        Slip(f"base-{base}", answer / math.log(base), f"You used logs to base {base}. {advice}")
        for base in (10, 2)
    ]

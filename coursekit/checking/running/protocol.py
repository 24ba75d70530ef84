"""What the judge asks of an answer, and what comes back. Neither holds an expected value."""

import json
from dataclasses import dataclass
from typing import Any, NamedTuple

from coursekit.checking.running.plain_values import decode, encode

STOPS = ("error", "timeout", "unattempted", "forbidden")
MAX_TEXT = 2000


@dataclass(frozen=True)
class Request:
    """Call the answer to `exercise` on each of `calls`, which are pickled argument tuples.

    earlier: the lesson's earlier exercises. provided: reference functions of earlier lessons.
    stand_ins: those of either that are to be replaced by their references for this attempt.
    """

    exercise: str
    calls: tuple[bytes, ...]
    earlier: tuple[str, ...] = ()
    provided: tuple[str, ...] = ()
    stand_ins: tuple[str, ...] = ()


class Outcome(NamedTuple):
    """What one call did."""

    value: Any = None
    error: str = ""  # the exception's type
    detail: str = ""  # its text
    line: str = ""  # the student's line that raised it
    printed: str = ""
    changed: int = -1  # the position of an argument that the call changed


@dataclass(frozen=True)
class Attempt:
    """An outcome for each call, or the `status` and `message` of whatever stopped the answer.

    `outcomes` then holds the calls that ended before the one that was stopped. `uses` names the
    exercises that the answer calls, or is None if it was stopped before that could be seen.
    """

    outcomes: tuple[Outcome, ...] = ()
    status: str = ""
    message: str = ""
    uses: tuple[str, ...] | None = None
    parameters: tuple[str, ...] = ()
    unread: tuple[str, ...] = ()  # parameters that the answer never looks at
    at_call: int = -1  # the call that was stopped, if known

    @classmethod
    def stopped(cls, status: str, message: str, uses: tuple[str, ...] | None = None) -> "Attempt":
        return cls(status=status, message=message, uses=uses)

    def to_json(self) -> str:
        outcomes = [[encode(outcome.value), *outcome[1:]] for outcome in self.outcomes]
        return json.dumps({**vars(self), "outcomes": outcomes}, separators=(",", ":"))

    @classmethod
    def from_json(cls, text: str | bytes) -> "Attempt":
        """Read what a student's process sent. It is not trusted: anything odd is a ValueError."""
        try:
            data = json.loads(text)
            if data["status"] not in ("", *STOPS):
                raise ValueError("unknown status")
            return cls(
                tuple(
                    Outcome(decode(value), _text(a), _text(b), _text(c), _text(d), int(changed))
                    for value, a, b, c, d, changed in data["outcomes"]
                ),
                data["status"],
                _text(data["message"]),
                None if data["uses"] is None else tuple(map(_text, data["uses"])),
                tuple(map(_text, data["parameters"])),
                tuple(map(_text, data["unread"])),
                int(data["at_call"]),
            )
        except (KeyError, TypeError, RecursionError, OverflowError) as error:
            raise ValueError(f"not an attempt: {error!r}") from None


def _text(value: Any) -> str:
    return str(value)[:MAX_TEXT]

"""What the layers of diagnosis take and give."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from coursekit.checking.declaring.cases import Case
from coursekit.checking.running.protocol import Outcome


class Trial(NamedTuple):
    """A case, what the answer did with it, and whether the value was right."""

    case: Case
    outcome: Outcome
    right: bool


class Finding(NamedTuple):
    """A diagnosis. If only some failing trials illustrate it, they are `shown_by`."""

    id: str
    explanation: str
    shown_by: Sequence[Trial] = ()


def always(test: Callable[..., Any], rows: Iterable[Any]) -> bool:
    """Whether `test(row)` holds for every row. A row that the test cannot handle fails it."""
    try:
        return all(test(row) for row in rows)
    except Exception:
        return False

"""What several exercises of lesson 09 share."""

from collections.abc import Iterable
from typing import Any

import numpy as np

Array = np.ndarray
Pair = tuple[list[int], list[int]]


def out_of_range(answer: float, *_: Any) -> str | None:
    return f"Your answer is {answer:.3g}, outside 0 to 1." if answer < 0 or answer > 1 else None


def safe_ratio(top: Any, bottom: Any) -> Array:
    return top / np.where(bottom == 0, 1, bottom)


def holding_out(held_out: Iterable[int], n: int) -> Pair:
    chosen = [int(i) for i in held_out]
    return [i for i in range(n) if i not in chosen], sorted(chosen)

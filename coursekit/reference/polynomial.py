"""A function that can be the argument of a check's case.

A lambda can be neither pickled nor printed as source, and a case must be both. This lives outside
`coursekit.exercises` because a student's process unpickles it, and is given no declarations.
"""

from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True)
class Polynomial:
    """A sum of terms. The term (3, (0, 0, 1)) is 3 * w[0] * w[0] * w[1]."""

    terms: tuple[tuple[int, tuple[int, ...]], ...]

    def __call__(self, w: np.ndarray) -> float:
        total = 0
        for product, positions in self.terms:
            for j in positions:
                product = product * w[j]
            total = total + product
        return total

    def __repr__(self) -> str:
        return "lambda w: " + " + ".join(_term(*term) for term in self.terms).replace("+ -", "- ")


def _term(coefficient: int, positions: tuple[int, ...]) -> str:
    powers = {j: positions.count(j) for j in positions}
    factors = [f"w[{j}]" + f" ** {power}" * (power > 1) for j, power in powers.items()]
    return " * ".join([str(coefficient)] * (coefficient != 1) + factors)

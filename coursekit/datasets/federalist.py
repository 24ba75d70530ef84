"""The Federalist Papers: the essays in Project Gutenberg's text, and the table of their words."""

import io
import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy import sparse

from coursekit.files.writing import write_atomically
from coursekit.reference import tokenize

TABLE = Path(__file__).with_name("federalist_counts.npz")

# The list that Mosteller and Wallace studied. The text's own bylines give No. 58 to Madison.
DISPUTED = {*range(49, 59), 62, 63}
AUTHORS = {
    "HAMILTON": "Hamilton",
    "MADISON": "Madison",
    "JAY": "Jay",
    "HAMILTON AND MADISON": "joint",
    "HAMILTON OR MADISON": "disputed",
}


class Essay(NamedTuple):
    number: int
    author: str
    text: str


@dataclass(frozen=True, eq=False, repr=False)
class FederalistCounts:
    """`counts[i, j]` is how often essay `numbers[i]` uses the token `vocabulary[j]`.

    `authors[i]` is "Hamilton", "Madison", "Jay", "joint" (Hamilton with Madison) or
    "disputed". `vocabulary` is sorted, and `counts` is a SciPy sparse (CSR) array.
    """

    numbers: list[int]
    authors: list[str]
    vocabulary: list[str]
    counts: sparse.csr_array

    def __repr__(self) -> str:
        shares = ", ".join(f"{name} {n}" for name, n in sorted(Counter(self.authors).items()))
        return f"Federalist: {len(self.numbers)} essays ({shares}), {len(self.vocabulary):,} words"


def federalist_counts() -> FederalistCounts:
    """The author and word counts of each of the 85 essays. It needs no download."""
    with np.load(TABLE) as table:
        counts = sparse.csr_array((table["data"], table["indices"], table["indptr"]), dtype=int)
        return FederalistCounts(
            table["numbers"].tolist(),
            table["authors"].tolist(),
            table["vocabulary"].tolist(),
            counts,
        )


def essays(book: str) -> list[Essay]:
    """Each essay from after its greeting to before its signature: no title, byline or notes."""
    _, *pieces = re.split(r"^FEDERALIST\.? No\. (\d+)\s*$", book, flags=re.MULTILINE)
    found: dict[int, Essay] = {}
    for number, piece in zip(map(int, pieces[::2]), pieces[1::2]):
        heading, body = re.split(r"To the People of the State of New York[:.]", piece, maxsplit=1)
        [byline] = [line.strip() for line in heading.splitlines() if line.strip() in AUTHORS]
        author = "disputed" if number in DISPUTED else AUTHORS[byline]
        # No. 70 is printed in two versions. The first is kept.
        found.setdefault(number, Essay(number, author, body.partition("PUBLIUS")[0].strip()))
    return list(found.values())


def write_table(papers: list[Essay], file: Path) -> None:
    bags = [Counter(tokenize(essay.text)) for essay in papers]
    vocabulary = sorted(set().union(*bags))
    counts = sparse.csr_array([[bag[word] for word in vocabulary] for bag in bags])
    table = io.BytesIO()
    np.savez_compressed(
        table,
        format=1,
        numbers=[essay.number for essay in papers],
        authors=[essay.author for essay in papers],
        vocabulary=vocabulary,
        data=counts.data.astype(np.int32),
        indices=counts.indices.astype(np.int32),
        indptr=counts.indptr.astype(np.int32),
    )
    write_atomically(file, table.getvalue())

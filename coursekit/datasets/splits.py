"""From labelled documents to a data set: remove duplicates, then split each class at random."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from coursekit.errors import CourseError

Document = str | tuple[float, ...]  # a text, or the pixels of a digit
Example = tuple[Document, str]

CLASSES_SHOWN = 20
NAME_WIDTH = 40
LAST_PLAIN_LETTER = "\u058f"  # Latin, Greek, Cyrillic and Armenian come before it in Unicode


@dataclass(frozen=True, eq=False, repr=False)
class Split:
    """One part of a data set, in a shuffled order.

    `docs` is a list of raw strings (for the digits, an (n, 64) array), `labels` is a list of
    class names, and `y` is an integer array of the labels' positions in `Dataset.classes`.
    """

    docs: Any
    labels: list[str]
    y: np.ndarray

    def __len__(self) -> int:
        return len(self.labels)

    def __repr__(self) -> str:
        return f"Split({len(self):,} documents: see .docs, .labels and .y)"


@dataclass(frozen=True, eq=False, repr=False)
class Dataset:
    """Three parts that share no document, and their sorted class names.

    `duplicates` counts the repeats that were removed, and `conflicts` the documents that
    were left out because they came with two different labels. `notes` say how a user's file
    was read. Printing shows counts and notes, and no document.
    """

    name: str
    classes: list[str]
    train: Split
    dev: Split
    test: Split
    duplicates: int
    conflicts: int
    notes: tuple[str, ...] = ()

    def __repr__(self) -> str:
        parts = (self.train, self.dev, self.test)
        counts = [Counter(part.labels) for part in parts]
        rows = [("class", "train", "dev", "test")]
        shown = self.classes[:CLASSES_SHOWN]
        is_clear = len({name[:NAME_WIDTH] for name in shown}) == len(shown)
        for name in shown:
            train, dev, test = (f"{count[name]:,}" for count in counts)
            rows.append((name[:NAME_WIDTH] if is_clear else name, train, dev, test))
        if len(self.classes) > CLASSES_SHOWN:
            rows.append((f"({len(self.classes) - CLASSES_SHOWN} more)", "", "", ""))
        rows.append(("all", f"{len(self.train):,}", f"{len(self.dev):,}", f"{len(self.test):,}"))
        width = max(len(row[0]) for row in rows)

        total = sum(len(part) for part in parts)
        lines = [f"{self.name}: {total:,} documents in {len(self.classes)} classes"]
        if max("".join(shown), default="") <= LAST_PLAIN_LETTER:
            lines += [f"  {name:<{width}}{a:>9}{b:>9}{c:>9}".rstrip() for name, a, b, c in rows]
        else:  # a name of uneven width would shift the numbers, and Arabic would reverse them
            lines += [f"{a:>9}{b:>9}{c:>9}  {name}" for name, a, b, c in rows]
        if self.duplicates:
            lines.append(f"Duplicates removed: {self.duplicates:,}")
        if self.conflicts:
            lines.append(f"Left out for having two different labels: {self.conflicts:,}")
        if too_small := len(self.classes) - len(counts[1]):
            lines.append(f"Classes with under 3 documents, too few for every part: {too_small:,}")
        return "\n".join([*lines, *self.notes])


def make_dataset(name: str, examples: Sequence[Example], seed: int, limit: int | None) -> Dataset:
    """Split the examples. The result does not depend on the order in which they come."""
    by_class, conflicts = _distinct_by_class(examples)
    _check_classes(name, by_class, conflicts)
    classes = sorted(by_class)
    sizes = [len(by_class[label]) for label in classes]

    random = np.random.RandomState(seed)
    parts: list[list[Example]] = [[], [], []]
    for label, size, quota in zip(classes, sizes, _quotas(sizes, limit)):
        shuffled = [(by_class[label][i], label) for i in random.permutation(size)]
        # A limit shortens each part, so it never moves a test document into training.
        start = 0
        for part, whole, kept in zip(parts, _part_sizes(size), _part_sizes(quota)):
            part += shuffled[start : start + kept]
            start += whole

    train, dev, test = (
        _make_split([part[i] for i in random.permutation(len(part))], classes) for part in parts
    )
    duplicates = len(examples) - sum(sizes) - conflicts
    return Dataset(name, classes, train, dev, test, duplicates, conflicts)


def _distinct_by_class(examples: Iterable[Example]) -> tuple[dict[str, list[Document]], int]:
    """Each class's distinct documents, sorted, and how many had more than one label."""
    copies: dict[Document, list[Example]] = defaultdict(list)
    for doc, label in examples:
        copies[" ".join(doc.split()) if isinstance(doc, str) else doc].append((doc, label))

    by_class: dict[str, list[Document]] = defaultdict(list)
    conflicts = 0
    for key in sorted(copies):
        doc, label = min(copies[key])
        if all(other == label for _, other in copies[key]):
            by_class[label].append(doc)
        else:
            conflicts += 1
    return by_class, conflicts


def _check_classes(name: str, by_class: dict[str, list[Document]], conflicts: int) -> None:
    if len(by_class) < 2:
        found = f"only one class, {next(iter(by_class))!r}" if by_class else "no documents"
        why = f", once the {conflicts:,} texts with two labels are left out" if conflicts else ""
        raise CourseError(
            f"{name} has {found}{why}. A classifier needs documents of at least two classes."
        )
    if all(len(docs) == 1 for docs in by_class.values()):
        raise CourseError(
            f"Each of the {len(by_class):,} labels in {name} has only one distinct document, "
            "which leaves nothing to test on. Add documents, or check that the labels are classes."
        )


def _part_sizes(size: int) -> tuple[int, int, int]:
    """70%, 10% and 20% of a class. Each part gets a document if there are three to share."""
    test = max((size + 2) // 5, 1) if size >= 2 else 0
    dev = max((size + 5) // 10, 1) if size >= 3 else 0
    return size - dev - test, dev, test


def _quotas(sizes: list[int], limit: int | None) -> list[int]:
    """How many documents each class keeps: `limit` in all, in proportion, and at least three."""
    total = sum(sizes)
    if limit is None or limit >= total:
        return sizes
    least = np.minimum(sizes, 3)
    if limit < least.sum():
        raise CourseError(
            f"limit={limit} is too small for {len(sizes)} classes, which each need a document "
            f"in train, dev and test. Use at least limit={least.sum()}."
        )
    shares = np.array(sizes) * limit / total
    quotas = np.maximum(shares.astype(int), least)
    while quotas.sum() < limit:
        quotas[np.argmax(shares - quotas)] += 1
    while quotas.sum() > limit:
        quotas[np.argmax(quotas - least)] -= 1
    return quotas.tolist()


def _make_split(examples: list[Example], classes: list[str]) -> Split:
    docs = [doc for doc, _ in examples]
    labels = [label for _, label in examples]
    position = {label: k for k, label in enumerate(classes)}
    y = np.array([position[label] for label in labels], dtype=np.int64)
    return Split(docs if all(isinstance(doc, str) for doc in docs) else np.array(docs), labels, y)

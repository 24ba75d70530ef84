"""Tiny training sets, for the problems on naive Bayes."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import NamedTuple

from coursekit.problems.writing import number


class Topic(NamedTuple):
    classes: tuple[str, str]
    words: tuple[str, ...]
    unknown: str  # a word that is in no training set


TOPICS = (
    Topic(("positive", "negative"), ("fun", "dull", "film", "long", "plot", "great"), "popcorn"),
    Topic(("spam", "ham"), ("free", "win", "call", "today", "lunch", "cash"), "umbrella"),
    Topic(("sport", "politics"), ("goal", "vote", "team", "win", "match", "lead"), "weather"),
    Topic(("travel", "food"), ("train", "rice", "cheap", "hotel", "hot", "menu"), "purple"),
)


def documents(
    rng: Random, classes: Sequence[str], words: Sequence[str]
) -> tuple[list[list[str]], list[str]]:
    """Five short documents and their labels: three of one class, and two of the other."""
    labels = sorted([*classes, *classes, rng.choice(classes)], key=classes.index)
    return [rng.choices(words, k=rng.randint(2, 4)) for _ in labels], labels


def tokens_of(label: str, docs: Sequence[Sequence[str]], labels: Sequence[str]) -> list[str]:
    return [word for tokens, own in zip(docs, labels) if own == label for word in tokens]


def document_table(docs: Sequence[Sequence[str]], labels: Sequence[str]) -> list[list[str]]:
    return [["class", "document"], *([label, " ".join(doc)] for doc, label in zip(docs, labels))]


def word_table(rows: Mapping[str, Mapping[str, float]], words: Sequence[str]) -> list[list[str]]:
    """A column for each word, and a row for each name in `rows`."""
    body = [[name, *(number(row.get(word, 0)) for word in words)] for name, row in rows.items()]
    return [["word t", *words], *body]


def some_counts(rng: Random, words: Sequence[str], most: int = 6) -> dict[str, int]:
    """Counts as word_counts gives them: a word that never occurs is left out."""
    counts = {word: rng.randint(0, most) for word in words}
    return {word: count for word, count in counts.items() if count}


def distribution(rng: Random, words: Sequence[str], parts: int = 10) -> dict[str, float]:
    """Multiples of 1 / parts, all above 0, that add up to 1."""
    cuts = [0, *sorted(rng.sample(range(1, parts), len(words) - 1)), parts]
    return {word: (end - start) / parts for word, start, end in zip(words, cuts, cuts[1:])}

"""Tiny documents and word models, and their kinds, for the cases of lessons 00 to 03."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from numpy.random import RandomState

from coursekit.checking import Kind

Docs = list[list[str]]

# "fun" inside "funny" catches answers that search the text, and "not" those that add a rule.
WORDS = ["film", "dull", "fun", "not", "so", "a", "funny", "plot", "great"]
LABELS = [["+", "-"], ["pos", "neg"], ["spam", "ham"], ["pos", "neg", "meh"], [*"abcd"]]
# From Jurafsky and Martin.
FIVE_REVIEWS = (
    [
        ["just", "plain", "boring"],
        ["entirely", "predictable", "and", "lacks", "energy"],
        ["no", "surprises", "and", "very", "few", "laughs"],
        ["very", "powerful"],
        ["the", "most", "fun", "film", "of", "the", "summer"],
    ],
    ["-", "-", "-", "+", "+"],
)


def draw(rng: RandomState, items: Sequence[str], count: int, repeats: bool = True) -> list[str]:
    return [items[i] for i in rng.choice(len(items), count, replace=repeats)]


def some_words(rng: RandomState, count: int) -> list[str]:
    """Distinct words, in no particular order."""
    return draw(rng, WORDS, count, repeats=False)


def some_classes(rng: RandomState, size: int) -> list[str]:
    """Distinct labels, in no particular order: two for the smallest cases, then up to four."""
    return rng.permutation(LABELS[rng.randint(3 if size == 1 else len(LABELS))]).tolist()


def some_labels(rng: RandomState, size: int) -> list[str]:
    classes = some_classes(rng, size)
    extra = rng.choice(classes, rng.randint(1, size + 1)).tolist()
    return rng.permutation(classes + extra).tolist()


def labelled_docs(rng: RandomState, size: int) -> tuple[Docs, list[str]]:
    labels, words = some_labels(rng, size), some_words(rng, 2 + size)
    return [rng.choice(words, rng.randint(1, 3 + size // 2)).tolist() for _ in labels], labels


def some_counts(rng: RandomState, words: list[str]) -> dict[str, int]:
    return {word: int(rng.randint(1, 8)) for word in words}


def shares(rng: RandomState, names: list[str], parts: int = 20) -> dict[str, float]:
    """Probabilities above 0, in multiples of 1 / parts, that add up to 1."""
    cuts = [0, *sorted(rng.permutation(parts - 1)[: len(names) - 1] + 1), parts]
    return {name: int(high - low) / parts for name, low, high in zip(names, cuts, cuts[1:])}


def sentence_and_model(rng: RandomState, size: int) -> tuple[list[str], dict[str, float]]:
    """The model lacks one word's share, so that an answer which rescales it is noticed."""
    words = some_words(rng, 3 + size // 2)
    model = shares(rng, words, 10 if size < 3 else 50)
    del model[words[0]]
    return rng.choice(words[1:], size + 1).tolist(), model


def mapped(value: Any, change: Any) -> Any:
    """A list of tokens, or a list of such lists, with `change` applied to each token."""
    return change(value) if isinstance(value, str) else [mapped(item, change) for item in value]


def _strings(values: Iterable[Any]) -> Iterator[str]:
    for value in values:
        if isinstance(value, str):
            yield value
        elif isinstance(value, list | dict):
            yield from _strings(value.values() if isinstance(value, dict) else ())
            yield from _strings(list(value))


NO_TOKENS = Kind(
    "no-tokens",
    "a document with no tokens",
    lambda tokens, *_: not tokens,
    "A loop over an empty list never runs. What does your function return then?",
)
CAPITALS = Kind(
    "capitals",
    "words with capital letters or punctuation",
    lambda *args: any(w != w.lower() or set(w) & set("!' ") for w in _strings(args)),
    "The text has been tokenised already, so take each string exactly as it is given.",
)
EMPTY_DOCUMENT = Kind(
    "empty-document",
    "a document with no tokens",
    lambda docs, *_: not all(docs),
    "It adds no words, but it is a document all the same, and the ones after it still count.",
)
ONE_CLASS = Kind(
    "one-class",
    "a single class",
    lambda *args: len(set(args[min(1, len(args) - 1)])) == 1,
    "Take the classes from the argument, however many or few it holds.",
)


def bad_total(probabilities: Iterable[float]) -> str | None:
    """The symptom of a distribution that is not one."""
    total = sum(probabilities)
    return f"Your probabilities add up to {total:.4g}." if abs(total - 1) > 0.001 else None

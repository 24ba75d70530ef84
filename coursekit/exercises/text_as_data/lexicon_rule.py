"""The known mistakes in lesson 00's exercises on documents. `t` is the tokens."""

from collections import Counter
from collections.abc import Callable, Iterable
from itertools import accumulate, takewhile
from typing import Any

from coursekit import reference
from coursekit.exercises.building import variants

Words = list[str]
Lexicon = dict[str, float]


def _valences(t: Iterable[str], lexicon: Lexicon) -> list[float]:
    return [lexicon[token] for token in t if token in lexicon]


def _label(total: float) -> str:
    return "positive" if total > 0 else "negative"


def _by(total_of: Callable[[list[float]], float]) -> Callable[[Words, Lexicon], str]:
    """A rule that combines the known tokens' valences in its own way."""
    return lambda t, lexicon: _label(total_of(_valences(t, lexicon)))


def _answering(positive: Any, negative: Any, zero: Any) -> Callable[[Words, Lexicon], Any]:
    def rule(t: Words, lexicon: Lexicon) -> Any:
        total = sum(_valences(t, lexicon))
        return positive if total > 0 else negative if total < 0 else zero

    return rule


LEXICON = [
    *variants(
        "counts-words",
        "You count the positive and negative words, so a mild one weighs as much as a strong one. "
        "Add up the valences themselves.",
        _by(lambda v: sum(1 if x > 0 else -1 for x in v)),
        _by(lambda v: sum(1 if x > 0 else -1 for x in v) + 0.5),
    ),
    *variants(
        "repeats-dropped",
        "A word counts only once, however often it occurs. Does your loop run over the lexicon, "
        "or a set, where it should run over the tokens?",
        lambda t, lexicon: _label(sum(_valences(set(t), lexicon))),
    ),
    *variants(
        "first-word-decides",
        "You decide before all the tokens are added up. Is a return statement inside the loop?",
        _by(lambda v: sum(v[:1])),
        _by(lambda v: max(accumulate(v), default=0)),
        lambda t, lexicon: _label(sum(_valences(t[:1], lexicon))),
    ),
    *variants(
        "last-word-decides",
        "One word at the end decides alone. Does each valence replace your total, where it should "
        "be added to it?",
        _by(lambda v: sum(v[-1:])),
        lambda t, lexicon: _label(sum(_valences(t[-1:], lexicon))),
    ),
    *variants(
        "negatives-do-not-count",
        "Any positive word makes your answer positive. Negative valences should pull the total "
        "down: they already have their minus sign.",
        _by(lambda v: max(v, default=0)),
    ),
    *variants(
        "sign-lost",
        "Negative words make your answer positive too. Their valences already have a minus sign: "
        "do you remove it, or subtract them?",
        _by(len),
    ),
    *variants(
        "strongest-word-decides",
        "The single strongest word decides. Every token should add to one total.",
        _by(lambda v: max(v, key=abs, default=0)),
    ),
    *variants(
        "whole-lexicon",
        "You add up the whole lexicon, whatever the document says. Which words should count?",
        lambda t, lexicon: _label(sum(lexicon.values())),
    ),
    *variants(
        "unknown-word-crashes",
        "A token that is not in the lexicon stops your function. It should just add 0.",
        lambda t, lexicon: _label(sum(lexicon[token] for token in t)),
    ),
    *variants(
        "unknown-word-counts",
        "Tokens that are not in the lexicon move your total. They should add 0.",
        lambda t, lexicon: _label(sum(lexicon.get(token, 1) for token in t)),
        lambda t, lexicon: _label(sum(lexicon.get(token, -1) for token in t)),
    ),
    *variants(
        "unknown-word-stops",
        "You stop adding at the first unknown token. Skip it, and go on to the next.",
        lambda t, lexicon: _label(sum(_valences(takewhile(lexicon.__contains__, t), lexicon))),
    ),
    *variants(
        "threshold",
        "Your line between the classes is not at 0. Check what the total starts at, and what you "
        "compare it with.",
        *(_by(lambda v, at=at: sum(v) - at) for at in (1, 0.99, 0.5, 0.49, 0.05, -1)),  # type: ignore[misc]
    ),
    *variants(
        "labels-swapped",
        "Your two labels are the wrong way round. Which one goes with a total above 0?",
        _answering("negative", "positive", "positive"),
        _answering("negative", "positive", "negative"),
    ),
    *variants(
        "not-a-label",
        "You decide rightly, but should answer with the string 'positive' or 'negative', spelled "
        "exactly so.",
        _answering(True, False, False),
        _answering(1, -1, -1),
        _answering("Positive", "Negative", "Negative"),
        _answering("pos", "neg", "neg"),
        _answering("+", "-", "-"),
    ),
    *variants(
        "returns-total",
        "You return the total. One step is left: turn it into a label.",
        lambda t, lexicon: sum(_valences(t, lexicon)),
    ),
    *variants(
        "zero-is-positive",
        "A total of exactly 0 comes out positive. Only a total above 0 should.",
        _answering("positive", "negative", "positive"),
    ),
]


def _unknown_at(position: int) -> Callable[[Words, Words], list[int]]:
    def bag(t: Words, vocabulary: Words) -> list[int]:
        known = [token if token in vocabulary else vocabulary[position] for token in t]
        return reference.bag_of_words(known, vocabulary)

    return bag


def _looked_up_in_a_dict(t: Words, vocabulary: Words) -> list[int]:
    counts = dict.fromkeys(vocabulary, 0)
    for token in t:
        counts[token] += 1
    return list(counts.values())


BAG = [
    *variants(
        "presence-only",
        "Your entries never get past 1: they say whether a word occurs. How often does it?",
        lambda t, vocabulary: [int(word in t) for word in vocabulary],
    ),
    *variants(
        "own-vocabulary",
        "Your entries follow the document's own words. Positions must come from the vocabulary "
        "that is passed in, or they would mean something else in every document.",
        lambda t, vocabulary: list(Counter(t).values()),
        lambda t, vocabulary: [t.count(word) for word in sorted(set(t))],
        lambda t, vocabulary: [t.count(word) for word in t],
        lambda t, vocabulary: [t.count(word) for word in t if word in vocabulary],
        lambda t, vocabulary: [t.count(w) for w in reference.clip_document(t) if w in vocabulary],
        lambda t, vocabulary: [vocabulary.count(word) for word in t],
    ),
    *variants(
        "vocabulary-sorted",
        "You sort the vocabulary. Entry j belongs to word j in the order that you were given.",
        lambda t, vocabulary: [t.count(word) for word in sorted(vocabulary)],
    ),
    *variants(
        "zeros-left-out",
        "Words that do not occur get no entry, so later counts slide out of place. Give them a 0.",
        lambda t, vocabulary: [t.count(word) for word in vocabulary if word in t],
    ),
    *variants(
        "dict-for-list",
        "You return a dict of counts. The result should be a list, in the vocabulary's order.",
        lambda t, vocabulary: Counter(t),
        lambda t, vocabulary: {word: t.count(word) for word in vocabulary},
        lambda t, vocabulary: {word: t.count(word) for word in vocabulary if word in t},
    ),
    *variants(
        "unknown-word-crashes",
        "A token that is not in the vocabulary stops your function. It should be skipped.",
        lambda t, vocabulary: [
            [*map(vocabulary.index, t)].count(j) for j in range(len(vocabulary))
        ],
        _looked_up_in_a_dict,
    ),
    *variants(
        "absent-word-crashes",
        "A vocabulary word that the document lacks stops your function. Its count is 0.",
        lambda t, vocabulary: [dict(Counter(t))[word] for word in vocabulary],
    ),
    *variants(
        "unknown-word-counted",
        "Tokens that are not in the vocabulary get counted too. They should leave no trace.",
        _unknown_at(0),
        _unknown_at(-1),
        lambda t, vocabulary: reference.bag_of_words(t, list(dict.fromkeys(vocabulary + t))),
    ),
    *variants(
        "unknown-word-stops",
        "You stop counting at the first unknown token. Skip it, and go on to the next.",
        lambda t, vocabulary: reference.bag_of_words(
            list(takewhile(vocabulary.__contains__, t)), vocabulary
        ),
    ),
    *variants(
        "parts-of-words",
        "You also count a word inside a longer one, as 'fun' in 'funny'. Compare whole tokens.",
        lambda t, vocabulary: [" ".join(t).count(word) for word in vocabulary],
        lambda t, vocabulary: [sum(word in token for token in t) for word in vocabulary],
    ),
    *variants(
        "shares-for-counts",
        "You divide by the length of the document. The bag holds the counts themselves.",
        lambda t, vocabulary: [t.count(word) / len(t) for word in vocabulary],
    ),
    *variants(
        "running-total",
        "Each entry includes the counts before it. Start again from 0 for every word.",
        lambda t, vocabulary: list(accumulate(t.count(word) for word in vocabulary)),
    ),
    *variants(
        "positions-for-counts",
        "You list where each token stands in the vocabulary. The bag says how often each "
        "vocabulary word occurs.",
        lambda t, vocabulary: [vocabulary.index(token) for token in t if token in vocabulary],
    ),
]

"""Lesson 00: text as data."""

import re
from collections import Counter


def accuracy(gold: list[str], predicted: list[str]) -> float:
    """The share of documents whose predicted label is the gold label, from 0 to 1, unrounded.

    gold[i] and predicted[i] belong to the same document. The lists are equally long and
    never empty. There may be any number of classes, with any names.

    Example: gold ["spam", "ham", "ham", "ham"] and predicted ["spam", "spam", "ham", "ham"]
    give 0.75.
    """
    return sum(truth == guess for truth, guess in zip(gold, predicted)) / len(gold)


def tokenize(text: str) -> list[str]:
    """Split a text into a list of lower-case tokens, in order, repeats included.

    A token is a run of word characters: letters of any alphabet, digits and the
    underscore. A straight apostrophe (') with a word character on each side stays inside
    its token, so "rock'n'roll" is one token. Any other apostrophe, and every other
    character, only separates tokens. A text with no word characters gives [].

    Example: "Didn't like it... 2/10, 'so-so'!" gives
    ["didn't", "like", "it", "2", "10", "so", "so"].
    """
    return re.findall(r"\w+(?:'\w+)*", text.lower())


def lexicon_rule(tokens: list[str], lexicon: dict[str, float]) -> str:
    """The label "positive" if the tokens' valences add up to more than 0, else "negative".

    lexicon is {word: valence}. A token counts every time it occurs, and one that is not in
    the lexicon adds 0. Tokens are looked up exactly as they are. A total of exactly 0 gives
    "negative", and so does a document with no tokens.

    Example: ["dull", "but", "fun", "fun"] with {"fun": 2.0, "dull": -3.0} gives "positive".
    """
    total = sum(lexicon.get(token, 0) for token in tokens)
    return "positive" if total > 0 else "negative"


def majority_label(labels: list[str]) -> str:
    """The label that occurs most often in a list, which is never empty.

    There may be any number of classes, with lower-case names. If several tie for the
    most, return the one that comes first in alphabetical order.

    Example: ["ham", "spam", "spam"] gives "spam".
    """
    return max(sorted(set(labels)), key=labels.count)


def bag_of_words(tokens: list[str], vocabulary: list[str]) -> list[int]:
    """A list of counts: how often each word of the vocabulary occurs among the tokens.

    vocabulary is a list of distinct words, not always sorted. Entry j of the result is the
    count of vocabulary[j], which may be 0. Tokens that are not in the vocabulary are
    ignored. Words match only if they are exactly equal: "Fun" is not "fun".

    Example: tokens ["fun", "so", "much", "fun"] and vocabulary ["so", "dull", "fun"] give
    [1, 0, 2].
    """
    counts = Counter(tokens)
    return [counts[word] for word in vocabulary]

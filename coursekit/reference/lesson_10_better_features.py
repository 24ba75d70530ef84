"""Lesson 10: better features."""

from collections import Counter

import numpy as np


def ngrams_up_to(tokens: list[str], longest: int) -> list[str]:
    """Every run of 1 to `longest` neighbouring tokens, each joined by single spaces.

    tokens: a list that may be empty, or shorter than `longest`. Leave it unchanged.
    longest: a whole number, 1 or more.

    Returns one list of strings: all the runs of 1 token from left to right, then all the runs
    of 2, and so on. A run that occurs twice is listed twice. Add no start or end marks.
    Example: ["not", "very", "good"] with longest 2 gives
    ["not", "very", "good", "not very", "very good"].
    """
    ngrams = []
    for length in range(1, longest + 1):
        for start in range(len(tokens) - length + 1):
            ngrams.append(" ".join(tokens[start : start + length]))
    return ngrams


def features_in_enough_documents(docs: list[list[str]], min_docs: int) -> list[str]:
    """The features that occur in at least `min_docs` different documents.

    docs: a list of documents, each a list of features, which may be empty. A feature is a
        string such as "good" or "not good".
    min_docs: a whole number, 1 or more.

    Returns a sorted list with no repeats, which may be empty.
    Example: [["so", "so", "fun"], ["fun"], ["dull"]] with min_docs 2 gives ["fun"].
    """
    frequencies = Counter(feature for doc in docs for feature in set(doc))
    return sorted(feature for feature in frequencies if frequencies[feature] >= min_docs)


def mark_negation_scope(tokens: list[str], negators: list[str]) -> list[str]:
    """The words of a text, with "NOT_" in front of each word that is in a negation's scope.

    tokens: a list of lower-case words and the punctuation marks . , ; : ! ? Leave it unchanged.
    negators: a list of words. Any word that ends in "n't" is a negator too.

    A scope starts after a negator, and ends at the next punctuation mark or at the end of the
    text. A negator never gets the prefix, and a second one inside a scope does not end that scope.
    Returns a new list of the words in order, negators included, without the punctuation.
    Example: ["isn't", "very", "good", ",", "but", "fun"] with negators ["not"] gives
    ["isn't", "NOT_very", "NOT_good", "but", "fun"].
    """
    words = []
    in_scope = False
    for token in tokens:
        if token in (".", ",", ";", ":", "!", "?"):
            in_scope = False
        elif token in negators or token.endswith("n't"):
            words.append(token)
            in_scope = True
        else:
            words.append("NOT_" + token if in_scope else token)
    return words


def tfidf_from_training(train_counts: np.ndarray, counts: np.ndarray) -> np.ndarray:
    """The tf-idf vectors of some documents, with the idf learned from the training documents.

    train_counts: (n, d) integer array, with a row for each training document.
    counts: (m, d) integer array for the documents to convert. Leave both unchanged.

    A word that is in df of the n training documents has idf = log((1 + n) / (1 + df)) + 1, with
    a natural log. Multiply each count by its word's idf. Then divide each row by its Euclidean
    length, the square root of the sum of its squares. A row of zeros stays a row of zeros.
    Returns an (m, d) array.
    Example: train_counts [[2, 1], [1, 0], [4, 0]] and counts [[1, 1]] give [[0.509, 0.861]].
    """
    frequencies = (train_counts > 0).sum(axis=0)
    weighted = counts * (np.log((1 + len(train_counts)) / (1 + frequencies)) + 1)
    lengths = np.sqrt((weighted**2).sum(axis=1, keepdims=True))
    return weighted / np.where(lengths > 0, lengths, 1)


def padded_character_ngrams(tokens: list[str], length: int) -> list[str]:
    """The character n-grams of each token, after "<" is put before it and ">" after it.

    tokens: a list of words, which may be empty.
    length: the number of characters in an n-gram, 2 or more. "<" and ">" count as characters.

    Returns one list: the first token's n-grams from left to right, then the second token's, and
    so on, repeats included. No n-gram spans two tokens. A padded token that is shorter than
    `length` is listed once, whole, so that no word is lost.
    Example: ["a", "dull"] with length 4 gives ["<a>", "<dul", "dull", "ull>"].
    """
    ngrams = []
    for token in tokens:
        padded = f"<{token}>"
        for start in range(max(len(padded) - length + 1, 1)):
            ngrams.append(padded[start : start + length])
    return ngrams

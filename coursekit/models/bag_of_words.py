"""From raw text to a sparse matrix of word counts (lesson 00)."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import count
from typing import Any, Self

import numpy as np
from scipy.sparse import csr_matrix
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils.validation import check_is_fitted

from coursekit.errors import CourseError
from coursekit.models.inputs import require_choice, require_count, texts
from coursekit.reference import tokenize

MARKS = b'.,;:!?"()-*/'
MARKS_TO_SPACES = bytes.maketrans(MARKS, b" " * len(MARKS))


class BagOfWords(TransformerMixin, BaseEstimator):
    """Counts each document's words: a row for each document, a column for each word.

    binary: count a word at most once in a document.
    min_count: keep only words that occur this often in the training documents, all together.
    max_words: keep only this many, the most frequent. A tie goes by alphabetical order.

    After `fit`, `vocabulary_` is {word: column}, in alphabetical order. Other words are ignored.
    """

    def __init__(
        self, binary: bool = False, min_count: int = 1, max_words: int | None = None
    ) -> None:
        self.binary = binary
        self.min_count = min_count
        self.max_words = max_words

    def fit(self, docs: Iterable[str], y: Any = None) -> Self:
        """Choose the vocabulary."""
        self.fit_transform(docs)
        return self

    def fit_transform(self, docs: Iterable[str], y: Any = None) -> csr_matrix:
        """Choose the vocabulary and count, reading the documents once."""
        require_choice("binary", self.binary, False, True)
        require_count("min_count", self.min_count)
        if self.max_words is not None:
            require_count("max_words", self.max_words)

        counts, columns = count_words(docs)
        totals = dict(zip(columns, np.ravel(counts.sum(axis=0)).tolist()))
        words = sorted(word for word in totals if totals[word] >= self.min_count)
        if self.max_words is not None:
            words = sorted(sorted(words, key=lambda word: -totals[word])[: self.max_words])
        if not words:
            cause = f"no word occurs {self.min_count} times" if totals else "there are no words"
            raise CourseError(f"The vocabulary is empty: {cause} in the training documents.")

        self.vocabulary_ = {word: column for column, word in enumerate(words)}
        return self._arrange(counts, columns)

    def transform(self, docs: Iterable[str]) -> csr_matrix:
        """The (n, len(vocabulary_)) counts. A document with no known word is a row of zeros."""
        check_is_fitted(self)
        return self._arrange(*count_words(docs))

    def get_feature_names_out(self, input_features: Any = None) -> np.ndarray:
        """The word of each column."""
        check_is_fitted(self)
        return np.array(list(self.vocabulary_), dtype=object)

    def _arrange(self, counts: csr_matrix, columns: dict[str, int]) -> csr_matrix:
        """Move each word's counts to its column in the vocabulary, and drop unknown words."""
        places = np.array([self.vocabulary_.get(word, -1) for word in columns], dtype=np.int32)
        known = counts[:, places >= 0]
        X = csr_matrix(
            (known.data, places[places >= 0][known.indices], known.indptr),
            shape=(counts.shape[0], len(self.vocabulary_)),
            dtype=np.int64,
        )
        X.sort_indices()
        return X.sign() if self.binary else X

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string = True
        tags.input_tags.two_d_array = False
        return tags


def count_words(docs: Iterable[str]) -> tuple[csr_matrix, dict[str, int]]:
    """The counts of all the words, and {word: column} in the order in which they first appear."""
    # Tokenising is the slow step, and text repeats itself. So cut the documents roughly into
    # pieces, tokenise each distinct piece once, and multiply the two tables of counts.
    pieces_in_docs, pieces = tally(map(rough_pieces, texts(docs)))
    words_in_pieces, words = tally(tokenize(piece.decode()) for piece in pieces)
    return pieces_in_docs @ words_in_pieces, words


def rough_pieces(doc: str) -> list[bytes]:
    """The document, cut at white space and at the common marks that are never inside a token."""
    # Bytes are translated and split much faster than strings are.
    return doc.lower().encode(errors="replace").translate(MARKS_TO_SPACES).split()


def tally(rows: Iterable[list[Any]]) -> tuple[csr_matrix, dict[Any, int]]:
    """How often each row holds each item, and {item: column}."""
    columns: dict[Any, int] = defaultdict(count().__next__)  # a new item gets the next column
    # The rows' columns are laid end to end. A sparse matrix adds up entries that share a place.
    places: list[int] = []
    ends = [0]
    for row in rows:
        places.extend(map(columns.__getitem__, row))
        ends.append(len(places))
    ones = np.ones(len(places), dtype=np.int32)
    indices = np.fromiter(places, dtype=np.int32, count=len(places))
    return csr_matrix((ones, indices, ends), shape=(len(ends) - 1, len(columns))), columns

"""From raw text to a sparse matrix of counts or tf-idf weights (lessons 00 and 10)."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import count
from typing import Any, Self

import numpy as np
from scipy.sparse import csr_matrix
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.preprocessing import normalize
from sklearn.utils.validation import check_is_fitted

from coursekit.errors import CourseError
from coursekit.models import terms
from coursekit.models.inputs import require_choice, require_count, require_range, texts

ANALYZERS = {
    "word": terms.word_terms,
    "mixed": terms.mixed_terms,
    "char": terms.character_terms,
    "char_wb": terms.in_word_terms,
}
PUNCTUATION = b'.,;:!?"()-*/'
PUNCTUATION_TO_SPACES = bytes.maketrans(PUNCTUATION, b" " * len(PUNCTUATION))


class BagOfWords(TransformerMixin, BaseEstimator):
    """Counts each document's terms: a row for each document, a column for each term.

    binary: count a term at most once in a document.
    min_count: keep only terms that occur this often in the training documents, all together.
    max_words: keep only this many terms, the most frequent. A tie goes by alphabetical order.
    ngram_range: the shortest and longest n-gram. (1, 2) counts words and pairs of words.
    analyzer: what n-grams are made of. "word": words. "char": characters. "char_wb": characters
        inside one word. "mixed": words, but characters and their pairs in a script without
        spaces, such as Chinese. "auto": "mixed" if the training documents need it, else "word".
    tfidf: multiply each count by its term's idf, log((1 + n) / (1 + df)) + 1, where df of the
        n training documents have the term. Then scale each row to length 1.

    After `fit`, `vocabulary_` is {term: column}, in alphabetical order. Other terms are ignored.
    `analyzer_` is the analyzer in use, and with `tfidf`, `idf_` holds each column's idf.
    """

    def __init__(
        self,
        binary: bool = False,
        min_count: int = 1,
        max_words: int | None = None,
        *,
        ngram_range: tuple[int, int] = (1, 1),
        analyzer: str = "auto",
        tfidf: bool = False,
    ) -> None:
        self.binary = binary
        self.min_count = min_count
        self.max_words = max_words
        self.ngram_range = ngram_range
        self.analyzer = analyzer
        self.tfidf = tfidf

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
        require_range("ngram_range", self.ngram_range)
        require_choice("analyzer", self.analyzer, "auto", *ANALYZERS)
        require_choice("tfidf", self.tfidf, False, True)

        docs = list(texts(docs))
        self.turkish_ = terms.is_turkish(docs)
        self.analyzer_ = self.analyzer
        if self.analyzer == "auto":
            self.analyzer_ = "mixed" if terms.lacks_spaces(docs) else "word"

        counts, columns = self._count(docs)
        totals = dict(zip(columns, np.ravel(counts.sum(axis=0)).tolist()))
        words = sorted(word for word in totals if totals[word] >= self.min_count)
        if self.max_words is not None:
            words = sorted(sorted(words, key=lambda word: -totals[word])[: self.max_words])
        if not words:
            cause = f"no word occurs {self.min_count} times" if totals else "there are no words"
            advice = ' To count symbols, use analyzer="char".' * (not totals and any(docs))
            raise CourseError(
                f"The vocabulary is empty: {cause} in the training documents.{advice}"
            )

        self.vocabulary_ = {word: column for column, word in enumerate(words)}
        X = self._arrange(counts, columns)
        if self.tfidf:
            self.idf_ = np.log((1 + len(docs)) / (1 + X.getnnz(axis=0))) + 1
        return self._weigh(X)

    def transform(self, docs: Iterable[str]) -> csr_matrix:
        """The (n, len(vocabulary_)) matrix. A document with no known term is a row of zeros."""
        check_is_fitted(self, "vocabulary_")
        return self._weigh(self._arrange(*self._count(docs)))

    def get_feature_names_out(self, input_features: Any = None) -> np.ndarray:
        """The term of each column."""
        check_is_fitted(self, "vocabulary_")
        return np.array(list(self.vocabulary_), dtype=object)

    def _count(self, docs: Iterable[str]) -> tuple[csr_matrix, dict[str, int]]:
        """The counts of all the terms, and {term: column} in the order of first appearance."""
        terms_of, (shortest, longest) = ANALYZERS[self.analyzer_], self.ngram_range
        docs = (terms.normalise(doc, self.turkish_) for doc in texts(docs))
        if self.analyzer_ == "char_wb":
            pieces_in_docs, pieces = tally(doc.split() for doc in docs)
        elif self.analyzer_ != "char" and longest == 1:
            pieces_in_docs, encoded = tally(map(rough_pieces, docs))
            pieces = {piece.decode(): column for piece, column in encoded.items()}
        else:
            return tally(terms_of(doc, shortest, longest) for doc in docs)
        # Finding terms is the slow step, and text repeats itself. If no term crosses a space, it
        # is enough to search each distinct piece once, and multiply the two tables of counts.
        terms_in_pieces, columns = tally(terms_of(piece, shortest, longest) for piece in pieces)
        return pieces_in_docs @ terms_in_pieces, columns

    def _arrange(self, counts: csr_matrix, columns: dict[str, int]) -> csr_matrix:
        """Move each term's counts to its column in the vocabulary, and drop unknown terms."""
        places = np.array([self.vocabulary_.get(word, -1) for word in columns], dtype=np.int32)
        known = counts[:, places >= 0]
        X = csr_matrix(
            (known.data, places[places >= 0][known.indices], known.indptr),
            shape=(counts.shape[0], len(self.vocabulary_)),
            dtype=np.int64,
        )
        X.sum_duplicates()
        return X.sign() if self.binary else X

    def _weigh(self, X: csr_matrix) -> csr_matrix:
        if not self.tfidf:
            return X
        weighted = X.multiply(self.idf_).tocsr()
        return normalize(weighted) if X.shape[0] else weighted

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string = True
        tags.input_tags.two_d_array = False
        return tags


def rough_pieces(doc: str) -> list[bytes]:
    """The document, cut at white space and at the common punctuation that is never in a word."""
    # Bytes are translated and split much faster than strings are.
    return doc.encode(errors="replace").translate(PUNCTUATION_TO_SPACES).split()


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

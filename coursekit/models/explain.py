"""Which words decided a document, and what a bag of words leaves out."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import regex
from sklearn.utils.validation import check_is_fitted

from coursekit.errors import CourseError
from coursekit.models.bag_of_words import BagOfWords
from coursekit.models.base import LinearScorer
from coursekit.models.inputs import features, texts
from coursekit.models.terms import UNSPACED_RUN

EMOJI = regex.compile(r"\p{Emoji_Presentation}|\p{Emoji}\ufe0f")


def word_contributions(
    model: LinearScorer, bag: BagOfWords, doc: str, label: Any = None, against: Any = None
) -> dict[str, float]:
    """How much each known word of `doc` adds to the lead of `label` over `against`.

    model: a NaiveBayes, LogisticRegression or MulticlassSVM, fitted on the counts of `bag`.
    label: by default, the predicted class.
    against: by default, the best of the other classes.

    Returns {word: contribution}, largest in size first. A positive one favours `label`.
    Together with the difference of the two biases, they add up to the difference in score.
    """
    if not isinstance(model, LinearScorer):
        raise CourseError(
            f"{type(model).__name__} does not have one weight for each word and class. Use "
            "coursekit's NaiveBayes, LogisticRegression or MulticlassSVM."
        )
    check_is_fitted(model)
    x = features(model, bag.transform([doc]))
    ranking = np.argsort(-model._scores(x)[0], kind="stable").tolist()
    first, second = (
        None if name is None else class_number(model, name) for name in (label, against)
    )
    if first is None:
        first = next(k for k in ranking if k != second)
    if second is None:
        second = next(k for k in ranking if k != first)

    W = model.coef_[:, x.indices]
    if len(W) == 1:
        W = np.vstack([np.zeros_like(W), W])
    counts = 1 if getattr(model, "binary", False) else x.data
    words = bag.get_feature_names_out()[x.indices]
    contributions = zip(words, (counts * (W[first] - W[second])).tolist())
    return dict(sorted(contributions, key=lambda pair: -abs(pair[1])))


def feature_notes(bag: BagOfWords, docs: Iterable[str]) -> list[str]:
    """Sentences that say how a fitted bag reads these documents, and what it does not count."""
    check_is_fitted(bag, "vocabulary_")
    docs = list(texts(docs))
    counts, columns = bag._count(docs)
    known = counts[:, [column for term, column in columns.items() if term in bag.vocabulary_]]
    notes = [
        f"The vocabulary has {len(bag.vocabulary_):,} of the {len(columns):,} different terms, "
        f"and covers {known.sum() / max(counts.sum(), 1):.0%} of the tokens."
    ]
    if bag.analyzer_ == "mixed":
        unspaced = sum(bool(UNSPACED_RUN.search(doc)) for doc in docs)
        notes.append(
            f"Documents with text that has no spaces between words: {unspaced:,}. That text is "
            "counted as character n-grams, and not as words."
        )
    if bag.analyzer_ in ("word", "mixed"):
        notes.append("Punctuation and symbols are not counted.")
        if emoji := sum(bool(EMOJI.search(doc)) for doc in docs if not doc.isascii()):
            notes.append(
                f"Documents with emoji: {emoji:,}. To count them, give BagOfWords the arguments "
                'analyzer="char_wb", ngram_range=(1, 4).'
            )
    if empty := np.sum(known.getnnz(axis=1) == 0):
        notes.append(f"Documents with no term in the vocabulary: {empty:,}.")
    return notes


def class_number(model: LinearScorer, label: Any) -> int:
    classes = model.classes_.tolist()
    if label not in classes:
        raise CourseError(f"The model has no class {label!r}. Its classes are {classes}.")
    return classes.index(label)

"""What every classifier promises: scikit-learn's conventions, any labels, and clear errors."""

import enum
import pickle
import tracemalloc

import numpy as np
import pytest
from scipy import sparse
from sklearn.base import clone
from sklearn.exceptions import ConvergenceWarning, NotFittedError
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.utils.estimator_checks import parametrize_with_checks

from coursekit.errors import CourseError
from coursekit.models import (
    AllVsAll,
    BagOfWords,
    HiddenLayerClassifier,
    LogisticRegression,
    MulticlassSVM,
    NaiveBayes,
    OneVsAll,
    OutputCodes,
)

MODELS = [
    NaiveBayes(),
    NaiveBayes(binary=True, complement=True),
    LogisticRegression(),
    LogisticRegression(solver="sgd"),
    MulticlassSVM(),
    HiddenLayerClassifier(hidden=4),
    OneVsAll(LogisticRegression()),
    AllVsAll(NaiveBayes()),
    AllVsAll(NaiveBayes(), scheme="tournament"),
    OutputCodes(NaiveBayes()),
]
DOCS = ["goal goal match", "match goal", "bank shares", "shares shares", "vote party", "party"] * 2
Y = [0, 0, 1, 1, 2, 2] * 2
BAG = BagOfWords()
X = BAG.fit_transform(DOCS)
Section = enum.Enum("Section", "SPORT BUSINESS POLITICS")


@pytest.fixture(params=MODELS, ids=repr)
def model(request):
    return clone(request.param)


@parametrize_with_checks(
    [
        NaiveBayes(),
        NaiveBayes(binary=True),
        NaiveBayes(complement=True),
        LogisticRegression(),
        LogisticRegression(solver="sgd"),
    ]
)
def test_scikit_learns_estimator_checks(estimator, check):
    check(estimator)


def test_grid_search_over_a_pipeline(model):
    pipeline = make_pipeline(BagOfWords(), model)
    search = GridSearchCV(pipeline, {"bagofwords__max_words": [1, None]}, cv=2, error_score="raise")
    search.fit(DOCS, np.array(["sport", "business", "politics"])[Y])
    assert search.best_params_ == {"bagofwords__max_words": None}
    assert pickle.loads(pickle.dumps(search)).predict(["What a goal!"]).tolist() == ["sport"]


def test_grid_search_reaches_the_learner_inside_a_reduction():
    search = GridSearchCV(OneVsAll(NaiveBayes()), {"learner__alpha": [7]}, cv=2).fit(X, Y)
    assert [model.alpha for model in search.best_estimator_.estimators_] == [7, 7, 7]


@pytest.mark.parametrize(
    "names",
    [
        ["z", "a", "é"],
        [10, -1, 3],
        [2.0, 1.0, 5.0],
        [True, False, True],
        [1, "one", "1"],
        [("a", 1), ("b", 0), ("a", 2)],
        list(Section),
    ],
    ids=str,
)
def test_labels_come_back_as_they_were_given(model, names):
    labels = [names[k] for k in Y]
    assert model.fit(X, labels).predict(X).tolist() == labels
    assert model.score(X, labels) == 1


def test_sparse_and_dense_agree_and_are_left_unchanged(model):
    dense, counts = X.toarray().astype(float), sparse.csr_array(X, dtype=float)
    answers = [clone(model).fit(form, Y).predict(form) for form in (dense, counts, X.tocoo())]
    assert all(answer.tolist() == Y for answer in answers)
    assert (dense == X.toarray()).all() and (counts.toarray() == X.toarray()).all()


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
def test_sparse_input_is_never_made_dense(model):
    n = d = 3000
    wide = sparse.eye(n, d, format="csr")
    few_steps = {"epochs": 1, "max_iter": 3}
    model.set_params(**{key: few_steps[key] for key in few_steps if key in model.get_params()})
    tracemalloc.start()
    model.fit(wide, np.arange(n) % 3).predict(wide)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < n * d  # less than one byte for each cell


def test_documents_with_no_known_word_get_the_commonest_class(model):
    rows = [0, 2, 4, 5, 10, 11]
    answers = model.fit(X[rows], np.array(Y)[rows]).predict(BAG.transform(["", "zebra"])).tolist()
    # Complement Naive Bayes has no prior, so its classes tie.
    assert answers == ([0, 0] if getattr(model, "complement", False) else [2, 2])


@pytest.mark.parametrize(
    ("features", "labels", "message"),
    [
        (X, ["a"] * 12, "only one class, 'a'"),
        (X, Y[:5], "12 examples but 5 labels"),
        (X, [None, *Y[1:]], "label is missing"),
        (X, [float("nan"), *"abababababa"], "label is missing"),
        (X, np.linspace(0, 1, 12), "give them as strings"),
        (X, np.eye(3)[Y], "one label for each example"),
        (X * np.nan, Y, "NaN"),
        (X * np.inf, Y, "infinity"),
        (X[:0], [], "0 sample"),
        (DOCS, Y, "with BagOfWords"),
        (np.array(DOCS), Y, "with BagOfWords"),
    ],
)
def test_bad_training_data_is_named(model, features, labels, message):
    with pytest.raises(CourseError, match=message):
        model.fit(features, labels)


def test_bad_use_of_predict_is_named(model):
    with pytest.raises(NotFittedError):
        model.predict(X)
    model.fit(X, Y)
    with pytest.raises(CourseError, match="the BagOfWords fitted for training"):
        model.predict(BagOfWords().fit_transform(["goal"]))
    with pytest.raises(CourseError, match="NaN"):
        model.predict(X * np.nan)


@pytest.mark.parametrize(
    ("model", "message"),
    [
        (NaiveBayes(alpha=0), "alpha must be a number, above 0"),
        (NaiveBayes(alpha=float("nan")), "alpha must be"),
        (NaiveBayes(binary="no"), "binary must be False or True"),
        (LogisticRegression(strength=-1), "strength must be a number, 0 or more"),
        (LogisticRegression(solver="adam"), "solver must be 'lbfgs' or 'sgd'"),
        (LogisticRegression(solver="sgd", batch_size=0), "batch_size must be"),
        (LogisticRegression(solver="sgd", learning_rate=1e30), "diverged"),
        (MulticlassSVM(strength="1"), "strength must be"),
        (HiddenLayerClassifier(hidden=2.5), "hidden must be a whole number"),
        (AllVsAll(NaiveBayes(), scheme="league"), "scheme must be"),
        (OneVsAll(NaiveBayes), "with its brackets"),
    ],
)
@pytest.mark.filterwarnings("error")
def test_bad_settings_are_named(model, message):
    with pytest.raises(CourseError, match=message):
        model.fit(X, Y)


def test_stopping_early_warns():
    with pytest.warns(ConvergenceWarning, match="max_iter"):
        LogisticRegression(max_iter=1).fit(X, Y)

from itertools import combinations

import numpy as np
import pytest
from scipy.spatial.distance import pdist
from sklearn.linear_model import RidgeClassifier
from sklearn.multiclass import OneVsOneClassifier
from sklearn.tree import DecisionTreeClassifier

from coursekit.errors import CourseError
from coursekit.models import AllVsAll, LogisticRegression, NaiveBayes, OneVsAll, OutputCodes
from coursekit.models.reductions import make_code, smallest_distance

X, Y = np.repeat(3 * np.eye(4), 2, axis=0), list("aabbccdd")


class NearestExample:
    """A learner as a student might write one, with only fit and predict."""

    def fit(self, X, y):
        self.X, self.y = X, y

    def predict(self, X):
        return self.y[(X @ self.X.T).argmax(axis=1)]


@pytest.mark.parametrize("reduction", [OneVsAll, AllVsAll, OutputCodes])
@pytest.mark.parametrize("learner", [RidgeClassifier, DecisionTreeClassifier, NearestExample])
def test_any_binary_learner_will_do_and_is_left_unfitted(reduction, learner):
    given = learner()
    assert reduction(given).fit(X, Y).predict(X).tolist() == Y
    assert vars(given) == vars(learner())


@pytest.mark.parametrize("reduction", [OneVsAll, AllVsAll, OutputCodes])
def test_two_classes_give_the_learners_own_answers(counted, reduction):
    X, y, X_test, _ = counted("snippets")
    alone = NaiveBayes().fit(X, y).predict(X_test)
    known = X_test.getnnz(axis=1) > 0  # the others tie
    assert (reduction(NaiveBayes()).fit(X, y).predict(X_test) == alone)[known].all()


def test_all_vs_all_has_scikit_learns_margins_and_two_schemes(counted):
    X, y, X_test, y_test = counted("digits")
    model = AllVsAll(RidgeClassifier()).fit(X, y)
    theirs = OneVsOneClassifier(RidgeClassifier()).fit(X, y)
    margins = -np.column_stack([each.decision_function(X_test) for each in theirs.estimators_])
    assert model.margins(X_test) == pytest.approx(margins)

    winners = np.where(margins > 0, *np.transpose(list(combinations(range(10), 2))))
    wins = np.array([np.bincount(row, minlength=10) for row in winners])
    assert (model.predict(X_test) == wins.argmax(axis=1)).all()
    knockout, unbeaten = model.set_params(scheme="tournament").predict(X_test), wins.max(1) == 9
    assert (knockout == wins.argmax(axis=1))[unbeaten].all()
    assert (knockout != wins.argmax(axis=1)).any()


@pytest.mark.parametrize(
    ("n_classes", "n_bits", "width", "distance"),
    [(2, None, 1, 1), (3, None, 3, 2), (5, None, 15, 8), (10, None, 34, 13), (16, 4, 4, 1)]
    + [(2, 3, 3, 3), (70, 20, 20, 3), (1000, None, 100, 27)],
)
def test_made_codes_tell_all_classes_apart(n_classes, n_bits, width, distance):
    code = make_code(n_classes, n_bits, np.random.RandomState(0))
    assert code.shape == (n_classes, width)
    assert (code.min(axis=0) == -1).all() and (code.max(axis=0) == 1).all()
    assert round(pdist(code, "hamming").min() * width) == smallest_distance(code) >= distance


def test_a_given_code_is_used():
    code = [[1, 1], [1, -1], [-1, 1], [-1, -1]]
    model = OutputCodes(LogisticRegression(), code).fit(X, Y)
    assert np.sign(model.margins(X[::2])).tolist() == code


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"n_bits": 1}, "at least 2 bits"),
        ({"code": [[1], [-1]]}, "a row for each of 4 classes"),
        ({"code": [[1], [-1, 1], [1], [1]]}, "a row for each of 4 classes"),
        ({"code": np.eye(4)}, "only \\+1 and -1"),
        ({"code": [[1], [1], [-1], [-1]]}, "same codeword"),
        ({"code": [[1, 1, 1], [1, 1, -1], [1, -1, 1], [1, -1, -1]]}, "Column 0"),
        ({"code": 2 * np.eye(4) - 1, "n_bits": 3}, "Give only one"),
    ],
)
def test_bad_codes_are_named(options, message):
    with pytest.raises(CourseError, match=message):
        OutputCodes(NaiveBayes(), **options).fit(X, Y)

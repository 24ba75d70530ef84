"""The known mistakes in lesson 09's paired bootstrap. `a` and `b` are the models' right answers."""

from collections.abc import Callable

import numpy as np

from coursekit.exercises.building import variants
from coursekit.reference import paired_bootstrap

Array = np.ndarray


def _leads(a: Array, b: Array, rows: Array) -> Array:
    return (a - b)[rows].sum(axis=1)


def _share(test: Callable[[Array, int], Array]) -> Callable[..., float]:
    """The share of the resamples that pass `test(their leads, the test set's lead)`."""
    return lambda a, b, rows: test(_leads(a, b, rows), (a - b).sum()).mean()


def _without_repeats(a: Array, b: Array, rows: Array) -> float:
    return float(np.mean([(a - b)[np.unique(row)].sum() >= 2 * (a - b).sum() for row in rows]))


def _by_accuracies(a: Array, b: Array, rows: Array) -> float:
    return np.mean(a[rows].mean(axis=1) - b[rows].mean(axis=1) >= 2 * (a.mean() - b.mean()))


BOOTSTRAP = [
    *variants(
        "strictly-greater",
        "You leave out the resamples on which the lead is exactly twice. Does 'at least' include "
        "them?",
        _share(lambda leads, lead: leads > 2 * lead),
    ),
    *variants(
        "not-doubled",
        "You compare with the observed lead itself. The resamples are centred on that lead, so "
        "about half of them always reach it. How far beyond it would luck have to go?",
        _share(lambda leads, lead: leads >= lead),
        _share(lambda leads, lead: leads > lead),
    ),
    *variants(
        "compared-with-zero",
        "You ask who wins each resample. That leads to another form of the test. What does the "
        "docstring compare each lead with?",
        _share(lambda leads, lead: leads <= 0),
        _share(lambda leads, lead: leads < 0),
        _share(lambda leads, lead: leads > 0),
        _share(lambda leads, lead: leads >= 0),
    ),
    *variants(
        "wrong-tail",
        "You count the resamples on the low side of twice the lead, as happens with the comparison "
        "or the subtraction reversed. Should a clear win for A make the p-value large or small?",
        _share(lambda leads, lead: leads < 2 * lead),
        _share(lambda leads, lead: leads <= 2 * lead),
    ),
    *variants(
        "exactly-twice-only",
        "You count only the leads of exactly twice. What about the larger ones?",
        _share(lambda leads, lead: leads == 2 * lead),
    ),
    *variants(
        "wrong-side-doubled",
        "You double the resample's lead instead of the test set's. Which should be the larger?",
        _share(lambda leads, lead: 2 * leads >= lead),
        _share(lambda leads, lead: lead >= 2 * leads),
    ),
    *variants(
        "sign-dropped",
        "You take an absolute value, so a lead for B counts as one for A. Can a lead be negative?",
        _share(lambda leads, lead: abs(leads) >= 2 * abs(lead)),
        _share(lambda leads, lead: abs(leads) >= 2 * lead),
        _share(lambda leads, lead: leads >= 2 * abs(lead)),
        lambda a, b, rows: paired_bootstrap(abs(a - b), 0 * b, rows),
    ),
    *variants(
        "two-sided",
        "You count the resamples that stray in either direction. The question is only whether A "
        "is better: which direction is that?",
        _share(lambda leads, lead: abs(leads - lead) >= abs(lead)),
    ),
    *variants(
        "count-not-share",
        "You return how many resamples reach the mark. What turns that into a share?",
        lambda a, b, rows: paired_bootstrap(a, b, rows) * len(rows),
    ),
    *variants(
        "divided-by-n",
        "You divide by the number of documents. What was it that you counted?",
        lambda a, b, rows: paired_bootstrap(a, b, rows) * len(rows) / len(a),
    ),
    *variants(
        "add-one",
        "You add 1 to the count and to the number of resamples. Some books do; the docstring asks "
        "for the plain share.",
        lambda a, b, rows: (paired_bootstrap(a, b, rows) * len(rows) + 1) / (len(rows) + 1),
    ),
    *variants(
        "repeats-dropped",
        "A document that is drawn twice counts only once for you. How many documents should "
        "every resample have?",
        _without_repeats,
    ),
    *variants(
        "one-model-resampled",
        "You resample one model's answers and keep the other's as they were. Which documents "
        "should each model be scored on?",
        lambda a, b, rows: np.mean(a[rows].sum(axis=1) - b.sum() >= 2 * (a - b).sum()),
        lambda a, b, rows: np.mean(a.sum() - b[rows].sum(axis=1) >= 2 * (a - b).sum()),
    ),
    *variants(
        "wrong-axis",
        "You add down the columns of resamples. Is one resample a row or a column?",
        lambda a, b, rows: paired_bootstrap(a, b, rows.T),
    ),
    *variants(
        "mixed-units",
        "You compare a number of documents with a share of them. Are both leads sums?",
        lambda a, b, rows: np.mean(_leads(a, b, rows) >= 2 * (a - b).mean()),
    ),
    *variants(
        "losses-ignored",
        "You count the documents that only A gets right, and take nothing off for those that only "
        "B does. What is a lead?",
        lambda a, b, rows: paired_bootstrap(a * (1 - b), 0 * b, rows),
    ),
    *variants(
        "rounded-accuracies",
        "Your method is right, but you compare accuracies, which are rounded fractions: a lead of "
        "exactly twice can fall short in the last digit. What can you compare that is exact?",
        _by_accuracies,
    ),
]

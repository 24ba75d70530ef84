"""The known mistakes in lesson 03's exercises on complements. `t` is a document's tokens."""

import math
from collections import Counter
from collections.abc import Callable, Iterable
from itertools import takewhile
from typing import Any

from coursekit import reference
from coursekit.exercises.building import variants

Words = list[str]
Table = dict[str, int]
Counts = dict[str, Table]
Model = dict[str, float]
Models = dict[str, Model]


def _added(tables: Iterable[Table]) -> Counter[str]:
    return sum(map(Counter, tables), Counter())


def _each(complement: Callable[[Table, list[Table]], Any]) -> Callable[[Counts], dict[str, Any]]:
    """A function of one label's own table, and the list of the other labels' tables."""
    return lambda counts: {
        label: complement(own, [table for other, table in counts.items() if other != label])
        for label, own in counts.items()
    }


def _neighbour(counts: Counts, step: int) -> Counts:
    tables = list(counts.values())
    return {label: tables[(i + step) % len(tables)] for i, label in enumerate(counts)}


def _never_reset(counts: Counts, copied: bool) -> dict[str, Counter[str]]:
    right = list(reference.complement_counts(counts).values())
    return {label: _added(right[: i + 1] if copied else right) for i, label in enumerate(counts)}


def _never_restored(counts: Counts) -> dict[str, Counter[str]]:
    return {label: _added(list(counts.values())[i + 1 :]) for i, label in enumerate(counts)}


COUNTS = [
    *variants(
        "includes-own-class",
        "Every label gets the counts of all the classes, its own among them. Leave that one out.",
        _each(lambda own, others: _added([own, *others])),
    ),
    *variants(
        "own-class-only",
        "Each label gets its own counts back, once or several times over. Which label's table do "
        "you read inside the loop, and is your test the right way round?",
        _each(lambda own, others: own),
        _each(lambda own, others: _added([own] * len(others))),
    ),
    *variants(
        "one-other-class",
        "Each label gets the counts of just one other class. That will do for two classes; with "
        "more, all the others have to be added together.",
        _each(lambda own, others: others[0]),
        _each(lambda own, others: others[-1]),
        lambda counts: _neighbour(counts, 1),
        lambda counts: _neighbour(counts, -1),
    ),
    *variants(
        "overwrites",
        "When two other classes have the same word, only one of the counts survives. They should "
        "be added: assignment, a plain dict's update and the | operator all replace.",
        _each(lambda own, others: {w: n for table in others for w, n in table.items()}),
        _each(lambda own, others: {w: n for table in others[::-1] for w, n in table.items()}),
        _each(lambda own, others: {w: max(t.get(w, 0) for t in others) for w in _added(others)}),
    ),
    *variants(
        "own-words-only",
        "A label's complement holds only words that the label has itself. The words that it never "
        "uses matter most: what does your inner loop run over?",
        _each(lambda own, others: {word: _added(others)[word] for word in own}),
    ),
    *variants(
        "own-words-left-out",
        "You drop every word that the label has itself. Leave out the label's own counts, but "
        "keep what the other classes have of the same words.",
        _each(lambda own, others: {w: n for w, n in _added(others).items() if not own.get(w)}),
    ),
    *variants(
        "counts-classes",
        "You add 1 for each other class that has the word. Add that class's count of it.",
        _each(lambda own, others: Counter(word for table in others for word in table)),
    ),
    *variants(
        "subtracts-twice",
        "You add up the other classes, and then take the label's own counts off as well. They "
        "were never in that sum.",
        _each(lambda own, others: _added(others) - Counter(own)),
        _each(
            lambda own, others: {
                w: _added(others)[w] - own.get(w, 0) for w in _added([own, *others])
            }
        ),
    ),
    *variants(
        "table-carried-over",
        "What you do for one label is carried over to the next. Each label needs a new table, or "
        "its own copy of the totals.",
        lambda counts: _never_reset(counts, copied=True),
        lambda counts: _never_reset(counts, copied=False),
        _never_restored,
    ),
    *variants(
        "missing-word-crashes",
        "A word that one class lacks stops your function. Its count there is 0.",
        _each(lambda own, others: {w: n - own[w] for w, n in _added([own, *others]).items()}),
        _each(lambda own, others: {w: sum(t[w] for t in others) for w in _added(others)}),
    ),
    *variants(
        "mean-of-classes",
        "You average the other classes' counts. Add them up, as if they were one large class.",
        _each(lambda own, others: {w: n / len(others) for w, n in _added(others).items()}),
    ),
    *variants(
        "one-total",
        "Each label gets a single number. Keep the words apart: it needs a table of counts.",
        _each(lambda own, others: _added(others).total()),
    ),
]


def _known(t: Iterable[str], model: Model) -> list[float]:
    return [model[token] for token in t if token in model]


def _log_fit(t: Iterable[str], model: Model) -> float:
    return sum(map(math.log, _known(t, model)))


def _lowest(fit: Callable[[Words, Model], float]) -> Callable[[Words, Models], str]:
    return lambda t, models: min(sorted(models), key=lambda label: fit(t, models[label]))


PREDICT = [
    *variants(
        "highest-wins",
        "You pick the label whose complement fits the document best, which is the least likely "
        "label. A good fit to 'everything but sport' is evidence against sport.",
        _lowest(lambda t, model: -_log_fit(t, model)),
    ),
    *variants(
        "adds-probabilities",
        "You add the probabilities themselves. A document's probability is their product, so it "
        "is their logs that add up.",
        _lowest(lambda t, model: round(sum(_known(t, model)), 9)),
        _lowest(lambda t, model: sum(_known(t, model))),
    ),
    *variants(
        "multiplies-logs",
        "You multiply the logs. The log of a product is a sum.",
        _lowest(lambda t, model: math.prod(map(math.log, _known(t, model)))),
    ),
    *variants(
        "one-minus",
        "You take 1 minus each probability. The tables already describe 'not this label': score "
        "the document with them as they are, and see where it fits worst.",
        _lowest(lambda t, model: -sum(math.log(1 - p) for p in _known(t, model))),
        _lowest(lambda t, model: sum(math.log(1 - p) for p in _known(t, model))),
    ),
    *variants(
        "repeats-dropped",
        "A repeated token counts only once. Nothing is clipped here: loop over the tokens.",
        _lowest(lambda t, model: _log_fit(dict.fromkeys(t), model)),
    ),
    *variants(
        "one-word-decides",
        "A single token decides. Does each log replace your total, where it should be added?",
        _lowest(lambda t, model: math.prod(_known(t, model)[-1:])),
        _lowest(lambda t, model: math.prod(_known(t, model)[:1])),
    ),
    *variants(
        "unknown-word-crashes",
        "An unknown token stops your function. Skip it: it says nothing about any label.",
        _lowest(lambda t, model: sum(math.log(model[token]) for token in t)),
        _lowest(lambda t, model: sum(math.log(model.get(token, 0)) for token in t)),
    ),
    *variants(
        "unknown-word-ties",
        "One unknown token makes every label tie, as a probability of 0 would. It says nothing "
        "about any label, so skip it.",
        _lowest(lambda t, model: _log_fit(t, model) if set(t) <= set(model) else -math.inf),
    ),
    *variants(
        "unknown-word-stops",
        "You stop at the first unknown token. Skip it, and go on to the next.",
        _lowest(lambda t, model: _log_fit(takewhile(model.__contains__, t), model)),
    ),
    *variants(
        "scores-not-compared",
        "The label's name or place decides, whatever the document says. Does each label's total "
        "start from 0, and do you compare the totals, not the labels?",
        lambda t, models: min(models),
        lambda t, models: max(models),
        lambda t, models: next(iter(models)),
        lambda t, models: list(models)[-1],
    ),
    *variants(
        "score-for-label",
        "You return the scores, or the lowest of them. Return the label that has the lowest.",
        lambda t, models: min(_log_fit(t, model) for model in models.values()),
        lambda t, models: {label: _log_fit(t, model) for label, model in models.items()},
    ),
    *variants(
        "underflow",
        "You multiply the probabilities, and on a long document every product underflows to 0, "
        "so that all the labels tie. Stay in logs.",
        _lowest(lambda t, model: math.prod(_known(t, model))),
    ),
    *variants(
        "tie-rule",
        "A tie should go to the label that is first in the alphabet, wherever it is in the dict.",
        lambda t, models: min(models, key=lambda label: _log_fit(t, models[label])),
        lambda t, models: min(sorted(models)[::-1], key=lambda label: _log_fit(t, models[label])),
    ),
]

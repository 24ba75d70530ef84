"""Time the models beside scikit-learn's, each with its default solver and stopping rule.

    python benchmarks/models.py [SET ...] [--limit N] [--repeats N] [--no-scaling]

The sets have short and long documents and 2 to 150 classes. Three are downloads (docs/data.md),
and are skipped if they cannot be had. Times are CPU seconds on one thread, the best of the
repeats. Exits with 1 if a target is missed.
"""

import argparse
import sys
import time
import tracemalloc
import warnings
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from sklearn import linear_model
from sklearn.exceptions import ConvergenceWarning
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.naive_bayes import MultinomialNB
from sklearn.svm import LinearSVC
from threadpoolctl import threadpool_limits

from coursekit import datasets
from coursekit.errors import CourseError
from coursekit.models import BagOfWords, LogisticRegression, MulticlassSVM, NaiveBayes, OutputCodes
from coursekit.reference import multiclass_hinge, softmax_cross_entropy

SETS = ["spam", "snippets", "reviews", "news", "domains", "commands"]
GROWTH = 10
LINEAR = 1.3 * GROWTH  # with room for the larger corpus falling out of the CPU's caches


def timed(work: Callable[[], Any], repeats: int = 1) -> tuple[float, Any]:
    times = []
    for _ in range(repeats):
        start = time.process_time()
        result = work()
        times.append(time.process_time() - start)
    return min(times), result


def peak_megabytes(work: Callable[[], Any]) -> float:
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def report(what: str, figure: float, target: str, met: bool) -> bool:
    print(f"{what}: {figure:.4g} (target: {target}) {'ok' if met else 'MISSED'}", flush=True)
    return met


def naive_bayes_speed(docs: list[str], y: np.ndarray, repeats: int) -> bool:
    ours, _ = timed(lambda: NaiveBayes().fit(BagOfWords().fit_transform(docs), y), repeats)
    theirs, _ = timed(
        lambda: MultinomialNB().fit(CountVectorizer().fit_transform(docs), y), repeats
    )
    what = f"Text to Naive Bayes, {ours:.2f} s against {theirs:.2f} s. Speed-up"
    return report(what, theirs / ours, "at least 1.3", theirs / ours >= 1.3)


def class_scores(model: Any, X: Any) -> np.ndarray:
    scores = model.decision_function(X)
    return scores if scores.ndim == 2 else np.column_stack([np.zeros_like(scores), scores])


def logistic_objective(model: Any, X: Any, y: np.ndarray) -> float:
    return softmax_cross_entropy(class_scores(model, X), y) + np.sum(model.coef_**2)


def svm_objective(model: Any, X: Any, y: np.ndarray) -> float:
    penalty = np.sum(model.coef_**2) + np.sum(model.intercept_**2)
    share = 0.5 if len(model.coef_) == 1 else 1  # one row stands for two, each half its size
    return multiclass_hinge(class_scores(model, X), y) + share * penalty


def their_logistic_with_our_penalty() -> Any:
    model = linear_model.LogisticRegression()
    return model.set_params(**({"alpha": 2} if hasattr(model, "alpha") else {"C": 0.5}))


def linear_speeds(data: datasets.Dataset, repeats: int) -> list[bool]:
    """Each model beside scikit-learn's default, and beside its solver for our own objective."""
    bag = BagOfWords()
    X, y, X_test = bag.fit_transform(data.train.docs), data.train.y, bag.transform(data.test.docs)
    their_svm = LinearSVC(C=0.5, multi_class="crammer_singer", random_state=0)
    met = []
    for ours, default, alike, objective in [
        (
            LogisticRegression(),
            linear_model.LogisticRegression(),
            their_logistic_with_our_penalty(),
            logistic_objective,
        ),
        (MulticlassSVM(), LinearSVC(random_state=0), their_svm, svm_objective),
    ]:
        seconds, accuracies = {}, {}
        for name, model in {"ours": ours, "default": default, "same objective": alike}.items():
            seconds[name], _ = timed(partial(model.fit, X, y), repeats)
            accuracies[name] = model.score(X_test, data.test.y)
            what = f"{type(model).__name__}, {name}"
            print(f"  {what:<36}{seconds[name]:7.3f} s, accuracy {accuracies[name]:.4f}")
        for what, ratio in {
            "time over the default's": seconds["ours"] / seconds["default"],
            "objective over theirs": objective(ours, X, y) / objective(alike, X, y),
        }.items():
            met.append(report(f"  Our {what}", ratio, "at most 1", ratio <= 1))
        gain = accuracies["ours"] - accuracies["default"]
        met.append(report("  Our accuracy minus the default's", gain, "at least 0", gain >= 0))
    return met


def many_classes_speed() -> bool:
    X, y = np.random.RandomState(0).poisson(1, (2000, 20)), np.arange(2000) % 1000
    seconds, _ = timed(lambda: OutputCodes(NaiveBayes()).fit(X, y))
    return report("Output codes for 1,000 classes, seconds", seconds, "under 5", seconds < 5)


def costs(docs: list[str], y: np.ndarray, strength: float) -> dict[str, float]:
    X = BagOfWords().fit_transform(docs)
    jobs = {
        "Text to Naive Bayes": lambda: NaiveBayes().fit(BagOfWords().fit_transform(docs), y),
        "Logistic regression": lambda: LogisticRegression(strength).fit(X, y),
    }
    figures = {}
    for name, job in jobs.items():
        figures[f"{name}, seconds"] = timed(job)[0]
        figures[f"{name}, peak MB"] = peak_megabytes(job)
    return figures


def scaling(docs: list[str], y: np.ndarray) -> bool:
    # The loss is a sum, so ten copies under ten times the penalty pose the same problem.
    small, large = costs(docs, y, 1), costs(docs * GROWTH, np.tile(y, GROWTH), GROWTH)
    met = []
    for name in small:
        growth = large[name] / small[name]
        what = f"{name}: {small[name]:.1f}, and {large[name]:.1f} on {GROWTH} copies. Growth"
        met.append(report(what, growth, f"at most {LINEAR:.0f}", growth <= LINEAR))
    return all(met)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("sets", nargs="*", default=SETS, help="names or paths, as for load")
    parser.add_argument("--limit", type=int, help="use only this many documents of each set")
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--no-scaling", action="store_true", help="skip the slow tenfold run")
    arguments = parser.parse_args()

    warnings.simplefilter("ignore", ConvergenceWarning)  # scikit-learn's defaults often stop early
    with threadpool_limits(1):
        met = [many_classes_speed()]
        for name in arguments.sets:
            try:
                data = datasets.load(name, limit=arguments.limit)
            except CourseError as error:
                print(f"{name} is skipped. {str(error).splitlines()[0]}")
                continue
            print(f"{name}: {len(data.train):,} training documents, {len(data.classes)} classes")
            met += linear_speeds(data, arguments.repeats)
            if name == "reviews":
                met.append(naive_bayes_speed(data.train.docs, data.train.y, arguments.repeats))
                if not arguments.no_scaling:
                    met.append(scaling(data.train.docs, data.train.y))
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())

"""Time the models beside scikit-learn on the 25,000 long reviews, and at ten times that size.

    python benchmarks/models.py [--limit N] [--repeats N] [--no-scaling]

Times are CPU seconds on one thread, the best of the repeats. Exits with 1 if a target is missed.
"""

import argparse
import sys
import time
import tracemalloc
from collections.abc import Callable
from typing import Any

import numpy as np
from sklearn import linear_model
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.naive_bayes import MultinomialNB
from threadpoolctl import threadpool_limits

from coursekit import datasets
from coursekit.models import BagOfWords, LogisticRegression, NaiveBayes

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


def logistic_speed(docs: list[str], y: np.ndarray, repeats: int) -> bool:
    X = BagOfWords().fit_transform(docs)

    def objective(model: Any) -> float:
        margins = (2 * y - 1) * model.decision_function(X)
        return np.logaddexp(0, -margins).sum() + np.sum(model.coef_**2)

    ours, model = timed(lambda: LogisticRegression(strength=1).fit(X, y), repeats)
    # scikit-learn gets the loosest tolerance that brings it within 0.1% of our objective.
    for tol in (1e-3, 5e-4, 2e-4, 1e-4, 5e-5, 1e-5, 1e-6):
        rival = linear_model.LogisticRegression(tol=tol, max_iter=10_000)
        rival.set_params(**({"alpha": 2} if hasattr(rival, "alpha") else {"C": 0.5})).fit(X, y)
        if objective(rival) <= 1.001 * objective(model):
            break
    theirs, _ = timed(lambda: rival.fit(X, y), repeats)
    print(f"Objective: ours {objective(model):.2f}, theirs {objective(rival):.2f} at tol={tol}")
    what = f"Logistic regression, {ours:.2f} s against {theirs:.2f} s. Ratio"
    same = objective(model) <= 1.001 * objective(rival)
    return report(what, ours / theirs, "at most 1.2", same and ours / theirs <= 1.2)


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
    parser.add_argument("--limit", type=int, help="use only this many reviews")
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--no-scaling", action="store_true", help="skip the slow tenfold run")
    arguments = parser.parse_args()

    data = datasets.load("reviews", limit=arguments.limit)
    parts = (data.train, data.dev, data.test)
    docs, y = [doc for part in parts for doc in part.docs], np.concatenate([p.y for p in parts])
    print(f"{len(docs):,} distinct reviews")
    with threadpool_limits(1):
        met = [speed(docs, y, arguments.repeats) for speed in (naive_bayes_speed, logistic_speed)]
        if not arguments.no_scaling:
            met.append(scaling(docs, y))
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())

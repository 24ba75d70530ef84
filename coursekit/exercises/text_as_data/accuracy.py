"""The known mistakes in lesson 00's exercises on labels: `g` is gold, and `p` predicted."""

from collections import Counter
from itertools import groupby, product

from coursekit.exercises.building import variants

Labels = list[str]


def _hits(g: Labels, p: Labels) -> int:
    return sum(truth == guess for truth, guess in zip(g, p))


def _mean_recall(g: Labels, p: Labels) -> float:
    return sum(1 / g.count(truth) for truth, guess in zip(g, p) if truth == guess) / len(set(g))


ACCURACY = [
    *variants(
        "count-for-share",
        "You return how many predictions are right. Accuracy is a share: out of how many?",
        _hits,
    ),
    *variants(
        "percentage",
        "You return a percentage. Keep the share itself, and leave percentages for printing.",
        lambda g, p: 100 * _hits(g, p) / len(g),
    ),
    *variants(
        "error-rate",
        "You return the share of wrong predictions, the error rate. Which pairs should count?",
        lambda g, p: 1 - _hits(g, p) / len(g),
    ),
    *variants(
        "all-or-nothing",
        "You get 0 unless every prediction is right. Either // rounds your share down, or == "
        "compares the two whole lists at once, where each pair should be compared.",
        lambda g, p: float(g == p),
    ),
    *variants(
        "lists-compared-whole",
        "== between two lists gives a single True or False. Compare them a pair at a time.",
        lambda g, p: (g == p) / len(g),
    ),
    *variants(
        "position-ignored",
        "You ask whether a label occurs anywhere in the other list. A prediction is right only if "
        "it equals the gold label at its own position.",
        lambda g, p: sum(guess in g for guess in p) / len(g),
        lambda g, p: sum(truth in p for truth in g) / len(g),
        lambda g, p: len(set(g) & set(p)) / len(g),
        lambda g, p: len(set(g) & set(p)) / len(set(g)),
        lambda g, p: (Counter(g) & Counter(p)).total() / len(g),
        lambda g, p: _hits(sorted(g), sorted(p)) / len(g),
    ),
    *variants(
        "every-pair",
        "You compare every gold label with every prediction, as two nested loops do. Walk through "
        "both lists together instead.",
        lambda g, p: sum(a == b for a, b in product(g, p)) / len(g),
        lambda g, p: sum(a == b for a, b in product(g, p)) / len(g) ** 2,
    ),
    *variants(
        "wrong-denominator",
        "Your count of right answers is right, but you do not divide it by the number of "
        "documents. How many documents are there in the case below?",
        lambda g, p: _hits(g, p) / (2 * len(g)),
        lambda g, p: _hits(g, p) / (len(g) - 1),
        lambda g, p: _hits(g, p) / (len(g) + 1),
        lambda g, p: _hits(g, p) / len(set(g)),
        lambda g, p: _hits(g, p) / (len(g) - _hits(g, p)),
    ),
    *variants(
        "stops-early",
        "Only the first document is looked at. Is your return statement inside the loop?",
        lambda g, p: (g[0] == p[0]) / len(g),
    ),
    *variants(
        "total-not-kept",
        "Your count never gets past 1. Is it set, or the function left, where it should grow?",
        lambda g, p: min(1, _hits(g, p)) / len(g),
        lambda g, p: (g[-1] == p[-1]) / len(g),
    ),
    *variants(
        "skips-a-document",
        "One document, at an end of the list, is never compared. Check the bounds of your loop.",
        lambda g, p: _hits(g[1:], p[1:]) / len(g),
        lambda g, p: _hits(g[:-1], p[:-1]) / len(g),
    ),
    *variants(
        "mean-over-classes",
        "You average over the classes. In accuracy, every document has the same weight.",
        _mean_recall,
    ),
]


MAJORITY = [
    *variants(
        "count-for-label",
        "Your result holds the winner's count. Return only the label that has this count.",
        lambda labels: max(Counter(labels).values()),
        lambda labels: Counter(labels).most_common(1)[0],
        lambda labels: Counter(labels).most_common(1),
    ),
    *variants(
        "alphabet-decides",
        "The labels' spelling decides, and their counts play no part. max, min and sorted compare "
        "the strings themselves, unless you give them a key.",
        max,
        min,
    ),
    *variants(
        "rarest",
        "You return the rarest label. Which end of the ranking do you take?",
        lambda labels: min(sorted(labels), key=labels.count),
        lambda labels: min(labels, key=labels.count),
        lambda labels: Counter(labels).most_common()[-1][0],
    ),
    *variants(
        "position-decides",
        "A label's place in the list decides, and its count plays no part. Do the counts grow, "
        "and is the best count so far kept up to date?",
        lambda labels: labels[0],
        lambda labels: labels[-1],
        lambda labels: list(Counter(labels))[-1],
    ),
    *variants(
        "longest-run",
        "You count only neighbours that are equal. A label's occurrences may be far apart.",
        lambda labels: max(((k, len(list(r))) for k, r in groupby(labels)), key=lambda x: x[1])[0],
    ),
    *variants(
        "tie-to-first-seen",
        "A tie goes to the label that comes first in the list, so shuffling the data would change "
        "your answer. It should go to the first in the alphabet.",
        lambda labels: max(labels, key=labels.count),
    ),
    *variants(
        "tie-to-last",
        "A tie goes to the last label in the alphabet, and should go to the first.",
        lambda labels: max(sorted(labels, reverse=True), key=labels.count),
    ),
]

"""Each kind of problem, solved again from the words and the table that a student sees.

This uses none of our code: only exact fractions, scikit-learn, SciPy and finite differences.
"""

import math
import re
from collections import Counter
from fractions import Fraction
from itertools import combinations, product

import numpy as np
from scipy.optimize import brentq
from scipy.spatial.distance import cdist
from scipy.special import expit, log_softmax, logit, softmax
from sklearn import metrics
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.naive_bayes import ComplementNB, MultinomialNB

NUMBER = r"[+−]?\d+(?:\.\d+)?(?:/\d+)?"
ORACLES = {}


def exact(text):
    return [Fraction(found.replace("−", "-")) for found in re.findall(NUMBER, text)]


def floats(text):
    return np.array(exact(text), dtype=float)


class Shown:
    def __init__(self, problem):
        self.text = f"{problem.given} {problem.question}".translate(str.maketrans("₀₁₂₃", "0123"))
        self.head, *self.rows = problem.table or [()]
        self.names = [row[0] for row in self.rows]

    @property
    def grid(self):
        return np.array([floats(" ".join(row[1:])) for row in self.rows])

    def find(self, pattern):
        return re.search(pattern, self.text)[1]

    def value(self, name):
        return float(exact(self.find(rf"(?<!\w){name} = ({NUMBER})"))[0])

    def vector(self, name):
        return floats(self.find(rf"\b{name} = \((.*?)\)"))

    def index(self, before):
        return int(self.find(rf"{before}(\d+)"))

    @property
    def tokens(self):
        return self.find("“(.*?)”").split()

    @property
    def asked(self):
        """The two sides of the bar in "What is P(word | class)"."""
        return re.search(r"What is .*?P\((\w+) \| (?:not )?(\w+)\)", self.text).groups()

    def tokens_of(self, label):
        return [word for own, doc in self.rows if own == label for word in doc.split()]

    def bag(self):
        return [[self.tokens.count(word) for word in self.head[1:]]]


def oracle(*kinds):
    def register(function):
        ORACLES.update(dict.fromkeys(kinds, function))

    return register


def slope(function, point, index):
    move = np.zeros_like(point)
    move[index] = 1e-5
    return (function(point + move) - function(point - move)) / 2e-5


@oracle("bayes-rule")
def _(shown):
    joint = {row[0]: math.prod(exact(" ".join(row[1:]))) for row in shown.rows}
    return joint[shown.asked[0]] / sum(joint.values())


@oracle("likelihood")
def _(shown):
    word, label = shown.asked
    return Fraction(shown.tokens_of(label).count(word), len(shown.tokens_of(label)))


@oracle("sentence")
def _(shown):
    return (shown.grid ** shown.bag()).prod()


@oracle("class-score")
def _(shown):
    label = shown.find(r"the class (\w+)")
    tokens = shown.tokens_of(label)
    prior = Fraction(shown.names.count(label), len(shown.names))
    return prior * math.prod(Fraction(tokens.count(word), len(tokens)) for word in shown.tokens)


@oracle("smooth")
def _(shown):
    model = MultinomialNB(alpha=shown.value("α")).fit(shown.grid, [0])
    return np.exp(model.feature_log_prob_[0, shown.head[1:].index(shown.asked[0])])


@oracle("train", "clip")
def _(shown):
    counter = CountVectorizer(binary=shown.text.startswith("Binary"))
    model = MultinomialNB().fit(counter.fit_transform(doc for _, doc in shown.rows), shown.names)
    word, label = shown.asked
    c = list(model.classes_).index(label)
    return np.exp(model.feature_log_prob_[c, counter.vocabulary_[word]])


@oracle("log-score")
def _(shown):
    return math.log(shown.value(r"P\(\w+\)") * (shown.grid ** shown.bag()).prod())


@oracle("classify")
def _(shown):
    priors = floats(shown.find("priors (.*?) The"))
    return (
        MultinomialNB(class_prior=priors).fit(shown.grid, [0, 1]).predict_proba(shown.bag())[0, 0]
    )


@oracle("precision", "f1")
def _(shown):
    gold, predicted = np.indices(shown.grid.shape).reshape(2, -1)
    measures = metrics.precision_recall_fscore_support(
        gold, predicted, sample_weight=shown.grid.ravel()
    )
    which = ["precision", "recall", "F1"].index(shown.find(r"What is (?:the )?(\w+)"))
    return measures[which][shown.names.index("truly " + shown.find(r"the class (\w+)"))]


@oracle("uniform-share")
def _(shown):
    """An unseen word's likelihood is all from the uniform part."""
    counts = np.zeros((1, int(shown.value(r"\|V\|"))))
    counts[0, 0] = shown.value("T")
    model = MultinomialNB(alpha=shown.value("α")).fit(counts, [0])
    return np.exp(model.feature_log_prob_[0, 1]) * counts.size


@oracle("complement")
def _(shown):
    word, label = shown.asked
    weights = ComplementNB().fit(shown.grid, range(3)).feature_log_prob_
    return np.exp(-weights[shown.names.index(f"count(t, {label})"), shown.head[1:].index(word)])


@oracle("sigmoid")
def _(shown):
    return expit(shown.vector("w") @ shown.vector("x") + shown.value("b"))


@oracle("odds")
def _(shown):
    return expit(logit(shown.value("ŷ")) + math.log(shown.index("log ")))


@oracle("boundary")
def _(shown):
    w, b, x1 = shown.vector("w"), shown.value("b"), shown.value("x1")
    return brentq(lambda x2: expit(w @ [x1, x2] + b) - 0.5, -99, 99)


@oracle("nb-weights")
def _(shown):
    priors = [shown.value(rf"P\({c}\)") for c in (0, 1)]
    joint = priors * (shown.grid ** shown.bag()).prod(axis=1)
    return logit(joint[1] / joint.sum())


@oracle("cross-entropy")
def _(shown):
    return metrics.log_loss(*shown.grid, normalize=False)


@oracle("gradient")
def _(shown):
    X, (y, y_hat) = shown.grid[:, :2], shown.grid.T[2:]

    def loss(change):
        return metrics.log_loss(y, expit(logit(y_hat) + X @ change), normalize=False)

    return slope(loss, np.zeros(2), shown.index("∂w") - 1)


@oracle("gradient-check")
def _(shown):
    """The slope of the parabola through three of the points."""
    j, w = shown.index("∂w") - 1, shown.vector("w")
    points = np.array([floats(point) for point in shown.head[1:]])
    line = points[:, 1 - j] == w[1 - j]
    return np.polyfit(points[line, j] - w[j], shown.grid[0, line], 2)[1]


@oracle("gradient-step")
def _(shown):
    w, x, j = shown.vector("w"), shown.vector("x"), shown.index("What is w") - 1
    b, y = shown.value("b"), int(shown.value("y"))
    return w[j] - shown.value("η") * slope(lambda w: -log_softmax([0, w @ x + b])[y], w, j)


@oracle("penalty")
def _(shown):
    return shown.value("L") + shown.value("λ") * np.linalg.norm(shown.vector("w")) ** 2


@oracle("softmax")
def _(shown):
    temperature = shown.value("τ") if "τ" in shown.text else 1
    return softmax(shown.grid[0] / temperature)[shown.index("of class ")]


@oracle("softmax-loss")
def _(shown):
    return metrics.log_loss(shown.grid[:, 3], shown.grid[:, :3], labels=[0, 1, 2], normalize=False)


@oracle("softmax-step")
def _(shown):
    c, j, y = shown.index("in class "), shown.index("weight of x") - 1, int(shown.value("y"))

    def loss(change):
        return -log_softmax(np.log(shown.grid[0]) + change @ shown.vector("x"))[y]

    return shown.vector(f"W{c}")[j] - shown.value("η") * slope(loss, np.zeros((3, 2)), (c, j))


@oracle("joint-features")
def _(shown):
    return shown.vector("w") @ np.kron(np.eye(3)[shown.index("of class ")], shown.vector("x"))


@oracle("two-classes")
def _(shown):
    log_p = log_softmax(shown.grid @ [*shown.vector("x"), 1])
    return log_p[1] - log_p[0]


@oracle("hinge")
def _(shown):
    return metrics.hinge_loss(*shown.grid) * 4


@oracle("multiclass-hinge")
def _(shown):
    # Given twice, since one label alone is taken for a binary problem.
    return metrics.hinge_loss([shown.value("y")] * 2, shown.grid[[0, 0]], labels=range(4))


@oracle("summed-hinge")
def _(shown):
    scores, y = exact(" ".join(shown.rows[0][1:])), int(shown.value("y"))
    return sum(max(0, score - scores[y] + 1) for c, score in enumerate(scores) if c != y)


@oracle("costs")
def _(shown):
    scores, y = exact(shown.find(r"scores \((.*?)\)")), int(shown.value("y"))
    costs = exact(" ".join(shown.rows[y][1:]))
    return max(score + cost for score, cost in zip(scores, costs)) - scores[y]


@oracle("hinge-step")
def _(shown):
    c, j, y = shown.index("in class "), shown.index("weight of x") - 1, int(shown.value("y"))
    W, x = shown.grid.reshape(3, 2), shown.vector("x")

    def loss(W):
        return max(W[k] @ x - W[y] @ x + (k != y) for k in range(3))

    return W[c, j] - shown.value("η") * slope(loss, W, (c, j))


@oracle("one-vs-all")
def _(shown):
    return sorted(range(5), key=lambda c: shown.grid[0, c])[-1]


def winners(shown):
    pairs = [tuple(map(int, exact(pair))) for pair in shown.head[1:]]
    return {pair: pair[int(score <= 0)] for pair, score in zip(pairs, shown.grid[0])}


@oracle("vote")
def _(shown):
    return max(range(4), key=Counter(winners(shown).values()).__getitem__)


@oracle("tournament")
def _(shown):
    winner = winners(shown)
    return winner[winner[0, 1], winner[2, 3]]


@oracle("training-size")
def _(shown):
    classes = range(int(shown.value("K")))
    labels = np.repeat(classes, shown.index("with "))
    return sum(np.count_nonzero((labels == a) | (labels == b)) for a, b in combinations(classes, 2))


@oracle("decode")
def _(shown):
    [distances] = cdist(shown.grid[-1:], shown.grid[:-1], "hamming")
    [nearest] = np.flatnonzero(distances == distances.min())
    return nearest


@oracle("code-distance")
def _(shown):
    """Try every row of answers, for the fewest wrong bits that can leave a doubt."""
    code = shown.grid
    answers = list(product([-1, 1], repeat=code.shape[1]))
    return np.sort(cdist(answers, code, "cityblock") / 2)[:, 1].min() - 1

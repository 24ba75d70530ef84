"""Right answers to lesson 09, spelled unlike the reference. The first of each uses no NumPy."""

RIGHT = {
    "stratified_split": [
        """
def stratified_split(labels, every):
    held = [i for i in range(len(labels)) if labels[: i + 1].count(labels[i]) % every == 0]
    return [[i for i in range(len(labels)) if i not in held], held]""",
        """
def stratified_split(labels, every):
    held = np.zeros(len(labels), bool)
    for label in set(labels):
        held[np.flatnonzero(np.array(labels) == label)[every - 1 :: every]] = True
    return np.flatnonzero(~held), np.flatnonzero(held)""",
    ],
    "confusion_matrix": [
        """
def confusion_matrix(gold, predicted, n_classes):
    pairs = list(zip(gold, predicted))
    return [[float(pairs.count((i, j))) for j in range(n_classes)] for i in range(n_classes)]""",
        "def confusion_matrix(g, p, k): return np.eye(k)[g].T @ np.eye(k)[p]",
        "def confusion_matrix(g, p, k): return np.histogram2d(g, p, range(k + 1))[0]",
    ],
    "macro_f1": [
        """
def macro_f1(confusion):
    total = 0
    for k, row in enumerate(confusion):
        if row[k]:
            p, r = row[k] / sum(other[k] for other in confusion), row[k] / sum(row)
            total += 2 * p * r / (p + r)
    return total / len(confusion)""",
        """
def macro_f1(c):
    p, r = np.diag(c) / c.sum(0), np.diag(c) / c.sum(1)
    return np.nan_to_num(2 * p * r / (p + r)).mean()""",
        "def macro_f1(c): return np.mean(2 * c.diagonal() / (c.sum(0) + c.sum(1) + 1e-12))",
    ],
    "cross_validation_folds": [
        """
def cross_validation_folds(n, k):
    folds = [list(range(n))[f::k] for f in range(k)]
    return [[sorted(set(range(n)) - set(fold)), fold] for fold in folds]""",
        """
def cross_validation_folds(n, k):
    i = np.arange(n)
    return [(np.delete(i, i[f::k]), i[f::k]) for f in range(k)]""",
    ],
    "paired_bootstrap": [
        """
def paired_bootstrap(a, b, resamples):
    a, b = a.tolist(), b.tolist()
    leads = [sum(a[i] - b[i] for i in row) for row in resamples.tolist()]
    return sum(lead >= 2 * (sum(a) - sum(b)) for lead in leads) / len(leads)""",
        "def paired_bootstrap(a, b, r): return ((a - b)[r].mean(1) >= 2 * (a - b).mean()).mean()",
    ],
}

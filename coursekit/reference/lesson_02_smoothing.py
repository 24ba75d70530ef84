"""Lesson 02: smoothing, log space, and the whole of naive Bayes."""

import math

from coursekit.reference.lesson_01_bayes_rule import class_priors, word_counts


def build_vocabulary(docs: list[list[str]]) -> list[str]:
    """Every word that occurs in the documents, once.

    docs: a list of documents, each a list of tokens. A document may be empty.

    Returns a list, in the order that Python's sorted gives to strings. Tokens are taken
    exactly as they are: "Fun" is not "fun".
    Example: [["no", "fun"], ["fun", "film"]] gives ["film", "fun", "no"].
    """
    return sorted({word for tokens in docs for word in tokens})


def smoothed_likelihoods(
    counts: dict[str, int], vocabulary: list[str], alpha: float
) -> dict[str, float]:
    """The add-alpha estimate of P(word | class), for one class.

    counts: that class's {word: count}. All its words are in the vocabulary. A word that the
        class never uses is missing, or there with 0, so counts may even be empty.
    vocabulary: the list of the distinct words of all the classes.
    alpha: the amount added to each word's count. It is above 0, and need not be whole.

    Returns a new {word: probability}, with an entry for every word of the vocabulary.
    Example: counts {"fun": 2}, vocabulary ["dull", "film", "fun"] and alpha 1 give
    {"dull": 0.2, "film": 0.2, "fun": 0.6}.
    """
    total = sum(counts.values()) + alpha * len(vocabulary)
    return {word: (counts.get(word, 0) + alpha) / total for word in vocabulary}


def log_score(tokens: list[str], prior: float, likelihoods: dict[str, float]) -> float:
    """One class's log score for a document: the natural log of P(class) P(document | class).

    tokens: the document. Every occurrence of a word counts, and "Fun" is not "fun".
    prior: P(class), above 0. It is a probability, not yet a log.
    likelihoods: that class's {word: P(word | class)}, all above 0, and not yet logs. Use
        them as they are, whether or not they add up to 1.

    A token that is not in likelihoods is an unknown word, and is ignored. With no known
    token, only the prior is left. The score must be finite even for 2,000 tokens.
    Example: ["fun", "zzz"] with prior 0.5 and {"fun": 0.2, "dull": 0.8} gives about -2.303.
    """
    known = [word for word in tokens if word in likelihoods]
    return math.log(prior) + sum(math.log(likelihoods[word]) for word in known)


def train_naive_bayes(
    docs: list[list[str]], labels: list[str], alpha: float
) -> tuple[dict[str, float], dict[str, dict[str, float]]]:
    """Estimate everything that naive Bayes needs from labelled documents.

    docs: a list of documents, each a list of tokens, taken exactly as they are. A document
        may be empty, but every class has at least one token.
    labels: the class of each document, in the same order.
    alpha: the smoothing amount, above 0. It applies to the likelihoods, not to the priors.

    Returns the pair (priors, likelihoods), both of probabilities, not logs. priors is
    {label: P(class)}. likelihoods is {label: {word: P(word | class)}}, where every class
    has an entry for every word that occurs in any document.
    Example: docs [["fun", "fun"], ["dull"]], labels ["+", "-"] and alpha 2 give the priors
    {"+": 1/2, "-": 1/2} and the likelihoods
    {"+": {"dull": 2/6, "fun": 4/6}, "-": {"dull": 3/5, "fun": 2/5}}.
    """
    vocabulary = build_vocabulary(docs)
    likelihoods = {
        label: smoothed_likelihoods(counts, vocabulary, alpha)
        for label, counts in word_counts(docs, labels).items()
    }
    return class_priors(labels), likelihoods


def predict_class(
    tokens: list[str], priors: dict[str, float], likelihoods: dict[str, dict[str, float]]
) -> str:
    """The label of the most probable class for one document.

    tokens: the document, which may be empty or 2,000 tokens long. Every occurrence of a word
        counts, "Fun" is not "fun", and unknown words are ignored.
    priors: {label: P(class)} for two or more classes, all above 0.
    likelihoods: {label: {word: P(word | class)}}, all above 0. Every class has the same
        words. The labels are those of priors, not always in the same order.

    If several classes tie for the best score, the label that sorts first wins.
    Example: ["fun"] with priors {"a": 0.6, "b": 0.4} and likelihoods
    {"a": {"fun": 0.1, "dull": 0.9}, "b": {"fun": 0.5, "dull": 0.5}} gives "b".
    """
    scores = {label: log_score(tokens, priors[label], likelihoods[label]) for label in priors}
    # max keeps the first of equal items, so sorting the labels settles a tie.
    return max(sorted(scores), key=lambda label: scores[label])

"""Right answers to lesson 10, spelled unlike the reference."""

PRELUDE = "import math\nimport numpy as np\n"

RIGHT = {
    "ngrams_up_to": [
        """
def ngrams_up_to(tokens, longest):
    shifted = [tokens[i:] for i in range(longest)]
    return [" ".join(run) for n in range(longest) for run in zip(*shifted[: n + 1])]
""",
        """
def ngrams_up_to(t, n):
    if n == 0:
        return []
    return ngrams_up_to(t, n - 1) + [" ".join(t[i - n : i]) for i in range(n, len(t) + 1)]
""",
    ],
    "features_in_enough_documents": [
        """
def features_in_enough_documents(docs, min_docs):
    places = {}
    for i, doc in enumerate(docs):
        for feature in doc:
            places.setdefault(feature, set()).add(i)
    return tuple(f for f in sorted(places) if len(places[f]) >= min_docs)
""",
        """
def features_in_enough_documents(docs, m):
    return [f for f in sorted(set(sum(docs, []))) if sum(f in doc for doc in docs) >= m]
""",
    ],
    "mark_negation_scope": [
        """
def mark_negation_scope(tokens, negators):
    out, prefix = [], ""
    for token in tokens:
        if token[-3:] == "n't" or token in negators:
            out, prefix = out + [token], "NOT_"
        elif token in ".,;:!?":
            prefix = ""
        else:
            out.append(prefix + token)
    return out
""",
    ],
    "tfidf_from_training": [
        """
def tfidf_from_training(train, counts):
    idf = [1 + math.log((len(train) + 1) / (np.count_nonzero(c) + 1)) for c in train.T]
    return [list(row / (math.hypot(*row) or 1)) for row in counts * idf]
""",
        """
def tfidf_from_training(T, X):
    W = X * (np.log1p(len(T)) - np.log1p(np.sign(T).sum(0)) + 1)
    return W / (np.linalg.norm(W, axis=1)[:, None] + 1e-12)
""",
    ],
    "padded_character_ngrams": [
        """
def padded_character_ngrams(tokens, n):
    out = []
    for word in ["<" + token + ">" for token in tokens]:
        out += [word[i - n : i] for i in range(n, len(word) + 1)] or [word]
    return out
""",
    ],
}

"""Lesson 04's exercise on the six features of a review."""

from typing import Any

from numpy.random import RandomState

from coursekit import reference
from coursekit.checking import Exercise, Kind
from coursekit.checking.declaring.comparison import close
from coursekit.checking.declaring.exercise import Arguments
from coursekit.exercises import sigmoid_features_mistakes

LEXICONS = (["fun", "good"], ["dull", "bad"], ["i", "you"])
# Some hold a listed word inside them, and some are listed words only once lower-cased.
WORDS = "fun fun good Fun funny dull dull bad Bad badly I I you it no No not now 2 I'm".split()  # noqa: SIM905


def _review_case(rng: RandomState, size: int) -> Arguments:
    words = rng.choice(WORDS, 2 * size + rng.randint(1, 3))
    marks = rng.choice(["", ",", ".", "!", " -"], len(words), p=[0.6, 0.15, 0.1, 0.1, 0.05])
    positive, negative, pronouns = (list(lexicon) for lexicon in LEXICONS)
    if rng.rand() < 0.3:  # so that a list typed into the answer is noticed
        positive[1], negative[1], pronouns[1] = "funny", "badly", "i'm"
    return " ".join(map(str.__add__, words, marks)), positive, negative, pronouns


def _wrong_features(answer: Any, *arguments: Any) -> str | None:
    pairs = zip(answer, reference.review_features(*arguments).tolist(), strict=True)
    wrong = [f"x{j}" for j, (got, want) in enumerate(pairs, 1) if not close(got, want)]
    return f"On the review below, look at {' and '.join(wrong)}." if 0 < len(wrong) < 4 else None


REVIEW_FEATURES = Exercise(
    reference.review_features,
    points=2,
    examples={
        "repeats": ("Fun, fun! I nodded.", ["fun"], ["dull"], ["i"]),
        "no, twice": ("No fun, no plot", *LEXICONS),
        "words inside words": ("Not funny, it is badly done", *LEXICONS),
        "exclamations": ("Bad! Dull, dull! You and I, I say!", *LEXICONS),
        "no with punctuation": ("Good? No.", *LEXICONS),
        "an apostrophe": ("I'm told it's good", *LEXICONS),
        "no space": ("good/bad", *LEXICONS),
        "one token": ("dull", *LEXICONS),
        "a word in two lists": ("a wild ride", ["wild"], ["wild"], ["i"]),
        "no is in a list": ("no no fun", ["fun"], ["no"], ["i"]),
        "only punctuation": ("?!", *LEXICONS),
        "nothing": ("", *LEXICONS),
    },
    generate=_review_case,
    hints=[
        "Tokenize once and keep both the text and its tokens. Which feature needs the text?",
        "Three features count the tokens that are in a list. Go through the tokens, not through "
        "the list, and repeats look after themselves.",
        'x3 asks whether "no" is in the list of tokens, x5 whether "!" is in the string. Take '
        "np.log of the number of tokens only when there are some.",
    ],
    why='Going through the tokens counts repeats. "no" is looked for among the tokens, so that '
    '"not" does not match, and "!" in the text, because the tokens have no punctuation.',
    mistakes=sigmoid_features_mistakes.FEATURES,
    kinds=[
        Kind(
            "no-tokens",
            "a text with no tokens",
            lambda text, *_: not reference.tokenize(text),
            "The log of 0 is not a number that a classifier can use. What does the docstring ask "
            "of x6 here, and which feature can still be 1?",
        ),
        Kind(
            "shared-word",
            "a word that counts towards two features",
            lambda _, *lists: len({"no"}.union(*lists)) <= sum(map(len, lists)),
            "Each feature is counted on its own. Does an elif stop a token from counting twice?",
        ),
    ],
    symptom=_wrong_features,
)

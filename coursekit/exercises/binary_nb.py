"""The exercises of lesson 03."""

import math
from typing import Any

from numpy.random import RandomState

from coursekit import reference
from coursekit.checking import Comparison, Exercise, Kind, Lesson
from coursekit.checking.compare import COUNTS, close
from coursekit.checking.declaration import Arguments
from coursekit.exercises import binary_nb_clipping_mistakes as clipping_mistakes
from coursekit.exercises import binary_nb_complement_mistakes as complement_mistakes
from coursekit.exercises import binary_nb_feature_mistakes as feature_mistakes
from coursekit.exercises import binary_nb_precision_mistakes as precision_mistakes
from coursekit.exercises.text_as_data import CAPITALS, CLASSES, NO_TOKENS, WORDS, draw

Models = dict[str, dict[str, float]]
TOPICS = ["sport", "tech", "arts", "news"]
TERMS = ["goal", "chip", "film", "the"]
PIECES = [
    "WIN",
    "WIN",
    "FREE!",
    "I",
    "Free",
    "hi",
    "hi",
    "100",
    "$5",
    "B2B",
    "fr33!",
    "4u",
    "x-1",
    "iPhone",
    "www.a.example",
    "WWW.B.EXAMPLE",
    "http://c.example",
    "Https://d4.example",
    "httpd",
    "wwwow",
    "(www.e.example)",
]


def _document_case(rng: RandomState, size: int) -> Arguments:
    return (draw(rng, draw(rng, WORDS, 2 + size // 2), size + 2),)


def _corpus_case(rng: RandomState, size: int) -> Arguments:
    labels = draw(rng, ["+", "-"] if size < 3 else TOPICS[:3], 2 + (size + 1) // 2)
    words = draw(rng, WORDS, 2 + size // 2, repeats=False)
    return [draw(rng, words, rng.randint(1, 4 + size // 3)) for _ in labels], labels


def _message_case(rng: RandomState, size: int) -> Arguments:
    return (" ".join(draw(rng, PIECES, 2 * size)),)


def _hits(gold: list[str], predicted: list[str], positive: str) -> int:
    return sum(truth == guess == positive for truth, guess in zip(gold, predicted))


def _predictions_case(rng: RandomState, size: int) -> Arguments:
    classes = CLASSES[rng.randint(len(CLASSES))]
    while True:
        gold, predicted = (draw(rng, classes, 2 * size + 2) for _ in range(2))
        [positive] = draw(rng, classes, 1)
        if _hits(gold, predicted, positive):
            return gold, predicted, positive


def _counts_case(rng: RandomState, size: int) -> Arguments:
    labels = draw(rng, TOPICS, 3 + size // 5, repeats=False)
    tables = [draw(rng, TERMS[: 2 + size // 3], 1 + size // 2) for _ in labels]
    return ({k: {word: int(rng.randint(1, 7)) for word in t} for k, t in zip(labels, tables)},)


def _fits(tokens: list[str], models: Models) -> list[float]:
    """The log probability of the document under each model, lowest first."""
    return sorted(sum(math.log(m.get(token, 1)) for token in tokens) for m in models.values())


def _tied(tokens: list[str], models: Models) -> bool:
    lowest, second, *_ = _fits(tokens, models)
    return second - lowest < 1e-6


def _complements_case(rng: RandomState, size: int) -> Arguments:
    words = TERMS[: 3 + size // 4]
    while True:
        models = {}
        for label in draw(rng, TOPICS, 2 + (size + 1) // 3, repeats=False):
            tenths = 1 + rng.multinomial(10 - len(words), rng.dirichlet([1] * len(words)))
            models[label] = {word: int(n) / 10 for word, n in zip(words, tenths)}
        tokens = draw(rng, [*words, *words, "new"], size + 2)
        if not _tied(tokens, models):
            return tokens, models


def _wrong_features(answer: dict[str, Any], text: str) -> str | None:
    right = reference.message_features(text)
    wrong = [f'"{key}"' for key in right if not close(answer[key], right[key])]
    return f"In the case below, look at {' and '.join(wrong)}." if wrong else None


def _in_any_order(tokens: Any) -> Any:
    return sorted(tokens) if isinstance(tokens, list | tuple | frozenset) else tokens


CLIP_DOCUMENT = Exercise(
    reference.clip_document,
    points=1,
    examples={
        "a repeat, apart": (["so", "fun", "so"],),
        "four in a row": (["fun", "fun", "fun", "fun"],),
        "nothing to clip": (["so", "dull"],),
        "a word inside another": (["funny", "fun"],),
        "no tokens": ([],),
        "capitals": (["Fun", "fun", "Fun"],),
    },
    generate=_document_case,
    hints=[
        "Go through the tokens, and keep one only if you have not kept it already.",
        "A set holds each of its items once, and so do the keys of a dict. Make a list of it.",
    ],
    why="A dict has each key once, so making the tokens its keys drops the repeats. A set would "
    "do as well, but a dict keeps the order, which makes the result easier to read.",
    mistakes=clipping_mistakes.CLIP,
    kinds=[NO_TOKENS, CAPITALS],
    comparison=Comparison(tidy=_in_any_order),
)

BINARY_WORD_COUNTS = Exercise(
    reference.binary_word_counts,
    points=3,
    examples={
        "twice in one, once in another": ([["fun", "fun"], ["dull"], ["fun"]], ["+", "-", "+"]),
        "a word in both classes": ([["so", "fun", "so"], ["so"]], ["+", "-"]),
        "the same document twice": ([["fun"], ["fun"], ["dull"]], ["+", "+", "-"]),
        "a word inside another": ([["funny"], ["fun"], ["so"]], ["+", "+", "-"]),
        "one document": ([["fun", "so", "fun"]], ["+"]),
        "an empty document": ([["fun"], [], ["fun"]], ["+", "+", "+"]),
        "a class with no words": ([["fun"], []], ["+", "-"]),
        "capitals": ([["Fun", "fun", "Fun"], ["so"]], ["+", "-"]),
    },
    generate=_corpus_case,
    hints=[
        "This is word_counts from lesson 01 with one extra step. Does that step apply to a "
        "document, or to a class?",
        "Give every label a dict of its own. Then take documents and labels in pairs, clip the "
        "document, and add 1 for each word that is left.",
    ],
    why="Each document is clipped before it is counted, so it adds at most 1 to a word. The "
    "class's counter is never clipped, so it ends up counting documents.",
    mistakes=clipping_mistakes.BINARY_COUNTS,
    kinds=[
        Kind(
            "empty-documents",
            "documents with no tokens",
            lambda docs, _: not all(docs),
            "A label needs its entry even if no word is ever counted for it.",
        ),
        Kind(
            CAPITALS.id,
            CAPITALS.description,
            lambda docs, _: any(map(CAPITALS.applies, docs)),
            CAPITALS.advice,
        ),
    ],
    comparison=COUNTS,
)

MESSAGE_FEATURES = Exercise(
    reference.message_features,
    points=2,
    examples={
        "capitals": ("I WIN Free 100 NOW!",),
        "repeats": ("WIN WIN 4u 4u",),
        "addresses": ("www.a.example http://b.example https://c.example",),
        "an address in capitals": ("WWW.A.EXAMPLE",),
        "two beginnings in one address": ("http://www.a.example",),
        "not addresses": ("httpd wwwow awww.",),
        "letters and digits": ("fr33! B2B 4u x-1 $5",),
        "plain": ("see you",),
        "repetitive": ("buy " * 12 + "now",),
        "a line break and a tab": ("WIN\nNOW\t4u",),
        "spare spaces": (" WIN  NOW ",),
        "white space alone": ("  ",),
        "accents": ("CAFÉ café £5",),
    },
    generate=_message_case,
    hints=[
        "text.split() gives the words. Write one test of a word for each of the first three keys, "
        "and count the words that pass it.",
        "Look up the string methods isupper and startswith, which takes a tuple. For 'mixed', ask "
        "twice whether any character passes: once with isalpha, once with isdigit.",
        "Import zlib. text.encode('utf-8') gives the bytes, zlib.compress gives shorter or longer "
        "bytes, and len measures both.",
    ],
    why="isupper is true when a word has a capital and no lower-case letter, which is just the "
    "rule. The three counts are taken separately, so a word can be in several.",
    mistakes=feature_mistakes.FEATURES,
    kinds=[
        Kind(
            "white-space",
            "tabs, line breaks and spare spaces",
            lambda text: text != " ".join(text.split()),
            "Any run of white space separates words, and the text is compressed just as it is.",
        ),
        Kind(
            "non-ascii",
            "characters outside plain English text",
            lambda text: not text.isascii(),
            "É is a capital and é a lower-case letter, and each takes two bytes in UTF-8.",
        ),
    ],
    symptom=_wrong_features,
)

PRECISION_RECALL_F1 = Exercise(
    reference.precision_recall_f1,
    points=3,
    examples={
        "two are missed": (["spam", "spam", "spam", "ham"], ["spam", "ham", "ham", "ham"], "spam"),
        "a false alarm": (["spam", "ham", "ham"], ["ham", "ham", "ham"], "ham"),
        "other classes confused": (["a", "b", "c", "c"], ["b", "a", "c", "a"], "c"),
        "a label inside another": (["ok", "not ok", "ok"], ["ok", "ok", "not ok"], "not ok"),
        "perfect": (["a", "b"], ["a", "b"], "b"),
        "one document": (["a"], ["a"], "a"),
        "never predicted": (["a", "b"], ["b", "b"], "a"),
        "never true": (["b", "b"], ["a", "b"], "a"),
        "in neither list": (["b", "c"], ["b", "b"], "a"),
        "always wrong": (["a", "b"], ["b", "a"], "a"),
    },
    generate=_predictions_case,
    hints=[
        "You need three counts: documents predicted positive, documents that truly are positive, "
        "and documents that are both.",
        "The last count is the numerator of both precision and recall. F1 is twice their product "
        "over their sum.",
        "Each of the three divisions can meet a zero. What are all three figures when there is no "
        "true positive?",
    ],
    why="Precision and recall share a numerator, and differ in what it is a share of. With no "
    "true positive all three figures are 0, and with one or more no denominator can be 0.",
    mistakes=precision_mistakes.PRECISION_RECALL,
    kinds=[
        Kind(
            "no-true-positives",
            "input with no true positives",
            lambda *arguments: not _hits(*arguments),
            "Any of the three denominators can be 0 then, and that figure should be 0.",
        ),
        Kind(
            "three-classes",
            "three or more classes",
            lambda gold, predicted, _: len({*gold, *predicted}) > 2,
            "Every label but `positive` is negative, and mixing two of those up is no error here.",
            edge=False,
        ),
    ],
)

COMPLEMENT_COUNTS = Exercise(
    reference.complement_counts,
    points=3,
    examples={
        "three classes": ({"a": {"goal": 3}, "b": {"vote": 2}, "c": {"goal": 1}},),
        "one word everywhere": ({"a": {"the": 1}, "b": {"the": 2}, "c": {"the": 4}},),
        "two classes": ({"a": {"goal": 3, "the": 1}, "b": {"the": 2}},),
        "two classes alike": ({"a": {"the": 2}, "b": {"the": 2}, "c": {"goal": 1}},),
        "a class with no words": ({"a": {"goal": 3}, "b": {}},),
        "capitals": ({"a": {"Bill": 3}, "b": {"bill": 2}, "c": {"Bill": 1}},),
    },
    generate=_counts_case,
    hints=[
        "For one label: start a new, empty table, and add in the table of every other label.",
        "That makes three loops: the label, the other label, and that one's words. A word may be "
        "in several tables, so add to its count and do not replace it.",
        "A shorter way: add up all the classes once, and take each label's own counts off that "
        "total. Counter objects can be added and subtracted.",
    ],
    why="Everything but one class is the total less that class, so the tables are added up only "
    "once. Subtracting Counters makes a new one and leaves both unchanged.",
    mistakes=complement_mistakes.COUNTS,
    kinds=[
        Kind(
            "empty-class",
            "a class with no words",
            lambda counts: not all(counts.values()),
            "Every label needs an entry, even when its own table or its complement is empty.",
        ),
        Kind(
            CAPITALS.id,
            CAPITALS.description,
            lambda counts: any(map(CAPITALS.applies, counts.values())),
            CAPITALS.advice,
        ),
    ],
    comparison=COUNTS,
)

_TWO = {"sport": {"goal": 0.1, "vote": 0.9}, "news": {"goal": 0.7, "vote": 0.3}}

COMPLEMENT_PREDICT = Exercise(
    reference.complement_predict,
    points=2,
    examples={
        "one word": (["goal"], _TWO),
        "an unknown word": (["late", "goal"], _TWO),
        "a repeat decides": (["vote", "vote", "goal"], _TWO),
        "a product is not a sum": (["goal", "vote"], _TWO),
        "a long document": (["goal", "vote"] * 1000, _TWO),
        "nothing known": (["late"], _TWO),
        "no tokens": ([], _TWO),
        "a tie for the lowest": (
            ["goal"],
            {"c": _TWO["sport"], "a": _TWO["news"], "b": _TWO["sport"]},
        ),
        "capitals": (["Goal", "vote"], _TWO),
    },
    generate=_complements_case,
    hints=[
        "Score the document under each label's table, as log_score did, but with no prior.",
        "Then take the label with the lowest score. Going through the labels in sorted order, and "
        "replacing the best only by a strictly lower score, settles the ties.",
    ],
    why="Each table describes everything but its label, so the worst fit marks the best label. "
    "min keeps the first of equal items, which after sorting is the first in the alphabet.",
    mistakes=complement_mistakes.PREDICT,
    kinds=[
        Kind("ties", "ties", _tied, "Of the tied labels, the first in the alphabet wins."),
        Kind(
            "long-documents",
            "long documents",
            lambda tokens, _: len(tokens) > 100,
            "Their probabilities underflow to 0, and their logs lie far below 0.",
        ),
        CAPITALS,
    ],
)

LESSON = Lesson(
    "03_binary_nb",
    "Binary and complement naive Bayes",
    [
        CLIP_DOCUMENT,
        BINARY_WORD_COUNTS,
        MESSAGE_FEATURES,
        PRECISION_RECALL_F1,
        COMPLEMENT_COUNTS,
        COMPLEMENT_PREDICT,
    ],
)

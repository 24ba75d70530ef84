"""The exercises of lesson 03."""

from typing import Any

from numpy.random import RandomState

from coursekit import reference
from coursekit.checking import Comparison, Exercise, Kind, Lesson
from coursekit.checking.declaring.comparison import COUNTS, close
from coursekit.checking.declaring.exercise import Arguments
from coursekit.exercises import binary_nb_clipping_mistakes as clipping_mistakes
from coursekit.exercises import binary_nb_feature_mistakes as feature_mistakes
from coursekit.exercises.binary_nb_imbalance import (
    COMPLEMENT_COUNTS,
    COMPLEMENT_PREDICT,
    PRECISION_RECALL_F1,
)
from coursekit.exercises.toy_text import CAPITALS, NO_TOKENS, WORDS, draw, some_words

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
    labels = draw(rng, ["+", "-"] if size < 3 else ["sport", "tech", "arts"], 2 + (size + 1) // 2)
    words = some_words(rng, 2 + size // 2)
    return [draw(rng, words, rng.randint(1, 4 + size // 3)) for _ in labels], labels


def _message_case(rng: RandomState, size: int) -> Arguments:
    return (" ".join(draw(rng, PIECES, 2 * size)),)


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
        CAPITALS,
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
        "text.encode('utf-8') gives the bytes, zlib.compress turns those into other bytes, and "
        "len measures both.",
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

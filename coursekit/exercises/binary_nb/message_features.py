"""The known mistakes in lesson 03's message_features. Each gets one feature wrong."""

import re
import sys
import zlib
from collections.abc import Callable
from typing import Any

from coursekit import reference
from coursekit.checking import Mistake
from coursekit.exercises.building import variants

Features = Callable[[str], dict[str, float]]
PREFIXES = ("http://", "https://", "www.")


def _measuring(key: str, measure: Callable[[str], Any]) -> Features:
    return lambda text: reference.message_features(text) | {key: measure(text)}


def _counting(key: str, test: Callable[[str], Any]) -> Features:
    return _measuring(key, lambda text: sum(bool(test(word)) for word in text.split()))


def _with_words(split: Callable[[str], list[str]]) -> Features:
    return lambda text: (
        reference.message_features(" ".join(split(text)) or " ") | {"compression": _ratio(text)}
    )


def _packed(text: str) -> int:
    return len(zlib.compress(text.encode()))


def _ratio(text: str) -> float:
    return _packed(text) / len(text.encode())


def _has_digit(word: str) -> bool:
    return any(map(str.isdigit, word))


def _one_key_each(text: str, first: str) -> dict[str, float]:
    """An if ... elif chain over the keys, which starts with `first`."""
    keys = list(dict.fromkeys([first, "capitals", "urls", "mixed"]))
    found = [[key for key in keys if reference.message_features(w)[key]] for w in text.split()]
    return reference.message_features(text) | {k: sum(f[:1] == [k] for f in found) for k in keys}


def _flags(text: str) -> dict[str, float]:
    features = {key: min(value, 1) for key, value in reference.message_features(text).items()}
    return features | {"compression": _ratio(text)}


def _ratio_mistake(id: str, explanation: str, *measures: Callable[[str], Any]) -> list[Mistake]:
    return variants(id, explanation, *(_measuring("compression", f) for f in measures))


FEATURES = [
    *variants(
        "tokenised",
        "You lower-case the text before you look at it, as the tokeniser does, and that destroys "
        "the very things to be measured. Split it at white space and nothing more.",
        _with_words(reference.tokenize),
        _with_words(lambda text: text.lower().split()),
        lambda text: reference.message_features(text.lower()),
    ),
    *variants(
        "split-at-punctuation",
        "You cut words at punctuation, which takes addresses apart. Only white space separates.",
        _with_words(re.compile(r"\w+").findall),
    ),
    *variants(
        "capitals-without-letters",
        "A word with no letters, such as '100', counts as capitals for you. It has no lower-case "
        "letter, true, but it also needs a capital one.",
        _counting("capitals", lambda word: word == word.upper()),
    ),
    *variants(
        "capitalised-words",
        "A word such as 'Free' counts as capitals for you. No letter may be in lower case.",
        _counting("capitals", lambda word: word[0].isupper()),
        _counting("capitals", lambda word: word != word.lower()),
        _counting("capitals", lambda word: not word.islower()),
        _counting("capitals", str.istitle),
    ),
    *variants(
        "capital-letters",
        "You count capital letters, where whole words in capitals are wanted.",
        _measuring("capitals", lambda text: sum(map(str.isupper, text))),
    ),
    *variants(
        "capitals-too-strict",
        "Some words in capitals are missed. One letter is enough, and digits and punctuation do "
        "not spoil it: 'I', 'FREE!' and 'B2B' all count.",
        _counting("capitals", lambda word: all(map(str.isupper, word))),
        _counting("capitals", lambda word: word.isupper() and len(word) > 1),
    ),
    *variants(
        "url-case",
        "An address is missed when its start has capitals, as in 'WWW.'. Case should not matter.",
        _counting("urls", lambda word: word.startswith(PREFIXES)),
    ),
    *variants(
        "url-prefix-missed",
        "One or two of the three beginnings of an address are missed. Note that 'a' or 'b' is "
        "just 'a': each beginning has to be tested.",
        _counting("urls", lambda word: word.lower().startswith("http://")),
        _counting("urls", lambda word: word.lower().startswith(("http://", "https://"))),
        _counting("urls", lambda word: word.lower().startswith(("http://", "www."))),
        _counting("urls", lambda word: word.lower().startswith(("https://", "www."))),
    ),
    *variants(
        "url-too-loose",
        "You count words that only resemble an address. One of the three beginnings has to be "
        "there in full, at the very start of the word.",
        _counting("urls", lambda word: word.lower().startswith(("http", "www"))),
        _counting("urls", lambda word: word.lower().startswith(("http", "www."))),
        _counting("urls", lambda word: re.match("https?://|www.", word.lower())),
        _counting("urls", lambda word: any(prefix in word.lower() for prefix in PREFIXES)),
        _measuring("urls", lambda text: sum(map(text.lower().count, PREFIXES))),
    ),
    *variants(
        "mixed-either",
        "A word counts as mixed for you without having both a letter and a digit. Test for each "
        "on its own: isalnum asks something else, and a mark such as $ is not a letter.",
        _counting("mixed", str.isalnum),
        _counting("mixed", _has_digit),
        _counting("mixed", lambda word: any(map(str.isalnum, word))),
        _counting("mixed", lambda word: _has_digit(word) and not word.isdigit()),
        _counting("mixed", lambda word: not word.isalpha() and not word.isdigit()),
    ),
    *variants(
        "mixed-too-strict",
        "Some words with a letter and a digit are missed. The two may stand anywhere in the word, "
        "in either order and either case, and punctuation does not spoil it.",
        _counting("mixed", lambda w: w.isalnum() and not w.isalpha() and not w.isdigit()),
        _counting("mixed", lambda word: _has_digit(word) and re.search("[a-z]", word)),
        _counting("mixed", re.compile(r"[A-Za-z].*\d").search),
        _counting("mixed", re.compile(r"[A-Za-z]\d|\d[A-Za-z]").search),
        _counting("mixed", lambda word: False),
    ),
    *variants(
        "one-key-per-word",
        "A word counts under one key at most, as happens with elif. 'B2B' belongs under two.",
        lambda text: _one_key_each(text, "capitals"),
        lambda text: _one_key_each(text, "urls"),
    ),
    *variants(
        "repeats-dropped",
        "A repeated word counts only once. Nothing is clipped in this exercise.",
        _with_words(lambda text: reference.clip_document(text.split())),
    ),
    *variants(
        "flags-for-counts",
        "Your counts never get past 1. Say how many such words there are.",
        _flags,
    ),
    *_ratio_mistake(
        "ratio-inverted",
        "Your compression ratio is upside down. Repetitive text should get a small one.",
        lambda text: 1 / _ratio(text),
    ),
    *_ratio_mistake(
        "not-the-ratio",
        "Your compression figure is not the length after divided by the length before. Take len "
        "of both, and divide with /.",
        _packed,
        lambda text: 1 - _ratio(text),
        lambda text: _ratio(text) // 1,
        lambda text: sys.getsizeof(zlib.compress(text.encode())) / sys.getsizeof(text.encode()),
    ),
    *_ratio_mistake(
        "ratio-cut",
        "You round the compression ratio, or cap it at 1. Return it as it comes.",
        lambda text: min(_ratio(text), 1),
        *(lambda text, places=places: round(_ratio(text), places) for places in (2, 3, 4)),
    ),
    *_ratio_mistake(
        "characters-for-bytes",
        "You divide by the number of characters. A character such as é takes several bytes.",
        lambda text: _packed(text) / len(text),
    ),
]

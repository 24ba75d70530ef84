"""The known mistakes in the tokeniser of lesson 00."""

import re
import string
from collections.abc import Callable

from coursekit import reference
from coursekit.exercises.building import variants

Tokeniser = Callable[[str], list[str]]
TOKEN = r"\w+(?:'\w+)*"
MARKS = string.punctuation


def _lower_cased(split: Tokeniser) -> Tokeniser:
    return lambda text: split(text.lower())


def _finding(*patterns: str) -> list[Tokeniser]:
    return [_lower_cased(re.compile(pattern).findall) for pattern in patterns]


def _either_case(*splitters: Tokeniser) -> list[Tokeniser]:
    """Each splitter with and without lower-casing, since one slip often comes with the other."""
    return [*splitters, *map(_lower_cased, splitters)]


def _deleting(marks: str) -> Tokeniser:
    return lambda text: re.sub(marks, "", text.lower()).split()


def _separating(marks: str) -> Tokeniser:
    return lambda text: re.sub(marks, " ", text.lower()).split()


TOKENIZE = [
    *variants(
        "splits-on-spaces",
        "You cut the text at spaces only, so punctuation stays stuck to the words: 'fun' and "
        "'fun!' would be different tokens. What is a token made of?",
        *_either_case(str.split, lambda text: text.split(" ")),
    ),
    *variants(
        "keeps-case",
        "Capital letters survive, so 'Fun' and 'fun' would be different tokens. Note that lower() "
        "returns a new string and leaves the old one as it was.",
        *(re.compile(pattern).findall for pattern in (TOKEN, r"\w+")),
    ),
    *variants(
        "characters",
        "Your tokens are single characters. A token is a whole run of them.",
        *_either_case(list),
        *_finding(r"\w", r"[\w']", r"\w(?:'\w)*", r"\S"),
    ),
    *variants(
        "splits-at-apostrophes",
        'You cut at every apostrophe, so "it\'s" falls into two tokens. One with a word character '
        "on each side stays in its token.",
        *_finding(r"\w+"),
    ),
    *variants(
        "deletes-apostrophes",
        'You delete apostrophes, so "it\'s" becomes another word, "its". One inside a word stays.',
        lambda text: re.findall(r"\w+", text.lower().replace("'", "")),
    ),
    *variants(
        "deletes-punctuation",
        "You delete punctuation, which glues its neighbours together: 'so-so' becomes 'soso'. "
        "It should separate them.",
        *map(_deleting, (r"[^\w\s]", r"[^\w\s']", f"[{re.escape(MARKS)}]")),
    ),
    *variants(
        "strips-ends-only",
        "You remove punctuation only from the ends of the pieces between spaces. A mark in the "
        "middle, as in 'so-so', separates tokens too.",
        lambda text: [word.strip(MARKS) for word in text.lower().split()],
        lambda text: [word.strip(MARKS) for word in text.lower().split() if word.strip(MARKS)],
    ),
    *variants(
        "some-marks-kept",
        "Some punctuation stays inside your tokens. Apart from an inner apostrophe, everything "
        "that is not a word character separates.",
        *_finding(r"\w+(?:['-]\w+)*", r"[\w'-]+", r"\w+(?:.\w+)*"),
        *map(_separating, ("[.,!?]", "[.,!?;:]")),
        *map(_deleting, ("[.,!?]", "[.,!?;:]")),
    ),
    *variants(
        "punctuation-tokens",
        "Punctuation marks come out as tokens of their own. Here they only separate tokens.",
        *_finding(TOKEN + r"|[^\w\s]", TOKEN + r"|[^\w\s]+"),
    ),
    *variants(
        "empty-tokens",
        "Your list holds empty strings. Splitting leaves one wherever a separator has no word "
        "beside it. Drop them, or look for the tokens instead of the gaps.",
        lambda text: re.split(r"\W+", text.lower()),
        lambda text: re.split(r"[^\w']+", text.lower()),
        lambda text: re.split(r"[^\w']", text.lower()),
        *_finding(r"\w*(?:'\w+)*", r"[\w']*"),
    ),
    *variants(
        "capturing-group",
        "You get only what the brackets in your pattern matched: when a pattern has a plain group, "
        "findall returns the group. A group that opens with ?: does not have that effect.",
        *_finding(r"\w+('\w+)*", r"(\w+('\w+)*)", r"(\w+)('\w+)*"),
    ),
    *variants(
        "drops-digits",
        "Digits are lost. They are word characters, just as letters are.",
        *_finding(r"[a-z]+(?:'[a-z]+)*", r"[a-z']+", r"[a-z]+"),
    ),
    *variants(
        "drops-short-words",
        "Words of one character, such as 'a', are lost. Does your pattern need two at least?",
        *_finding(r"\w+'?\w+", r"\w\w+(?:'\w+)*", r"\w[\w']*\w"),
    ),
    *variants(
        "needs-apostrophe",
        "You find only the words that have an apostrophe. That part should be optional.",
        *_finding(r"\w+(?:'\w+)+"),
    ),
    *variants(
        "last-token-lost",
        "A token at the very end of the text is lost. If you store a token when you meet a "
        "separator, what happens to the one that no separator follows?",
        lambda text: re.findall(TOKEN, text.lower())[: -1 if re.search(r"\w\Z", text) else None],
    ),
    *variants(
        "repeats-dropped",
        "Each token appears only once in your result. Keep every occurrence, in the text's order.",
        lambda text: list(dict.fromkeys(reference.tokenize(text))),
        lambda text: sorted(set(reference.tokenize(text))),
        lambda text: set(reference.tokenize(text)),
    ),
    *variants(
        "outer-apostrophes",
        "You keep an apostrophe that does not have a word character on each side, such as a "
        "quotation mark. Let one in only together with the run of characters after it.",
        *_finding(r"[\w']+", r"\w+'?\w*", r"\w[\w']*", r"\w+(?:'\w*)*"),
    ),
    *variants(
        "one-apostrophe",
        "A token of yours can hold only one apostrophe. It may have any number.",
        *_finding(r"\w+(?:'\w+)?"),
    ),
    *variants(
        "english-letters-only",
        "Only a to z count as letters for you, so 'café' loses its end. Word characters are the "
        "letters of any alphabet, digits and the underscore.",
        *_finding(r"[a-z0-9_]+(?:'[a-z0-9_]+)*", r"[a-z0-9]+(?:'[a-z0-9]+)*"),
    ),
]

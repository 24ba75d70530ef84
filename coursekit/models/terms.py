"""From a text in any script to its terms: words, word n-grams or character n-grams.

For plain English, the words are the tokens of lesson 00. Other languages need more of Unicode's
rules than Python's `re` has, so this uses the library `regex`.
"""

import re
import unicodedata
from collections.abc import Sequence

import regex

# Hindi, Tamil and Arabic write vowels as marks (\p{M}) on a letter, and `re` cuts a word at each.
LETTERS = r"[\p{L}\p{N}_][\p{L}\p{N}\p{M}_]*"
# An apostrophe, its two Hebrew forms and the joiners of Persian and Hindi can be inside a word.
WORD = regex.compile(rf"{LETTERS}(?:['\u05f3\u05f4\p{{Join_Control}}]\p{{M}}*{LETTERS})*")
ASCII_WORD = re.compile(r"\w+(?:'\w+)*")  # the same words, where the quicker `re` is enough
CHARACTER = regex.compile(r"\X")  # what a reader sees as one: a letter together with its marks
# These change only how a word is drawn. U+0640 stretches the line between two Arabic letters.
LAYOUT = regex.compile(r"[\xad\u0640\u2060\ufeff\p{Bidi_Control}\p{Variation_Selector}]")

# A letter of a script that has no spaces between words: Chinese, Japanese, Thai, Lao, Khmer...
UNSPACED = r"(?=\p{L})[\p{Han}\p{Hiragana}\p{Katakana}ー\p{Line_Break=Complex_Context}]\p{M}*"
UNSPACED_RUN = regex.compile(rf"(?:{UNSPACED})+")
UNSPACED_LETTER = regex.compile(rf"{UNSPACED}( +(?={UNSPACED}))?")  # and any gap before the next


def normalise(text: str, turkish: bool = False) -> str:
    """Lower case, with one spelling for what can be typed in several ways."""
    if turkish:
        text = unicodedata.normalize("NFC", text).replace("I", "ı")
    text = text.lower()
    if text.isascii():
        return text
    text = text.replace("i\u0307", "i")  # lower() leaves the dot of İ behind, as a second dot
    return unicodedata.normalize("NFC", LAYOUT.sub("", text).replace("’", "'"))


def is_turkish(docs: list[str]) -> bool:
    """Whether the dotless ı is common. In Turkish and its relatives, I is the capital of ı."""
    dotless = sum(doc.count("ı") for doc in docs)
    return dotless > 0 and dotless > sum(doc.count("i") for doc in docs) / 10


def lacks_spaces(docs: list[str]) -> bool:
    """Whether there is text in a script without spaces, which nobody has cut into words."""
    # Unicode's properties are slow to test, so first ask which characters occur at all.
    docs = [doc for doc in docs if not doc.isascii()]
    if not UNSPACED_RUN.search("".join(set().union(*docs))):
        return False
    gaps = [gap for doc in docs for gap in UNSPACED_LETTER.findall(doc)]
    # Text that has been cut into words has a space after every two to four letters.
    return sum(map(bool, gaps)) < len(gaps) / 5


def ngrams(items: Sequence[str], shortest: int, longest: int, between: str = "") -> list[str]:
    """Every stretch of n neighbouring items, for each n from `shortest` to `longest`."""
    return [
        between.join(items[start : start + n])
        for n in range(shortest, min(longest, len(items)) + 1)
        for start in range(len(items) - n + 1)
    ]


def word_terms(text: str, shortest: int, longest: int) -> list[str]:
    """Word n-grams, such as "not good"."""
    words = (ASCII_WORD if text.isascii() else WORD).findall(text)
    return words if longest == 1 else ngrams(words, shortest, longest, " ")


def mixed_terms(text: str, shortest: int, longest: int) -> list[str]:
    """Word n-grams, except that text without spaces gives its characters and their pairs."""
    if text.isascii():
        return word_terms(text, shortest, longest)
    terms = word_terms(UNSPACED_RUN.sub(" ", text), shortest, longest)
    for run in UNSPACED_RUN.findall(text):
        terms += ngrams(CHARACTER.findall(run), 1, max(longest, 2))
    return terms


def character_terms(text: str, shortest: int, longest: int) -> list[str]:
    """Character n-grams of the whole text, spaces and punctuation included."""
    return ngrams(CHARACTER.findall(regex.sub(r"\s\s+", " ", text)), shortest, longest)


def in_word_terms(text: str, shortest: int, longest: int) -> list[str]:
    """Character n-grams that stay inside one word. A space marks each end of the word."""
    terms = []
    for word in text.split():
        characters = [" ", *CHARACTER.findall(word), " "]
        terms += ngrams(characters, min(shortest, len(characters)), longest)
    return terms

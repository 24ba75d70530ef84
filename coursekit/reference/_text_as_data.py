"""Lesson 00: text as data."""

import re

__all__ = ["tokenize"]


def tokenize(text: str) -> list[str]:
    """Split a text into a list of lower-case tokens, in order, repeats included.

    A token is a run of word characters: letters of any alphabet, digits and the
    underscore. An apostrophe (') with a word character on each side stays inside its
    token, however many there are. Every other character only separates tokens.
    A text with no word characters gives [].

    >>> tokenize("Didn't like it... 2/10, 'so-so'!")
    ["didn't", 'like', 'it', '2', '10', 'so', 'so']
    """
    return re.findall(r"\w+(?:'\w+)*", text.lower())

"""The exercises of lesson 00."""

import re
from collections import Counter

from numpy.random import RandomState

from coursekit import reference
from coursekit.checking import Exercise, Kind, Lesson
from coursekit.checking.declaring.exercise import Arguments
from coursekit.exercises import text_as_data_label_mistakes as label_mistakes
from coursekit.exercises import text_as_data_mistakes
from coursekit.exercises import text_as_data_tokenize_mistakes as tokenize_mistakes
from coursekit.exercises.toy_text import (
    CAPITALS,
    NO_TOKENS,
    ONE_CLASS,
    WORDS,
    draw,
    some_classes,
    some_words,
)

TYPED = ["fun", "Fun", "DULL", "so", "a", "I", "it's", "Don't", "10", "R2D2", "film"]
GAPS = [" ", " ", " ", ", ", "! ", "  ", "-", "...", "/", " (", "? ", " & ", ": ", '" ', "; "]


def _predictions_case(rng: RandomState, size: int) -> Arguments:
    classes = some_classes(rng, size)
    gold = draw(rng, classes, size + rng.randint(1, 4))
    return gold, [truth if rng.rand() < 0.4 else draw(rng, classes, 1)[0] for truth in gold]


def _text_case(rng: RandomState, size: int) -> Arguments:
    words, gaps = draw(rng, TYPED, size + 1), draw(rng, GAPS, size) + draw(rng, ["", "."], 1)
    return ("".join(word + gap for word, gap in zip(words, gaps)),)


def _total(tokens: list[str], lexicon: dict[str, float]) -> float:
    return sum(lexicon.get(token, 0) for token in tokens)


def _lexicon_case(rng: RandomState, size: int) -> Arguments:
    # Halves add up exactly, in any order. Totals near 0 tell the most rules apart.
    while True:
        words = some_words(rng, 3 + size // 3)
        lexicon = {word: int(rng.randint(1, 7) * rng.choice([-1, 1])) / 2 for word in words[1:]}
        tokens = draw(rng, words, size + 2)
        if 0 < abs(_total(tokens, lexicon)) <= 1.5:
            return tokens, lexicon


def _labels_case(rng: RandomState, size: int) -> Arguments:
    labels = draw(rng, some_classes(rng, size), 2 * size + 1)
    winner = Counter(labels).most_common(1)[0][0]
    labels.insert(rng.randint(len(labels)), winner)  # so that nothing ties
    return (labels,)


def _bag_case(rng: RandomState, size: int) -> Arguments:
    vocabulary = some_words(rng, 2 + size // 2)
    return draw(rng, vocabulary * 3 + WORDS, size + 2), vocabulary


def _tied(labels: list[str]) -> bool:
    counts = list(Counter(labels).values())
    return counts.count(max(counts)) > 1


def _text_kind(id: str, description: str, pattern: str, advice: str) -> Kind:
    return Kind(id, description, lambda text: bool(re.search(pattern, text)), advice)


def _out_of_range(answer: float, *_: list[str]) -> str | None:
    return None if 0 <= answer <= 1 else f"A share lies between 0 and 1, and yours is {answer:.3g}."


ACCURACY = Exercise(
    reference.accuracy,
    points=1,
    examples={
        "three of four": (["spam", "ham", "ham", "ham"], ["spam", "spam", "ham", "ham"]),
        "two of three": (["a", "b", "b"], ["a", "b", "a"]),
        "all right": (["a", "b"], ["a", "b"]),
        "right labels, wrong places": (["a", "b"], ["b", "a"]),
        "a class that is only predicted": (["a", "a", "b"], ["c", "a", "b"]),
        "one document, right": (["a"], ["a"]),
        "one document, wrong": (["a"], ["b"]),
    },
    generate=_predictions_case,
    hints=[
        "Count the positions at which the two lists agree. What do you divide that count by?",
        "zip(gold, predicted) walks through both lists together, a pair at a time. Add 1 to a "
        "total for each equal pair, and divide after the loop has ended.",
    ],
    why="zip pairs each gold label with its prediction. A comparison gives True or False, which "
    "count as 1 and 0, so their sum is the number of right answers.",
    mistakes=label_mistakes.ACCURACY,
    kinds=[Kind("one-document", "a single document", lambda gold, _: len(gold) == 1)],
    symptom=_out_of_range,
)

TOKENIZE = Exercise(
    reference.tokenize,
    points=2,
    examples={
        "a capital and a comma": ("Fun, fun!",),
        "an apostrophe": ("it's fun",),
        "a hyphen": ("so-so",),
        "digits": ("a 9/10",),
        "two spaces": ("so  dull",),
        "a decimal point": ("4.5 stars",),
        "a digit before an apostrophe": ("the 90's",),
        "empty": ("",),
        "punctuation alone": (" ?! ",),
        "quotation marks": ("a 'fun' film",),
        "a closing apostrophe": ("the kids' film",),
        "apostrophes at both ends": ("'tis nothin'",),
        "an apostrophe alone": ("so ' dull",),
        "two apostrophes together": ("so very''dull indeed",),
        "two apostrophes in a word": ("rock'n'roll",),
        "three apostrophes in a word": ("y'all'd've",),
        "accents": ("Café naïve",),
        "another alphabet": ("Кино ok",),
        "a letter with no capital": ("Spaß",),
        "an underscore": ("film_fan _so_",),
        "a line break and a tab": ("so\ndull\ta\n",),
        "rare symbols": ("a+b=c #1 $5 @x *y* 5% [z] {q} <i> u|v ~w^ `k` m\\n",),
        "typographic marks": ("so—dull… “fun”",),
    },
    generate=_text_case,
    hints=[
        "Lower-case the text first. Then describe what a token looks like, not what lies between "
        "tokens: re.findall(pattern, text) lists every match. Remember to import re.",
        r"\w+ matches a run of word characters. A token is one such run, followed by any number "
        "of extensions. An extension is an apostrophe and another run.",
        "Wrap the extension in (?:...) and put * after it for 'any number of these'. With plain "
        "brackets, findall would return only what is inside them.",
    ],
    why=r"\w+ takes a run of word characters. The group takes an apostrophe only together with a "
    "further run, so one at the edge of a word is left behind, and * lets that happen any number "
    "of times.",
    mistakes=tokenize_mistakes.TOKENIZE,
    kinds=[
        _text_kind(
            "no-words",
            "a text with no words",
            r"\A\W*\Z",
            "That should give an empty list. Does an empty string slip in as a token?",
        ),
        _text_kind(
            "outer-apostrophes",
            "apostrophes that are not inside a word",
            r"(?<!\w)'|'(?!\w)",
            "An apostrophe stays only if there is a word character on each side of it.",
        ),
        _text_kind(
            "several-apostrophes",
            "words with several apostrophes",
            r"\w'\w+'\w",
            "A token may go on after its second apostrophe, and after its third.",
        ),
        _text_kind(
            "non-ascii",
            "characters outside plain English text",
            r"[^\x00-\x7f]",
            "Letters of every alphabet are word characters, and are only lower-cased. Every mark "
            "that is not a word character separates, so a list of marks is never complete.",
        ),
        _text_kind("underscores", "underscores", "_", "The underscore is a word character."),
        _text_kind(
            "line-breaks", "tabs and line breaks", r"[\t\n]", "They separate, as spaces do."
        ),
        _text_kind(
            "rare-symbols",
            "rarer symbols, such as # and +",
            "[#+]",
            "A list of separators is never complete. Test for what belongs in a token instead.",
        ),
    ],
)

LEXICON_RULE = Exercise(
    reference.lexicon_rule,
    points=2,
    examples={
        "a repeat decides": (["dull", "fun", "fun"], {"fun": 2.0, "dull": -3.0}),
        "a repeat decides against": (["dull", "dull", "fun"], {"fun": 3.0, "dull": -2.0}),
        "one strong word": (["ok", "awful", "fun"], {"ok": 0.5, "fun": 1.5, "awful": -3.0}),
        "one strong word in favour": (["meh", "wow", "meh"], {"meh": -0.5, "wow": 3.0}),
        "barely positive": (["an", "ok", "film"], {"ok": 0.25, "awful": -3.0}),
        "very barely positive": (["ok"], {"ok": 0.03125}),
        "barely negative": (["a", "meh", "film"], {"meh": -0.25, "wow": 3.0}),
        "a word inside another": (["funny", "meh"], {"fun": 2.0, "meh": -0.5}),
        "not is just a word": (["not", "fun"], {"fun": 2.0}),
        "evenly balanced": (["fun", "dull"], {"fun": 2.0, "dull": -2.0}),
        "nothing known": (["a", "film"], {"fun": 2.0}),
        "no tokens": ([], {"fun": 2.0}),
        "capitals": (["FUN", "meh"], {"fun": 2.0, "meh": -0.5}),
    },
    generate=_lexicon_case,
    hints=[
        "There are two steps: add up a total over all the tokens, and only then decide.",
        "lexicon[token] fails on a word that is not there. A dict's get method takes a second "
        "argument, which it returns for a missing key.",
    ],
    why="get supplies 0 for an unknown word, so every token can go into one sum. The test is a "
    "strict >, which sends a total of 0 to the negative class.",
    mistakes=text_as_data_mistakes.LEXICON,
    kinds=[
        NO_TOKENS,
        CAPITALS,
        Kind(
            "zero-total",
            "a total of exactly 0",
            lambda *arguments: _total(*arguments) == 0,
            'There are two classes only, and a total of 0 goes to "negative".',
        ),
    ],
)

MAJORITY_LABEL = Exercise(
    reference.majority_label,
    points=1,
    examples={
        "the last wins": (["ham", "spam", "spam"],),
        "the first wins": (["ham", "ham", "spam"],),
        "less than half": (["a", "b", "c", "b", "d"],),
        "not the longest run": (["b", "a", "a", "b", "c", "b"],),
        "a tie": (["spam", "ham"],),
        "a tie, in order": (["ham", "spam"],),
        "a tie among the leaders": (["d", "b", "c", "a", "d", "b", "c"],),
        "a tie of three": (["c", "b", "a"],),
        "a tie in the first letter too": (["sport", "science"],),
        "one class": (["spam"],),
    },
    generate=_labels_case,
    hints=[
        "Count each distinct label, then find the label with the highest count.",
        "Go through the distinct labels in alphabetical order, and replace your best so far only "
        "when a count is strictly higher. max with a key does just that.",
    ],
    why="max compares the labels by their counts, and among equals it keeps the first that it "
    "meets. Sorting beforehand makes that the first in the alphabet.",
    mistakes=label_mistakes.MAJORITY,
    kinds=[
        Kind("ties", "ties", _tied, "Of the tied labels, the first in the alphabet wins."),
        ONE_CLASS,
    ],
)

BAG_OF_WORDS = Exercise(
    reference.bag_of_words,
    points=2,
    examples={
        "a repeat and an absence": (["fun", "so", "fun"], ["so", "dull", "fun"]),
        "an unknown word": (["a", "fun"], ["fun", "dull"]),
        "a word inside another": (["funny", "fun"], ["fun", "so"]),
        "nothing known": (["film"], ["so", "fun"]),
        "no tokens": ([], ["so", "fun"]),
        "capitals": (["Fun", "fun", "So"], ["fun", "So"]),
    },
    generate=_bag_case,
    hints=[
        "The result is as long as the vocabulary, however long the document is. So which of the "
        "two lists should the loop that builds it run over?",
        "For each word of the vocabulary in turn, count it among the tokens. A Counter from the "
        "collections module counts them all at once, and gives 0 for a word it has not seen.",
    ],
    why="Reading the counts off in the vocabulary's order gives a word the same position in every "
    "document. Unknown tokens are counted but never asked for.",
    mistakes=text_as_data_mistakes.BAG,
    kinds=[NO_TOKENS, CAPITALS],
)

LESSON = Lesson(
    "00_text_as_data",
    "Text as data",
    [ACCURACY, TOKENIZE, LEXICON_RULE, MAJORITY_LABEL, BAG_OF_WORDS],
)

"""Reading a number as a person types it, and deciding whether it stands for a given value."""

import math
import re
import unicodedata
from dataclasses import dataclass
from fractions import Fraction

from coursekit.errors import CourseError
from coursekit.problems.writing import is_short

LONGEST = 60  # characters
FLOAT_ERROR = 1e-9
EXAMPLES = "Type one number, such as 0.286, 2/7 or -1.5."

DECIMAL = r"(?:\d+(?:[.,]\d*)?|[.,]\d+)"
POWER = r"(?: ?(?:e|[x×*·] ?10 ?(?:\^|\*\*) ?)\(?(?P<power>[+-]?\d{1,2})\)?)"
PLAIN = re.compile(rf"(?P<digits>{DECIMAL}){POWER}? ?(?P<percent>%)?")
FRACTION = re.compile(
    rf"(?:(?P<whole>\d+) )?(?P<top>{DECIMAL}) ?/ ?(?P<minus>-)?(?P<bottom>{DECIMAL})"
)
THOUSANDS = re.compile(r"[1-9]\d{0,2}[ ,.']\d{3}")
NAME = re.compile(r"\s*(?:[^\W\d]|∂).*|\s*")  # of what is asked for, before an equals sign
SYMBOLS = str.maketrans(dict.fromkeys("−–—‐‑‒", "-") | dict.fromkeys("⁄∕÷", "/") | {"٫": "."})


@dataclass(frozen=True)
class Typed:
    """`unit` is what the last digit is worth: 0.01 for 0.29, and 0 for a fraction.

    `exact` marks a fraction of whole numbers, in which nothing has been rounded.
    """

    value: float
    unit: float = 0.0
    exact: bool = False

    def stands_for(self, value: float, slack: float = 0.0) -> bool:
        """Whether this is `value`, sensibly rounded. `slack` allows for rounding along the way."""
        error = abs(self.value - value)
        if error <= FLOAT_ERROR or self.exact:
            return error <= FLOAT_ERROR
        if self.unit < coarsest_unit(value) / 2:  # with a digit to spare, it may be cut off
            return error < self.unit + slack - FLOAT_ERROR
        return error <= coarsest_unit(value) / 2 + slack + FLOAT_ERROR

    def is_near(self, value: float) -> bool:
        """Whether too few digits, here or along the way, could explain the difference."""
        if self.exact or self.unit >= 1:
            return False
        rounding = self.unit / 2
        if not is_short(value):
            rounding = max(rounding, coarsest_unit(value), abs(value) / 200)
        return abs(self.value - value) <= rounding + FLOAT_ERROR


def coarsest_unit(value: float) -> float:
    """An answer needs two decimal places, and a small one needs two significant digits."""
    if abs(value) <= FLOAT_ERROR:
        return FLOAT_ERROR
    return min(0.01, 10.0 ** (math.floor(math.log10(abs(value)) + FLOAT_ERROR) - 1))


def read(answer: object, large: bool = False) -> Typed:
    """The number in `answer`. Raises a CourseError that says why, if there is not exactly one.

    1,200 is read as 1200 where the answer is `large`, and as 1.2 otherwise. An equation, such as
    "P(c) = 2/7 ≈ 0.286", stands for its first number.
    """
    text = str(answer).strip()
    if len(text) > LONGEST:
        raise CourseError(f"That is longer than {LONGEST} characters. {EXAMPLES}")
    name, *sides = re.split("[=≈]", text)
    if not sides or not NAME.fullmatch(name):
        sides.insert(0, name)
    first, *others = (_read_one(_tidy(side), large) for side in sides)
    if not all(other.stands_for(first.value) or other.is_near(first.value) for other in others):
        raise CourseError(f"The two sides of that are not equal. {EXAMPLES}")
    return first


def _read_one(text: str, large: bool) -> Typed:
    if large and THOUSANDS.fullmatch(text):
        text = re.sub(r"\D", "", text)
    sign = -1 if text.startswith("-") else 1
    text = _without_brackets(re.sub(r"^[+-] ?", "", text))
    if found := PLAIN.fullmatch(text):
        scale = Fraction(10) ** (int(found["power"] or 0) - (2 if found["percent"] else 0))
        places = len(found["digits"].replace(",", ".").partition(".")[2])
        return Typed(float(sign * _decimal(found["digits"]) * scale), float(scale / 10**places))
    if found := FRACTION.fullmatch(text):
        top, bottom = _decimal(found["top"]), _decimal(found["bottom"])
        if bottom == 0:
            raise CourseError("That fraction divides by 0.")
        exact = top.denominator == bottom.denominator == 1
        if found["whole"] and (found["minus"] or not exact or top >= bottom):
            raise CourseError(f"That could be one number or two. {EXAMPLES}")
        value = int(found["whole"] or 0) + top / (-bottom if found["minus"] else bottom)
        return Typed(float(sign * value), exact=exact)
    raise CourseError(f"{_why_unreadable(text)} {EXAMPLES}")


def _tidy(text: str) -> str:
    """The same number in plain characters, without the marks that people put around an answer."""
    # Normalising alone would make 11/2 of 1½, and 103 of 10³.
    text = re.sub("[¼-¾⅐-⅞]", r" \g<0>", text)
    text = re.sub("[⁺⁻⁰¹²³⁴-⁹]+", r"^\g<0>", text)
    text = unicodedata.normalize("NFKC", text).translate(SYMBOLS).lower()
    text = " ".join(text.split()).strip("\"'`‘’“”$ ")
    text = re.sub(r"^(?:~|class|about) ?", "", text)
    return _without_brackets(re.sub(r"(?<=[\d%])\.+$", "", text))


def _without_brackets(text: str) -> str:
    return re.sub(r"^\( ?([^()]*?) ?\)$", r"\1", text)


def _decimal(digits: str) -> Fraction:
    return Fraction(digits.replace(",", "."))


def _why_unreadable(text: str) -> str:
    if not text:
        return "There is no answer yet."
    if not re.search(r"\d", text):
        return "There is no number in that."
    if re.search(r"[+*×^√]|[\d)] ?[-x] ?[\d(]|/.*/|log|ln|exp|sqrt", text):
        return "That is a calculation. Work it out first."
    if len(re.findall(DECIMAL, text)) > 1:
        return "That could be more than one number."
    return "That has something else beside the number."

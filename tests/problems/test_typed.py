"""Answers as people type them."""

from fractions import Fraction

import numpy as np
import pytest

from coursekit.problems.problem import Problem, Slip


def mark(typed, answer=2 / 7):
    slips = [Slip("one-alpha", 0.4, "You added only one alpha to the total.")]
    return Problem("Given.", "What?", answer, ["A step."], slips).mark(typed)


@pytest.mark.parametrize(
    "typed",
    [
        *["2/7", " 4 / 14 ", "(2/7)", "2÷7", "2⁄7", "1/3.5", "1/3,5", "２／７", "-2/-7", "+2/7"],
        *["0.286", "0,286", ".286", ",29", "0.29", "0.285", "0.2857142857", "0.286.", "0.2857..."],
        *["28.6%", "28,6 %", "29%", "2.86e-1", "2.86 × 10^-1", "2.86x10⁻¹", "= 0.286", "≈0.29"],
        *["'2/7'", "\u00a00.286\n", "2/7 ≈ 0.286", "4/14 = 2/7", "P(fun | +) = 0.286", "p₁=2/7"],
        *[2 / 7, Fraction(2, 7), np.float64(2 / 7)],
    ],
)
def test_right(typed):
    assert mark(typed).status == "right"


@pytest.mark.parametrize(
    ("typed", "answer"),
    [
        *[(typed, -1.5) for typed in ["-1.5", "−1,5", "– 1.50", "-3/2", "-1 1/2", "-1½", "-(3/2)"]],
        *[(typed, 2) for typed in ["2", "2.0", "class 2", "Class 2.", "4/2"]],
        *[(typed, 3300) for typed in ["3300", "3 300", "3,300"]],
        ("3,730", 3.7297),
        ("-0", 0),
        ("0.0032", 0.0032),
    ],
)
def test_right_for_other_answers(typed, answer):
    assert mark(typed, answer).status == "right"


@pytest.mark.parametrize("typed", ["0.4", "0,40", "2/5", "40%"])
def test_a_known_mistake_is_named(typed):
    reply = mark(typed)
    assert (reply.status, reply.mistake) == ("wrong", "one-alpha")
    assert "only one alpha" in reply.message


@pytest.mark.parametrize(
    ("typed", "answer"),
    [("0.41", 2 / 7), ("29/101", 2 / 7), ("0", 0.004), ("0.26", 0.25), ("2.1", 2), ("3,301", 3300)],
)
def test_a_near_miss_is_wrong_and_no_mistake_is_invented(typed, answer):
    reply = mark(typed, answer)
    assert (reply.status, reply.mistake) == ("wrong", None)


@pytest.mark.parametrize(("typed", "answer"), [("0.3", 2 / 7), ("0.28", 2 / 7), ("0.03", 0.0286)])
def test_too_few_digits_are_asked_for_again(typed, answer):
    assert mark(typed, answer).status == "close"


def test_the_sign_alone():
    assert mark("-2/7").mistake == "sign"


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("", "no answer"),
        ("spam", "no number"),
        ("nan", "no number"),
        ("(1+1)/(4+3)", "calculation"),
        ("9**9**9", "calculation"),
        ("print(2)", "something else"),
        ("0.2 0.3", "more than one"),
        ("2/7 = 0.4", "not equal"),
        ("1 9/7", "one number or two"),
        ("2/0", "divides by 0"),
        ("28.6", "percentage"),
        ("1e999", "one number"),
        ("9" * 10_000, "longer than"),
    ],
    ids=lambda text: text[:12],
)
def test_what_cannot_be_marked_says_why(typed, cause):
    reply = mark(typed)
    assert reply.status == "unreadable" and cause in reply.message

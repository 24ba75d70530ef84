"""The known mistakes in lesson 04's sigmoid."""

import numpy as np
from numpy import exp, log

from coursekit.exercises.building import variants
from coursekit.reference import sigmoid

FLIPPED = "High scores give low probabilities: the curve is the wrong way round."
BRACKETS = (
    "The division happens before the addition, so you get 1 plus an exponential. What belongs in "
    "the denominator, and what keeps it together?"
)

SIGMOID = [
    *variants(
        "exponent-sign",
        f"{FLIPPED} For a large z the denominator should be near 1. What sign must the exponent "
        "have for that?",
        lambda z: sigmoid(-z),
    ),
    *variants("brackets", BRACKETS, lambda z: 1 + exp(-z), lambda z: 1 + exp(z)),
    *variants(
        "minus-in-denominator",
        "Your denominator subtracts, so it can be 0 or negative. It should always be above 1.",
        lambda z: 1 / (1 - exp(-z)),
        lambda z: 1 / (1 - exp(z)),
        lambda z: 1 / (exp(-z) - 1),
        lambda z: exp(z) / (1 - exp(z)),
    ),
    *variants(
        "no-one-in-denominator",
        "Your result is a bare exponential, which grows without limit. What should it be combined "
        "with, so that the result stays below 1?",
        lambda z: exp(z),
        lambda z: exp(-z),
    ),
    *variants(
        "one-in-exponent",
        "The 1 has ended up in the exponent. It is added to the exponential, after e has been "
        "raised to its power: look at your brackets.",
        lambda z: 1 / exp(1 - z),
    ),
    *variants(
        "mixed-forms",
        "Your numerator comes from one form of the sigmoid and your denominator from the other. "
        "Either form works alone. Does yours approach 1 as z grows?",
        lambda z: exp(z) / (1 + exp(-z)),
        lambda z: exp(-z) / (1 + exp(z)),
    ),
    *variants(
        "no-exponential",
        "z enters your denominator without being an exponent, so the denominator can reach 0. "
        "What turns any score into a positive number?",
        lambda z: np.divide(1, 1 - z),
        lambda z: np.divide(1, 1 + z),
        lambda z: np.divide(1, 1 - np.e * z),
    ),
    *variants(
        "wrong-base",
        "Your curve has the right shape, but the base of its power is not exactly e. NumPy has a "
        "function for powers of e.",
        *(lambda z, a=a: sigmoid(z * log(a)) for a in (2, 10, 2.7, 2.71, 2.72, 2.718, 2.7183)),
    ),
    *variants(
        "tanh",
        "You return tanh, which runs from -1 to 1. A probability runs from 0 to 1.",
        np.tanh,
        lambda z: np.tanh(z / 2),
    ),
    *variants(
        "too-steep",
        "Your curve is twice as steep: it is the sigmoid of 2z. If you went through tanh, its "
        "input needs rescaling as well as its output.",
        lambda z: sigmoid(2 * z),
    ),
    *variants(
        "one-branch",
        "Scores of opposite signs get the same result. If you treat negative scores separately, "
        "one of the two formulas is upside down: negative scores belong below 0.5.",
        lambda z: sigmoid(np.abs(z)),
        lambda z: sigmoid(-np.abs(z)),
    ),
    *variants(
        "derivative",
        "You return the slope of the sigmoid, which is highest at 0. The sigmoid itself keeps "
        "rising.",
        lambda z: sigmoid(z) * sigmoid(-z),
    ),
    *variants(
        "softmax",
        "Your results add up to 1 across the array. Each score is a different example, and its "
        "probability should not depend on the others.",
        lambda z: exp(z) / np.sum(exp(z)),
    ),
    *variants(
        "shifted",
        "You subtract the largest score from all of them. Unlike a softmax, the sigmoid changes "
        "when its input is shifted: each result should depend on its own score alone.",
        lambda z: sigmoid(z - np.max(z)),
    ),
    *variants(
        "infinity-over-infinity",
        "At a very high score your numerator and denominator both overflow, and inf / inf is nan. "
        "Can you divide both by something, so that only one exponential is left?",
        lambda z: exp(z) / (1 + exp(z)),
    ),
]

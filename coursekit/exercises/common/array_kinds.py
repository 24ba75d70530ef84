"""Kinds of input that many exercises share. Each takes the positions of arguments to look at."""

import numpy as np

from coursekit.checking import Kind


def integers(*positions: int) -> Kind:
    return Kind(
        "integers",
        "integer input",
        lambda *args: any(np.asarray(args[i]).dtype.kind == "i" for i in positions),
        "An array of integers cannot hold a fraction: storing one there drops its decimal part or "
        "fails. Which of your arrays takes its type from the input?",
    )


def large_scores(position: int = 0) -> Kind:
    return Kind(
        "large-scores",
        "scores far from zero",
        lambda *args: np.abs(args[position]).max() > 15,
        "A float holds about 16 digits, and exp overflows above about 709 and is 0 below about "
        "-745. Follow the failing input through your steps: where is the number lost?",
    )


def one_example(position: int = 0) -> Kind:
    return Kind(
        "one-example",
        "a batch of one example",
        lambda *args: len(args[position]) == 1,
        "A batch of one is still a batch, and keeps its axis of length 1. Does a step drop it?",
    )

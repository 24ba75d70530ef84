"""The known mistakes in lesson 09's two ways of splitting."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

import numpy as np

from coursekit.exercises.building import variants
from coursekit.reference import cross_validation_folds, stratified_split

Pair = tuple[list[int], list[int]]


def _holding_out(held_out: Iterable[int], n: int) -> Pair:
    chosen = [int(i) for i in held_out]
    return [i for i in range(n) if i not in chosen], sorted(chosen)


def _members(labels: list[str], order: Callable[..., Any] = dict.fromkeys) -> list[list[int]]:
    return [[i for i, other in enumerate(labels) if other == label] for label in order(labels)]


def _per_class(pick: Callable[[list[int], int], list[int]]) -> Callable[..., Pair]:
    """A split that holds out `pick(a class's positions, every)` from each class."""
    return lambda labels, every: _holding_out(
        (i for members in _members(labels) for i in pick(members, every)), len(labels)
    )


def _grouped(order: Callable[..., Any], sort_train: bool, labels: list[str], every: int) -> Pair:
    train, held_out = stratified_split(labels, every)
    grouped = [i for members in _members(labels, order) for i in members]
    return (
        train if sort_train else [i for i in grouped if i in train],
        [i for i in grouped if i in held_out],
    )


def _relabelled(name: Callable[[list[str], int], Any]) -> Callable[..., Any]:
    return lambda labels, every: [
        [name(labels, i) for i in part] for part in stratified_split(labels, every)
    ]


STRATIFIED = [
    *variants(
        "not-stratified",
        "You count all the documents together, so a class can give up too many or none at all. "
        "How many counts do you need?",
        lambda labels, every: _holding_out(range(every - 1, len(labels), every), len(labels)),
        lambda labels, every: _holding_out(range(0, len(labels), every), len(labels)),
        lambda labels, every: _holding_out(range(every, len(labels), every), len(labels)),
    ),
    *variants(
        "counts-from-zero",
        "You hold out each class's first document, as if it were number 0, so a class of one has "
        "nothing to train on. What is the count of a class's first document?",
        _per_class(lambda members, every: members[::every]),
    ),
    *variants(
        "one-late",
        "You hold out the document after each one that is wanted. With every = 3, at which index "
        "of its class's list does the 3rd document stand?",
        _per_class(lambda members, every: members[every::every]),
    ),
    *variants(
        "one-early",
        "You hold out the document before each one that is wanted. Does your count start one too "
        "high?",
        _per_class(lambda members, every: members[every - 2 :: every]),
    ),
    *variants(
        "one-per-class",
        "You hold out only one document from each class, however large it is. Which other counts "
        "are multiples of every?",
        _per_class(lambda members, every: members[every - 1 : every]),
    ),
    *variants(
        "all-after",
        "Once a class's count is high enough, you hold out all the rest of it. Is the test "
        "'at least', or 'a multiple of'?",
        _per_class(lambda members, every: members[every - 1 :]),
        _per_class(lambda members, every: members[every:]),
    ),
    *variants(
        "block",
        "You hold out a block from one end of each class. That is a stratified split, but not the "
        "one asked for. Which counts does the docstring name?",
        _per_class(lambda members, every: members[: len(members) // every]),
        _per_class(lambda members, every: members[len(members) - len(members) // every :]),
    ),
    *variants(
        "wrong-step",
        "You hold out one document in every + 1. Of each run of `every` documents in a class, how "
        "many are for training?",
        _per_class(lambda members, every: members[every :: every + 1]),
    ),
    *variants(
        "fixed-every",
        "You hold out the same share whatever `every` is. Where should that argument come in?",
        *(partial(lambda n, labels, _: stratified_split(labels, n), n) for n in (2, 3, 5)),
    ),
    *variants(
        "grouped-by-class",
        "You hold out the right documents, but list them class by class. In what order does the "
        "docstring want the positions?",
        *(
            partial(_grouped, order, sort_train)
            for order in (dict.fromkeys, lambda labels: sorted(set(labels)))
            for sort_train in (False, True)
        ),
    ),
    *variants(
        "returns-labels",
        "You return the labels, which cannot say which documents were meant. What would you need "
        "to look a document up?",
        _relabelled(lambda labels, i: labels[i]),
    ),
    *variants(
        "positions-from-one",
        "Your positions start at 1. The counts within a class do, but where do positions in a "
        "list start?",
        _relabelled(lambda labels, i: i + 1),
    ),
    *variants(
        "first-position",
        "You give every document the position of the first one with its label, as list.index "
        "does. How can you know each document's own position?",
        _relabelled(lambda labels, i: labels.index(labels[i])),
    ),
    *variants(
        "position-in-class",
        "You return each document's place within its class. Which list should the positions "
        "point into?",
        _relabelled(lambda labels, i: labels[:i].count(labels[i])),
        _relabelled(lambda labels, i: labels[: i + 1].count(labels[i])),
    ),
    *variants(
        "held-out-in-train",
        "Your training list has every position, so the model would be tested on what it has "
        "seen. How many lists should a position join?",
        lambda labels, every: (list(range(len(labels))), stratified_split(labels, every)[1]),
    ),
    *variants(
        "class-total",
        "You test the size of the whole class, so a class is held out entirely or not at all. "
        "How many of its documents have you met so far?",
        _per_class(lambda members, every: [] if len(members) % every else members),
    ),
]


def _folds(fold: Callable[[int, int, int], Iterable[int]]) -> Callable[..., list[Pair]]:
    """Splits in which fold f holds `fold(n, k, f)`."""
    return lambda n, k: [_holding_out(fold(n, k, f), n) for f in range(k)]


def _training_on(train: Callable[[list[list[int]], int], Any]) -> Callable[..., Any]:
    """The right folds, with `train(folds, f)` beside fold f."""

    def splits(n: int, k: int) -> list[Any]:
        folds = [held_out for _, held_out in cross_validation_folds(n, k)]
        return [(train(folds, f), fold) for f, fold in enumerate(folds)]

    return splits


FOLDS = [
    *variants(
        "blocks",
        "Your folds are blocks of neighbouring positions. Dealt like cards, where does position 1 "
        "go?",
        _folds(lambda n, k, f: np.array_split(np.arange(n), k)[f]),
        _folds(lambda n, k, f: range(f * (n // k), (f + 1) * (n // k))),
        _folds(lambda n, k, f: range(f * (n // k), n if f == k - 1 else (f + 1) * (n // k))),
        _folds(lambda n, k, f: range(f * n // k, (f + 1) * n // k)),
        _folds(lambda n, k, f: [i for i in range(n) if i // k == f]),
        _folds(lambda n, k, f: [i for i in range(n) if i // -(-n // k) == f]),
    ),
    *variants(
        "leftovers-dropped",
        "When k does not divide n, the last few positions are in no fold and are never tested. "
        "Where does the dealing stop?",
        _folds(lambda n, k, f: range(f, n - n % k, k)),
        lambda n, k: cross_validation_folds(n - n % k, k),
    ),
    *variants(
        "swapped-parts",
        "Each pair has its fold first, so the model would train on one fold and be tested on all "
        "the others. Which part does the docstring put first?",
        lambda n, k: [pair[::-1] for pair in cross_validation_folds(n, k)],
    ),
    *variants(
        "folds-only",
        "You return the folds alone. Each should be in a pair, after the positions to train on.",
        lambda n, k: [held_out for _, held_out in cross_validation_folds(n, k)],
    ),
    *variants(
        "train-by-fold",
        "Your training positions are the right ones, listed fold by fold. In what order does the "
        "docstring want them?",
        _training_on(lambda folds, f: sum(folds[:f] + folds[f + 1 :], [])),
    ),
    *variants(
        "train-nested",
        "Your training part is a list of the other folds. It should be one flat list of positions.",
        _training_on(lambda folds, f: folds[:f] + folds[f + 1 :]),
    ),
    *variants(
        "held-out-in-train",
        "Your training part includes the fold itself, so the model would be tested on what it has "
        "seen. Which positions must it leave out?",
        _training_on(lambda folds, f: sorted(sum(folds, []))),
    ),
    *variants(
        "folds-shifted",
        "You have the right folds, starting from the wrong one. Which fold gets position 0?",
        _folds(lambda n, k, f: range((f + 1) % k, n, k)),
        _folds(lambda n, k, f: range((f - 1) % k, n, k)),
    ),
    *variants(
        "wrong-range",
        "Your positions do not run from 0 to n - 1. Where does your range start, and where does "
        "it stop?",
        lambda n, k: cross_validation_folds(n - 1, k),
        lambda n, k: cross_validation_folds(n + 1, k),
        lambda n, k: [[[i + 1 for i in p] for p in pair] for pair in cross_validation_folds(n, k)],
    ),
    *variants(
        "too-few-folds",
        "You stop before every fold has had its turn. How many pairs should there be, and is your "
        "return inside the loop?",
        lambda n, k: cross_validation_folds(n, k)[:1],
        lambda n, k: cross_validation_folds(n, k)[0],
        lambda n, k: cross_validation_folds(n, k)[:-1],
    ),
    *variants(
        "lists-not-emptied",
        "Every pair holds the positions of all the folds, so one pair of lists is being filled "
        "again and again. Where should fresh lists be made?",
        lambda n, k: [[sum(parts, []) for parts in zip(*cross_validation_folds(n, k))]] * k,
    ),
    *variants(
        "shared-list",
        "Every fold holds every position. Multiplying a list that holds a list repeats that one "
        "list: are your k folds separate objects?",
        _folds(lambda n, k, f: range(n)),
    ),
]

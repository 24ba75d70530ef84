"""Practice problems. The page keeps the problem and the results, so nothing is kept here."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from random import Random
from typing import Any

from coursekit.problems.choosing import REMEMBERED, choose, kinds_of


def next_problem(
    topics: Sequence[str], results: Mapping[str, Sequence[bool]], last: str, failing: Sequence[str]
) -> dict[str, Any]:
    """`last` is the id of the kind before, and `failing` has those of exercises that fail."""
    rng, kinds = Random(), kinds_of(*topics)
    before = next((kind for kind in kinds if kind.id == last), None)
    recent = {name: each[-REMEMBERED:] for name, each in results.items()}
    kind, seed = choose(kinds, recent, rng, before, failing), rng.randrange(10**9)
    problem = kind.make(seed)
    shown = {name: getattr(problem, name) for name in ("given", "table", "question", "aid")}
    shown["steps"] = [*problem.steps, f"The answer is {problem.key}."]
    return shown | {
        "kind": kind.id,
        "title": kind.title,
        "seed": seed,
        "howToAnswer": problem.how_to_answer,
    }


def mark_answer(kind: str, seed: int, answer: str) -> dict[str, Any]:
    reply = kinds_of(kind)[0].make(seed).mark(answer)
    return asdict(reply) | {"headline": reply.headline}

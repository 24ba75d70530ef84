"""The last resort: errors with no formula, but whose size or place points to their cause."""

from collections.abc import Iterator

from coursekit.checking.declaring.comparison import NUMBER, close
from coursekit.checking.diagnosing.trials import Finding, Trial, always
from coursekit.checking.diagnosing.types_and_shapes import leaves

ENOUGH = 8  # wrong answers that must agree before their agreement means anything
SLIGHT = 1e-3


def telltale_errors(trials: list[Trial]) -> Finding | None:
    wrong = [trial for trial in trials if not trial.right]
    if len(wrong) < ENOUGH or any(trial.outcome.error for trial in wrong):
        return None
    if always(_slightly_off, wrong):
        return Finding(
            "slightly-off",
            "Your result is very close, but never quite right. Is a tiny constant added for "
            "safety, a constant such as e cut short, or a step rounded? None of that is needed.",
        )
    if not always(lambda t: len(t.outcome.value) == len(t.case.expected) > 1, wrong):
        return None
    if not all(type(trial.case.expected) is list for trial in wrong):
        return None
    if always(lambda t: close(sorted(t.outcome.value), sorted(t.case.expected)), wrong):
        text = "Your result has the right items in the wrong order. Which order is asked for? A set"
        return Finding("wrong-order", f"{text} keeps none.")
    places = [tuple(_wrong_places(trial)) for trial in wrong]
    if all(place == (0,) for place in places):
        return Finding(
            "first-entry-wrong",
            "Only the first entry of your result is ever wrong. Does a loop start at 1, or a test "
            "take position 0 for false?",
        )
    if all(place == (len(t.case.expected) - 1,) for place, t in zip(places, wrong)):
        text = "Only the last entry of your result is ever wrong. Does a loop stop one short?"
        return Finding("last-entry-wrong", text)
    # Half of all first entries would be right by luck, so this needs twice the evidence.
    if len(wrong) >= 2 * ENOUGH and all(0 not in place for place in places):
        return Finding(
            "right-only-at-first",
            "The first entry of your result is always right, and later ones go wrong. Is something "
            "set up once before your loop, and then changed or used up on its first turn?",
        )
    return None


def _wrong_places(trial: Trial) -> Iterator[int]:
    pairs = zip(trial.outcome.value, trial.case.expected)
    return (place for place, (got, want) in enumerate(pairs) if not close(got, want))


def _slightly_off(trial: Trial) -> bool:
    pairs = zip(leaves(trial.outcome.value), leaves(trial.case.expected), strict=True)
    return all(isinstance(b, NUMBER) and abs(a - b) <= SLIGHT * max(abs(b), 1) for a, b in pairs)

"""What the terminal says after grading: a screenful, on who needs attention."""

from collections.abc import Sequence
from pathlib import Path
from statistics import mean

from coursekit.grading import assignment
from coursekit.grading.gradebook import marks
from coursekit.grading.gradebook.cells import number
from coursekit.grading.pages.report import diagnosed

MOST_LISTED = 10
MAX_LINE = 300
PURPOSES = {
    assignment.REPORT: "start here: what to teach again, and who needs attention",
    assignment.GRADES: "every score",
    marks.FILE: "yours to edit: marks, comments and overrides",
    "feedback/": "a page for each student",
    assignment.UPLOAD: "the grades, to import into your LMS",
    assignment.FEEDBACK_ZIP: "the pages, to upload to your LMS",
}


def summary(outcome: assignment.Outcome, changes: Sequence[str], out: Path) -> str:
    present = [standing for standing in outcome.standings if standing.handed_in]
    totals = [standing.total for standing in present if standing.total is not None]
    lines = [f"Graded {len(present)} hand-in{'' if len(present) == 1 else 's'}."]
    if len(totals) == len(present):
        lines[0] += f" The mean is {number(mean(totals))} of {number(outcome.scheme.out_of)}."
    else:
        lines[0] += (
            f" Awaiting written marks, and so without a total: {len(present) - len(totals)}."
        )
    for top in diagnosed(outcome.scheme, present)[:1]:
        lines.append(f"Commonest mistake ({len(top.students)}), in {top.exercise}: {top.title}")

    # Faults in a hand-in come first, or a long marking queue would hide them.
    concerned = sorted(outcome.standings, key=lambda standing: not standing.result.problems)
    lines += _listed(
        "Need attention", [f"{s.label}: {' '.join(s.concerns)}" for s in concerned if s.concerns]
    )
    lines += _listed(
        "On the roster, with no hand-in",
        [f"{s.name} ({s.id}){', excused' if s.excused else ''}" for s in outcome.absent],
    )
    lines += _listed("Late, with no penalty applied", [s.label for s in present if s.result.late])
    lines += _listed("Changed since the last run", changes)
    lines += ["", *outcome.notices] if outcome.notices else []
    lines += ["", f"In {out}:"]
    lines += [
        f"  {name:<14}{purpose}" for name, purpose in PURPOSES.items() if (out / name).exists()
    ]
    # A name must not be able to send the terminal a control sequence.
    return "\n".join("".join(c if c.isprintable() else "?" for c in line) for line in lines)


def _listed(heading: str, entries: Sequence[str]) -> list[str]:
    if not entries:
        return []
    shown = [e if len(e) <= MAX_LINE else f"{e[:MAX_LINE]} ..." for e in entries[:MOST_LISTED]]
    if len(entries) > MOST_LISTED:
        shown.append(f"and {len(entries) - MOST_LISTED} more, listed in {assignment.REPORT}")
    return ["", f"{heading} ({len(entries)}):", *(f"  {entry}" for entry in shown)]

"""A page of problems to print, with its answer key. The same seed gives the same page."""

from collections.abc import Sequence
from html import escape
from itertools import islice

from coursekit.problems.choosing import series
from coursekit.problems.lessons import LESSON_OF
from coursekit.problems.markup import question_html, steps_html
from coursekit.problems.problem import ROUNDING, Kind, Problem
from coursekit.problems.writing import in_full, listed

STYLE = """
@page { margin: 18mm }
body { font: 11pt/1.4 system-ui, sans-serif; color: #000; background: #fff;
       max-width: 46em; margin: 0 auto; padding: 0 1em }
h1 { font-size: 1.5em; margin: .8em 0 .2em }
h2 { font-size: 1em; margin: 0 }
h2 span { font-weight: normal }
section { break-inside: avoid; border-top: 1px solid #888; padding: .7em 0 }
.answer { margin: 5em 0 0; text-align: right }
.blank { display: inline-block; width: 12em; border-bottom: 1px solid }
.key { break-before: page }
.key section { font-size: .92em }
.key p, .key ul { margin: .3em 0 }
@media print { body { max-width: none; padding: 0 } }
"""
Numbered = Sequence[tuple[int, tuple[Kind, Problem]]]


def sheet_html(
    kinds: Sequence[Kind], count: int, seed: int | str, problems: bool = True, key: bool = True
) -> str:
    """A whole HTML page that needs no other file. The key starts on a new sheet of paper."""
    drawn = sorted(islice(series(kinds, seed), count), key=lambda pair: LESSON_OF[pair[0].id])
    lessons = sorted({LESSON_OF[kind.id] for kind, _ in drawn})
    about = escape(f"Lesson{'s' if len(lessons) > 1 else ''} {listed(lessons)}. Seed {seed}.")
    numbered = list(enumerate(drawn, start=1))
    parts = [_problems(numbered, about) if problems else "", _key(numbered, about) if key else ""]
    return (
        '<!DOCTYPE html>\n<html lang="en">\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>Exam practice</title>\n<style>{STYLE}</style>\n{''.join(parts)}</html>\n"
    )


def _heading(position: int, kind: Kind) -> str:
    return f"<h2>{position}. {escape(kind.title)} <span>(lesson {LESSON_OF[kind.id]})</span></h2>"


def _problems(numbered: Numbered, about: str) -> str:
    sections = "".join(
        f"<section>{_heading(position, kind)}{question_html(problem)}"
        '<p class="answer">Answer: <span class="blank"></span></p></section>\n'
        for position, (kind, problem) in numbered
    )
    return f"<h1>Exam practice</h1>\n<p>{about} Logs are natural. {ROUNDING}</p>\n{sections}"


def _key(numbered: Numbered, about: str) -> str:
    sections = ""
    for position, (kind, problem) in numbered:
        slips = "".join(
            f"<li><b>{in_full(float(slip.value))}</b>: {escape(slip.explanation)}</li>"
            for slip in problem.slips
        )
        sections += (
            f"<section>{_heading(position, kind)}<p>Answer: <b>{problem.key}</b></p>"
            f"{steps_html(problem.steps)}<p>If you got another number:</p><ul>{slips}</ul>"
            "</section>\n"
        )
    rounding = "Your last digit may differ if you rounded along the way."
    return f'<div class="key"><h1>Answer key</h1>\n<p>{about} {rounding}</p>\n{sections}</div>\n'

"""The kinds of problem, in a file for each lesson.

A kind's function draws small numbers and words the question. The answer comes from the reference,
and the wrong answers from the mistakes that the exercises declare. The steps do the work by hand.
"""

from coursekit.problems.lessons import bayes_rule, smoothing

KINDS = {
    "01": bayes_rule.KINDS,
    "02": smoothing.KINDS,
}
LESSON_OF = {kind.id: lesson for lesson, kinds in KINDS.items() for kind in kinds}

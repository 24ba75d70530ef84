"""The kinds of problem, in a file for each lesson.

A kind's function draws small numbers and words the question. The answer comes from the reference
where that has a function for it, and the steps do the work by hand. The wrong answers come from
the mistakes that the exercises declare, and from those that are made only on paper.
"""

from coursekit.problems.lessons import (
    bayes_rule,
    binary_nb,
    ce_gradient,
    hinge,
    reductions,
    sigmoid,
    smoothing,
    softmax,
)

KINDS = {
    "01": bayes_rule.KINDS,
    "02": smoothing.KINDS,
    "03": binary_nb.KINDS,
    "04": sigmoid.KINDS,
    "05": ce_gradient.KINDS,
    "06": softmax.KINDS,
    "07": hinge.KINDS,
    "08": reductions.KINDS,
}
LESSON_OF = {kind.id: lesson for lesson, kinds in KINDS.items() for kind in kinds}

"""Every exercise of the course, declared once, in a module per lesson."""

from coursekit.exercises import (
    bayes_rule,
    binary_nb,
    ce_gradient,
    hinge,
    reductions,
    sigmoid,
    smoothing,
    softmax,
    text_as_data,
    your_own_data,
)

LESSONS = (
    text_as_data.LESSON,
    bayes_rule.LESSON,
    smoothing.LESSON,
    binary_nb.LESSON,
    sigmoid.LESSON,
    ce_gradient.LESSON,
    softmax.LESSON,
    hinge.LESSON,
    reductions.LESSON,
    your_own_data.LESSON,
)

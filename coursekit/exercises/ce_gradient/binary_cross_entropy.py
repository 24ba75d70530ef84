"""The known mistakes in lesson 05's loss and penalty: `p` is y_hat and `s` the strength."""

import numpy as np
from numpy import log

from coursekit.exercises.building import variants
from coursekit.reference import binary_cross_entropy, sigmoid

LOSS = [
    *variants(
        "no-minus",
        "You return the log likelihood. The loss should be small when the likelihood is large.",
        lambda y, p: -binary_cross_entropy(y, p),
    ),
    *variants(
        "minus-on-one-term",
        "The minus sign reaches only one of the two terms, so one class lowers the loss. What "
        "should the sign apply to?",
        lambda y, p: np.sum(-y * log(p) + (1 - y) * log(1 - p)),
        lambda y, p: np.sum(y * log(p) - (1 - y) * log(1 - p)),
    ),
    *variants(
        "positives-only",
        "Examples with label 0 cost nothing, however wrong. What probability did the model give "
        "to their true label?",
        lambda y, p: -np.sum(y * log(p)),
        lambda y, p: -np.mean(y * log(p)),
    ),
    *variants(
        "negatives-only",
        "Examples with label 1 cost nothing, however wrong. Where is their term?",
        lambda y, p: -np.sum((1 - y) * log(1 - p)),
    ),
    *variants(
        "label-ignored",
        "Every example is charged in the same way, whatever its label. The label should choose "
        "between y_hat and its complement.",
        lambda y, p: -np.sum(log(p)),
        lambda y, p: -np.sum(log(p) + log(1 - p)),
    ),
    *variants(
        "terms-swapped",
        "You charge for the probability of the wrong label, so good predictions cost the most. "
        "Which class is y_hat the probability of?",
        lambda y, p: binary_cross_entropy(1 - y, p),
    ),
    *variants(
        "arguments-swapped",
        "You take the log of the labels, and the log of 0 is infinite. Which of the two arguments "
        "holds probabilities?",
        lambda y, p: -np.sum(p * log(y) + (1 - p) * log(1 - y)),
        *(
            lambda y, p, tiny=tiny: -np.sum(p * log(y + tiny) + (1 - p) * log(1 - y + tiny))
            for tiny in (1e-15, 1e-12, 1e-10, 1e-9)
        ),
    ),
    *variants(
        "complement-outside-log",
        "For label 0 you take 1 minus the log. The complement is of the probability: which comes "
        "first, the subtraction or the log?",
        lambda y, p: -np.sum(y * log(p) + (1 - y) * (1 - log(p))),
    ),
    *variants(
        "plus-in-complement",
        "For label 0 you take the log of 1 plus y_hat. What is the probability of label 0?",
        lambda y, p: -np.sum(y * log(p) + (1 - y) * log(1 + p)),
    ),
    *variants(
        "switch-missing",
        "One of the two terms is not switched off properly by the label. Try y = 1, then y = 0: "
        "is just one log left each time? Look at the factors and their brackets.",
        lambda y, p: -np.sum(y * log(p) + 1 - y * log(1 - p)),
        lambda y, p: -np.sum(y * log(p) + log(1 - p)),
        lambda y, p: -np.sum(y * log(p) + y * log(1 - p)),
        lambda y, p: -np.sum(y * log(p) + (1 - p) * log(1 - p)),
        lambda y, p: -np.sum(log(p) + (1 - y) * log(1 - p)),
    ),
    *variants(
        "no-log",
        "You combine the probabilities themselves. What makes a confident error cost far more than "
        "a hesitant one?",
        lambda y, p: -np.sum(y * p + (1 - y) * (1 - p)),
        lambda y, p: np.prod(y * p + (1 - y) * (1 - p)),
        lambda y, p: np.abs(y - p).sum(),
        lambda y, p: np.sum((y - p) ** 2),
    ),
    *variants(
        "log-of-sum",
        "You add the probabilities and take one log. The likelihood is their product: what does a "
        "log turn that into?",
        lambda y, p: -log(np.sum(y * p + (1 - y) * (1 - p))),
    ),
    *variants(
        "logs-multiplied",
        "You multiply the examples' logs. Once you have taken logs, a product has become a sum.",
        lambda y, p: -np.prod(log(np.where(y, p, 1 - p))),
        lambda y, p: np.prod(-log(np.where(y, p, 1 - p))),
    ),
    *variants(
        "outer-product",
        "Every label is paired with every prediction, as when an (n, 1) array meets an (n,) one or "
        "two loops are nested. Each label has one prediction.",
        lambda y, p: binary_cross_entropy(y[:, None], p),
    ),
    *variants(
        "sigmoid-again",
        "You put y_hat through the sigmoid. It is a probability already.",
        lambda y, p: binary_cross_entropy(y, sigmoid(p)),
    ),
    *variants(
        "entropy",
        "You weight the logs by the predictions, so the labels play no part. What should weight "
        "them?",
        lambda y, p: -np.sum(p * log(p) + (1 - p) * log(1 - p)),
    ),
    *variants(
        "smoothed-log",
        "You add a small number inside the log, enough to change the result. y_hat is never 0 or "
        "1 here, so nothing needs adding.",
        *(
            lambda y, p, tiny=tiny: -np.sum(log(np.where(y, p, 1 - p) + tiny))
            for tiny in (1e-3, 1e-4, 1e-5, 1e-6)
        ),
    ),
]

PENALTY = [
    *variants(
        "no-factor-two",
        "Your gradient is half of what it should be. What is the derivative of a square?",
        lambda w, s: (s * w @ w, s * w),
    ),
    *variants(
        "half-convention",
        "You put one half in front of the penalty. Many books do, but this course does not.",
        lambda w, s: (s * w @ w / 2, s * w),
        lambda w, s: (s * w @ w / 2, 2 * s * w),
    ),
    *variants(
        "norm-not-squared",
        "Your penalty uses the length of w, which has a square root in it. We want its square.",
        lambda w, s: (s * np.linalg.norm(w), 2 * s * w),
        lambda w, s: (s * np.linalg.norm(w), s * w),
        lambda w, s: (s * np.linalg.norm(w), s * w / np.linalg.norm(w)),
    ),
    *variants(
        "l1",
        "You use absolute values or signs, which belong to the L1 penalty. What does L2 add up?",
        lambda w, s: (s * np.abs(w).sum(), s * np.sign(w)),
        lambda w, s: (s * np.abs(w).sum(), 2 * s * w),
        lambda w, s: (s * w @ w, s * np.sign(w)),
    ),
    *variants(
        "square-of-sum",
        "You add the weights and then square, so opposite signs cancel. Which comes first?",
        lambda w, s: (s * w.sum() ** 2, 2 * s * w),
        lambda w, s: (s * w.sum() ** 2, 2 * s * w.sum()),
    ),
    *variants(
        "not-squared",
        "Your penalty adds the weights without squaring them, so a negative weight lowers it. "
        "Python's power operator has two stars.",
        lambda w, s: (s * w.sum(), 2 * s * w),
        lambda w, s: (2 * s * w.sum(), 2 * s * w),
    ),
    *variants(
        "gradient-collapsed",
        "Your gradient is one number. Each weight has a derivative of its own: how many terms of "
        "the sum hold that weight?",
        lambda w, s: (s * w @ w, 2 * s * w.sum()),
    ),
    *variants(
        "strength-left-out",
        "strength is missing from the penalty or its gradient. A constant factor stays in both.",
        lambda w, s: (s * w @ w, 2 * w),
        lambda w, s: (w @ w, 2 * s * w),
        lambda w, s: (w @ w, 2 * w),
    ),
    *variants(
        "strength-squared",
        "strength is squared along with the weights. It multiplies the sum once, from outside.",
        lambda w, s: (s * s * w @ w, 2 * s * w),
        lambda w, s: (s * s * w @ w, 2 * s * s * w),
    ),
    *variants(
        "gradient-still-squared",
        "Your gradient still has the squares in it. Differentiating lowers the power by one.",
        lambda w, s: (s * w @ w, 2 * s * w**2),
    ),
    *variants(
        "one-weight-spared",
        "You leave the first or last weight out, as if it were the bias. The bias is not in w.",
        lambda w, s: (s * w[1:] @ w[1:], 2 * s * np.r_[0, w[1:]]),
        lambda w, s: (s * w[:-1] @ w[:-1], 2 * s * np.r_[w[:-1], 0]),
    ),
]

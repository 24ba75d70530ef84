"""The mathematics of the course as plain functions: one for each exercise, under its name."""

from coursekit.reference._bayes_rule import *  # noqa: F403
from coursekit.reference._binary_nb import *  # noqa: F403
from coursekit.reference._ce_gradient import *  # noqa: F403
from coursekit.reference._hinge import *  # noqa: F403
from coursekit.reference._reductions import *  # noqa: F403
from coursekit.reference._sigmoid import *  # noqa: F403
from coursekit.reference._smoothing import *  # noqa: F403
from coursekit.reference._softmax import *  # noqa: F403
from coursekit.reference._text_as_data import *  # noqa: F403
from coursekit.reference._your_own_data import *  # noqa: F403

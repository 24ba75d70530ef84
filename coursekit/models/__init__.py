"""The course's classifiers at the scale of a corpus: sparse, and at home in scikit-learn.

The mathematics is that of `coursekit.reference`. These classes add the bookkeeping: any labels,
checked input, and an optimiser.
"""

from coursekit.models.bag_of_words import BagOfWords
from coursekit.models.explain import feature_notes, word_contributions
from coursekit.models.hidden_layer import HiddenLayerClassifier
from coursekit.models.logistic import LogisticRegression
from coursekit.models.naive_bayes import NaiveBayes
from coursekit.models.reductions import AllVsAll, OneVsAll, OutputCodes
from coursekit.models.svm import MulticlassSVM

__all__ = [
    "AllVsAll",
    "BagOfWords",
    "HiddenLayerClassifier",
    "LogisticRegression",
    "MulticlassSVM",
    "NaiveBayes",
    "OneVsAll",
    "OutputCodes",
    "feature_notes",
    "word_contributions",
]

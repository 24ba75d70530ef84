"""What the open tasks of the two projects share."""

# An answer may take its features and measures from a library, but not its learning.
READY_MADE_CLASSIFIERS = [
    "sklearn.calibration",
    "sklearn.discriminant_analysis",
    "sklearn.ensemble",
    "sklearn.gaussian_process",
    "sklearn.kernel_ridge",
    "sklearn.linear_model",
    "sklearn.naive_bayes",
    "sklearn.neighbors",
    "sklearn.neural_network",
    "sklearn.semi_supervised",
    "sklearn.svm",
    "sklearn.tree",
    "scipy.optimize",
]
FEATURE_MAKERS = ["coursekit.models.BagOfWords"]  # the rest of that package is banned everywhere

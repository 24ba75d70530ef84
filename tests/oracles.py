"""scikit-learn as an oracle, in whichever version is installed."""

from sklearn.linear_model import LogisticRegression


def their_logistic(strength, **options):
    """Its logistic regression with our penalty. Version 1.10 replaced C with alpha."""
    model = LogisticRegression(**options)
    if hasattr(model, "alpha"):
        return model.set_params(alpha=2 * strength)
    return model.set_params(C=1 / (2 * strength))

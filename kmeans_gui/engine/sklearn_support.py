"""What scikit-learn asks of an estimator in its own types. Only called once it is loaded."""

from typing import Any

from sklearn.exceptions import NotFittedError
from sklearn.utils import Tags, TargetTags, TransformerTags

from kmeans_gui.errors import InputError


class NotFitted(InputError, NotFittedError):  # type: ignore[misc]
    pass


def tags() -> Any:
    return Tags(
        "clusterer", TargetTags(required=False), TransformerTags(preserves_dtype=["float64"])
    )

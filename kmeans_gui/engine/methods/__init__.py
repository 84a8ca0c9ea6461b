"""The methods. A new one is a file here and a row of `METHODS`."""

from kmeans_gui.engine.method import Method
from kmeans_gui.engine.methods.gmm import Mixture
from kmeans_gui.engine.methods.kmeans import Lloyd
from kmeans_gui.engine.methods.kmedians import Medians
from kmeans_gui.engine.methods.soft import Soft
from kmeans_gui.engine.methods.spherical import Spherical
from kmeans_gui.engine.methods.ward import Ward
from kmeans_gui.errors import InputError

METHODS: dict[str, type[Method]] = {
    "k-means": Lloyd,
    "k-medians": Medians,
    "spherical": Spherical,
    "soft": Soft,
    "gmm": Mixture,
    "ward": Ward,
}


def method_named(name: str) -> type[Method]:
    if name not in METHODS:
        raise InputError(f"Unknown method {name!r}: choose from {', '.join(METHODS)}.")
    return METHODS[name]

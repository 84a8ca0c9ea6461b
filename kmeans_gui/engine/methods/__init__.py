"""The methods. A new one is a file here and a row of `METHODS`."""

from kmeans_gui.engine.method import Method
from kmeans_gui.engine.methods.gmm import GaussianMixture
from kmeans_gui.engine.methods.kmeans import KMeansMethod
from kmeans_gui.engine.methods.kmedians import KMedians
from kmeans_gui.engine.methods.soft import SoftKMeans
from kmeans_gui.engine.methods.spherical import SphericalKMeans
from kmeans_gui.engine.methods.ward import Ward
from kmeans_gui.errors import InputError

METHODS: dict[str, type[Method]] = {
    "k-means": KMeansMethod,
    "k-medians": KMedians,
    "spherical": SphericalKMeans,
    "soft": SoftKMeans,
    "gmm": GaussianMixture,
    "ward": Ward,
}


def method_named(name: str) -> type[Method]:
    if name not in METHODS:
        raise InputError(f"Unknown method {name!r}: choose from {', '.join(METHODS)}.")
    return METHODS[name]

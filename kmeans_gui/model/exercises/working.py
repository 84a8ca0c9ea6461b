"""A step as it would be written on the board."""

from collections.abc import Sequence
from fractions import Fraction

import numpy as np

from kmeans_gui.arrays import Floats, Labels
from kmeans_gui.engine.metrics import EUCLIDEAN, MANHATTAN, Metric
from kmeans_gui.engine.step import Step
from kmeans_gui.i18n import localized, separator, tr
from kmeans_gui.model.numbers import number
from kmeans_gui.model.tables import TextTable

_LARGEST_DENOMINATOR = 150


def point_name(index: int) -> str:
    """A to Z, and then AA."""
    return (point_name(index // 26 - 1) if index >= 26 else "") + chr(65 + index % 26)


def exact(value: float) -> str:
    """A short decimal or a fraction where there is one."""
    if abs(value - (short := round(value, 2))) <= 1e-11 * abs(value) < 1e-3:
        return localized(f"{short:z.2f}".rstrip("0").rstrip("."))
    fraction = Fraction(value).limit_denominator(_LARGEST_DENOMINATOR)
    return str(fraction) if abs(fraction - value) < 1e-11 * abs(value) < 1e-8 else number(value)


def place(coordinates: Floats) -> str:
    texts = [*map(exact, coordinates[:3].tolist()), *["…"] * (len(coordinates) > 3)]
    return texts[0] if len(texts) == 1 else f"({separator().join(texts)})"


def on_a_line(points: Floats, centroids: Floats) -> bool:
    """A typed exercise in one dimension has a y of 0 throughout."""
    return points.shape[1] == 2 and not (points[:, 1].any() or centroids[:, 1].any())


def point_costs(points: Floats, centroids: Floats, metric: Metric) -> Floats:
    """N x K: what each point would cost at each centroid."""
    return metric.distances(points, centroids).T ** metric.power


def distance_name(metric: Metric) -> str:
    names = {EUCLIDEAN: tr("squared distance"), MANHATTAN: tr("Manhattan distance")}
    return names.get(metric, tr("1 − cosine"))


def assign_table(points: Floats, step: Step, metric: Metric, *, blank: bool = False) -> TextTable:
    """The marked cells add up to the cost. Before an assign there is only the question."""
    d = 1 if on_a_line(points, step.centroids) else points.shape[1]
    headers = [tr("point"), *(f"★ {index + 1}" for index in range(step.k))]
    names = [f"{point_name(index)}  {place(point[:d])}" for index, point in enumerate(points)]
    if blank or step.assignment is None or step.costs is None:
        return TextTable(headers, [[name, *[""] * step.k] for name in (*names, tr("cost"))])
    costs = point_costs(points, step.centroids, metric).tolist()
    rows = [[name, *map(exact, row)] for name, row in zip(names, costs, strict=True)]
    rows.append([tr("cost {value}", value=exact(step.cost or 0)), *map(exact, step.costs.tolist())])
    return TextTable(headers, rows, (step.assignment.labels().astype(int) + 1).tolist())


def members_of(labels: Labels, cluster: int) -> str:
    return ", ".join(map(point_name, np.flatnonzero(labels == cluster).tolist()))


def sum_of(values: Floats, metric: Metric) -> str:
    """How one coordinate of a centroid comes from its members'."""
    if metric is MANHATTAN:
        return tr(
            "median of {values}", values=separator().join(map(exact, sorted(values.tolist())))
        )
    terms = " + ".join(map(exact, values.tolist())).replace("+ -", "− ")
    mean = f"({terms}) / {len(values)}"
    return mean if metric is EUCLIDEAN else tr("mean direction")


def update_table(points: Floats, step: Step, metric: Metric, columns: Sequence[str]) -> TextTable:
    assert step.assignment is not None
    labels, rows = step.assignment.labels(), []
    for cluster, centroid in enumerate(step.centroids):
        members = points[labels == cluster]
        rows.append([f"★ {cluster + 1}", members_of(labels, cluster) or tr("no points")])
        for axis, name in enumerate(columns[: 1 if on_a_line(points, step.centroids) else None]):
            working = f"{sum_of(members[:, axis], metric)} = " if len(members) else ""
            rows.append([f"    {name}", working + exact(centroid[axis])])
    return TextTable([tr("centroid"), tr("from its points")], rows)

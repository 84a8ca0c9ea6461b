"""Which K to suggest, and why."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from kmeans_gui.arrays import Floats
from kmeans_gui.engine.selection.gap import Gap, log_costs
from kmeans_gui.i18n import tr
from kmeans_gui.model.numbers import listed

_SHARP = 2  # at an elbow, the last centroid saved this many times as much as the next would
_LEAST_SILHOUETTE = 0.25  # below it, Kaufman and Rousseeuw see no substantial structure
_MOST_OTHERS = 3


class Suggestion(NamedTuple):
    k: int  # 1 if none stands out
    reason: str
    others: tuple[int, ...] = ()  # also worth a look


def by_bic(costs: Floats, collapsed: Sequence[bool], n: int, d: int) -> Suggestion:
    """A mixture's likelihood is weighed against how many numbers it takes."""
    bic = 2 * costs + (d + 1) * (d + 2) / 2 * np.arange(1, len(costs) + 1) * np.log(n)
    bic[1:][list(collapsed[1:])] = np.inf
    k, *rest = (bic.argsort(kind="stable") + 1).tolist()
    if k == 1:
        return Suggestion(
            1, tr("No sign of clusters: by BIC, one component explains the data best.")
        )
    if bic[rest[0] - 1] - bic[k - 1] < 6:
        reason = tr(
            "Perhaps K = {k}: it has the lowest BIC, but K = {other} is close.", k=k, other=rest[0]
        )
        return Suggestion(k, reason, (rest[0],) * (rest[0] > 1))
    return Suggestion(
        k, tr("K = {k}: more components do not fit enough better to pay for themselves (BIC).", k=k)
    )


def by_elbow(
    costs: Floats, gap: Gap, silhouettes: Sequence[float | None], n: int, apart: int
) -> Suggestion:
    """Of the sharp elbows that noise cannot explain, the one that stands farthest from noise.

    The elbow alone prefers coarse groupings, and the gap alone is fooled by uneven blobs. `apart`
    is the number of groups that empty space parts, which catches those too small for either.
    """
    savings, means = (
        -np.diff(log_costs(costs)),
        np.array([-1 if m is None else m for m in silhouettes]),
    )
    bends = np.zeros(len(means))
    bends[1 : len(savings)] = savings[:-1] / np.maximum(savings[1:], 1e-9)
    gaps, ks = gap.values[: len(means)], np.arange(1, len(means) + 1)
    rises = gaps - np.minimum.accumulate(gaps)
    real = (gaps > 3 * gap.error) & (rises > 2 * gap.error) & (ks <= n / 2)
    elbows = np.flatnonzero(real & (bends > _SHARP) & (means > _LEAST_SILHOUETTE))
    elbows = elbows[gaps[elbows] >= gaps[elbows].max(initial=-np.inf) - 2 * gap.error]
    k = int(elbows[bends[elbows].argmax()]) + 1 if len(elbows) else 1
    if k < apart <= len(means):
        reason = tr(
            "Perhaps K = {k}: empty space parts that many groups, though some are too small to "
            "make an elbow.",
            k=apart,
        )
        return Suggestion(apart, reason, (k,) * (k > 1))
    if k == 1:
        ranks = (-means).argsort().argsort() + (-bends).argsort().argsort()
        others = sorted(
            [each for each in ks[ranks.argsort(kind="stable")].tolist() if 1 < each <= n / 2][
                :_MOST_OTHERS
            ]
        )
        reason = (
            tr("No K stands out: the data is lumpier than noise, but makes no elbow.")
            if (real & (rises > 4 * gap.error)).any()
            else tr("No sign of clusters: no elbow is sharper than noise would make it.")
        )
        offer = tr("To divide it anyway, K = {ks} do best.", ks=listed(others)) * (len(others) > 1)
        return Suggestion(1, f"{reason} {offer}".strip(), tuple(others))
    near_top = gaps >= gaps.max() - gap.error  # the one-standard-error rule, from the highest gap
    by_silhouette, by_gap = (
        int(means.argmax()) + 1,
        k if near_top[k - 1] else int(near_top.argmax()) + 1,
    )
    if by_silhouette == by_gap == k:
        return Suggestion(
            k, tr("K = {k}: the cost levels off there, and silhouette and gap agree.", k=k)
        )
    reason = tr(
        "Perhaps K = {k}: the cost levels off there. The silhouette prefers {silhouette}, and "
        "the gap {gap}.",
        k=k,
        silhouette=by_silhouette,
        gap=by_gap,
    )
    return Suggestion(k, reason, tuple(sorted({by_silhouette, by_gap} - {1, k})))

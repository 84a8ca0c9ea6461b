"""What is under the pointer."""

from typing import Literal, NamedTuple

import numpy as np

from kmeans_gui.arrays import Floats
from kmeans_gui.data.strokes import within_box
from kmeans_gui.graphics.plot.context import PlotContext
from kmeans_gui.ui.canvas.handles import Handle

_POINT_REACH = 8


class Target(NamedTuple):
    kind: Literal["nothing", "centroid", "blob", "spread", "point"] = "nothing"
    which: int = 0


def target_at(context: PlotContext, handles: list[Handle], spot: Floats) -> Target:
    grips = np.reshape([handle.grip for handle in handles], (-1, 2))
    sizers = np.reshape([handle.sizer for handle in handles], (-1, 2))
    stars = context.stars if context.frame.centroids_shown else context.stars[:0]
    if (cluster := _nearest(stars, spot, context.star_radius)) is not None:
        return Target("centroid", cluster)
    if (blob := _nearest(grips, spot, 11)) is not None:
        return Target("blob", blob)
    if (blob := _nearest(sizers, spot, 9)) is not None:
        return Target("spread", blob)
    xy, view = context.frame.projection.xy, context.view
    corner = np.array((-_POINT_REACH, _POINT_REACH))
    near = within_box(xy, view.to_data(spot + corner), view.to_data(spot - corner))
    point = _nearest(view.to_pixels(xy[near]), spot, _POINT_REACH)
    return Target() if point is None else Target("point", int(near[point]))


def _nearest(pixels: Floats, spot: Floats, reach: float) -> int | None:
    gaps = np.hypot(*(pixels - spot).T)
    return int(gaps.argmin()) if len(gaps) and gaps.min() <= reach else None

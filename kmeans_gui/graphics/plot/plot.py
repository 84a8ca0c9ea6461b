"""The plot as a whole: its limits, its axes, and its layers in order."""

from collections.abc import Callable

import numpy as np
from PySide6.QtGui import QPainter

from kmeans_gui.graphics.axes import Axes, round_ticks
from kmeans_gui.graphics.colors import is_photo
from kmeans_gui.graphics.paint import color
from kmeans_gui.graphics.plot import distances, layers
from kmeans_gui.graphics.plot.context import PlotContext
from kmeans_gui.graphics.viewport import Viewport
from kmeans_gui.model.explanations import explain_probe
from kmeans_gui.model.frame import Frame
from kmeans_gui.model.scenes import Limits


def fitted_limits(frame: Frame) -> Limits:
    box = frame.projection.box
    corners = np.vstack((box, frame.centroid_xy)) if frame.settings.run.placed else box
    if frame.method.metric == "cosine" and frame.projection.faithful:
        # Wherever the stars turn, they stay this far from the origin and among the points.
        corners = np.vstack((corners, (0, 0), np.sign(box) * frame.prepared.typical_length))
    low, high = corners.min(axis=0), corners.max(axis=0)
    if frame.projection.one_column:
        low[1], high[1] = -0.8, 0.8
    sizes = np.maximum(high - low, np.abs(high) * 1e-12 * (high > low))
    sizes[sizes == 0] = (
        max(sizes.max(), np.abs(high).max() * 1e-9)
        if sizes.any()
        else max(np.abs(high).max() * 1e-3, 2)
    )
    reach = sizes * (0.57 if frame.prepared.n > 40 or not frame.prepared.n else 0.66)
    (left, bottom), (right, top) = (low + high) / 2 - reach, (low + high) / 2 + reach
    return (left, right), (bottom, top + sizes[1] * 0.05)  # room for numbers and the tools


def plot_axes(frame: Frame, view: Viewport) -> Axes:
    across = round_ticks(view.left, view.right, view.width / 85)
    if max((len(text) for _, text in across), default=0) > 8:
        across = round_ticks(view.left, view.right, view.width / 190)
    up = () if frame.projection.one_column else round_ticks(view.bottom, view.top, view.height / 75)
    titles = frame.projection.titles
    if view.height < 210:
        short = titles[1].replace(" of the variance", "")
        titles = titles[0], short.replace("Component", "PC") if view.height < 125 else short
    plain = titles in (("x", "y"), ("x", ""))
    return Axes(across, up, ("", "") if plain else titles, _caveats(frame))


def _caveats(frame: Frame) -> str:
    """What the picture would otherwise mislead about."""
    if frame.projection.one_column:
        return "One column: heights only keep the points apart."
    notes = []
    if not frame.projection.faithful:
        notes.append(
            f"A flat view of {frame.prepared.d} columns: distances mislead, "
            "so there are no regions or dragging."
        )
    elif frame.settings.view.distances and frame.prepared.n > distances.MOST_LINES:
        notes.append(f"Lines are drawn for {distances.MOST_LINES:,} of the points.")
    if frame.method.metric == "cosine":
        notes.append("Stars are directions of length 1, drawn far out on their rays.")
    if frame.stretched:
        notes.append("The axes are stretched: one has far larger numbers than the other.")
    return " ".join(notes)


def draw_plot(
    painter: QPainter,
    context: PlotContext,
    points: Callable[[], None],
    under_stars: Callable[[], None] = lambda: None,
) -> None:
    frame, shows = context.frame, context.frame.settings.view
    true_to_scale = frame.centroids_shown and frame.projection.faithful
    painter.setClipRect(context.rect)
    if is_photo(frame):  # neither white nor black pixels may vanish
        painter.fillRect(context.rect, color(context.theme.unassigned, 0.22))
    if shows.regions and true_to_scale and frame.method.has_regions:
        layers.draw_regions(painter, context)
    if true_to_scale and frame.method.metric == "cosine":
        layers.draw_rays(painter, context)
    if frame.centroids_shown and frame.step.stars.components:
        layers.draw_ellipses(painter, context, frame.step.stars.components)
    if shows.distances and true_to_scale:
        distances.draw_distances(painter, context)
    points()
    if shows.trails and frame.centroids_shown and frame.method.iterative:
        layers.draw_trails(painter, context)
    layers.draw_candidates(painter, context)
    under_stars()
    if shows.probe and frame.movable and frame.has_centroids and not frame.waiting:
        explanation = explain_probe(frame, np.array(shows.probe))
        distances.draw_explanation(painter, context, explanation, lines=shows.stars, probe=True)
    if frame.centroids_shown:
        layers.draw_stars(painter, context)

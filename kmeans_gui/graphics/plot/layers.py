"""The stars and what goes with them: regions, rays, ellipses and trails."""

from functools import lru_cache
from itertools import pairwise

import numpy as np
from PySide6.QtCore import QLineF, QPointF
from PySide6.QtGui import QPainter, QPolygonF

from kmeans_gui.arrays import Floats
from kmeans_gui.engine.step import GaussianComponents
from kmeans_gui.graphics.marks import (
    NO_BRUSH,
    NO_PEN,
    draw_dot,
    draw_path,
    draw_star,
    draw_tag,
    polygon,
)
from kmeans_gui.graphics.paint import color, pen
from kmeans_gui.graphics.palette import mix
from kmeans_gui.graphics.plot.context import PlotContext
from kmeans_gui.graphics.regions import manhattan_regions, nearest_regions
from kmeans_gui.graphics.viewport import Viewport

_COINCIDING_PIXELS = 6
_TAG_PLACES = np.array([(0.85, -0.7), (-1.45, -0.7), (0.95, 1.3), (-1.55, 1.3)])  # in star radii
_MOST_AVOIDED = 32


def draw_regions(painter: QPainter, context: PlotContext) -> None:
    if not len(context.centroid_xy):
        return
    theme, manhattan = context.theme, context.frame.method.metric.path == "along the axes"
    shapes, borders = _region_shapes(context.centroid_xy.tobytes(), context.view, manhattan)
    if context.frame.labels is not None:
        strength = np.full(len(shapes), 0.1 if context.focus is None else 0.04)
        if context.focus is not None:
            strength[context.focus] = 0.18
        painter.setPen(NO_PEN)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        for shape, fill in zip(
            shapes, mix(theme.card, context.colors, strength).tolist(), strict=True
        ):
            painter.setBrush(color(fill))
            painter.drawPolygon(shape)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(pen(theme.unassigned, opacity=0.6))
    painter.drawLines(borders)


@lru_cache(maxsize=2)  # an assign or a hover leaves the stars where they are
def _region_shapes(
    stars: bytes, view: Viewport, manhattan: bool
) -> tuple[list[QPolygonF], list[QLineF]]:
    # Wider than the view, so that its edge is not drawn as a border.
    (left, top), (right, bottom) = view.to_data(
        np.array([(-9, -9), (view.width + 9, view.height + 9)])
    )
    find = manhattan_regions if manhattan else nearest_regions
    wider = Viewport(left, right, bottom, top, 1, view.height + 18)
    regions = find(np.frombuffer(stars).reshape(-1, 2), wider)
    outlines = [view.to_pixels(region) for region in regions]
    # Neighbors run along their border in opposite directions, so this draws it once.
    borders = [
        QLineF(x, y, to_x, to_y)
        for ring in (outline.tolist() for outline in outlines)
        for (x, y), (to_x, to_y) in pairwise(ring + ring[:1])
        if to_x - x + 0.3183 * (to_y - y) > 0
        and abs(x + to_x - view.width) < view.width + 16
        and abs(y + to_y - view.height) < view.height + 16
    ]
    return [polygon(outline) for outline in outlines], borders


def draw_rays(painter: QPainter, context: PlotContext) -> None:
    origin = context.view.to_pixels(np.zeros(2))
    for star, spot in enumerate(context.stars):
        painter.setPen(pen(context.color(star), 1.6))
        reach = (np.abs(origin).sum() + context.view.width + context.view.height) / max(
            np.hypot(*(spot - origin)), 1e-9
        )
        draw_path(painter, np.array([origin, origin + (spot - origin) * reach]))
    draw_dot(painter, QPointF(*origin.clip(-1e7, 1e7)), 3, context.theme.ink, context.theme.ink)


def draw_ellipses(painter: QPainter, context: PlotContext, components: GaussianComponents) -> None:
    """Ellipses at one and two standard deviations. A projected Gaussian is a Gaussian."""
    basis = context.frame.projection.basis * components.units[:, None]
    variances, axes = np.linalg.eigh(basis.T @ components.covariances @ basis)
    angles = np.linspace(0, 2 * np.pi, 72 if len(axes) < 30 else 16, endpoint=False)
    circle = np.array([np.cos(angles), np.sin(angles)])
    outlines = (axes * np.sqrt(variances.clip(0))[:, None] @ circle).transpose(0, 2, 1)
    if context.frame.projection.one_column:
        outlines = np.abs(outlines).max(axis=1, keepdims=True) * circle.T + np.outer(
            circle[1], (0, 0.3)
        )
    for star, outline in enumerate(outlines):
        for deviations in (2, 1) if len(axes) < 30 else (2,):
            painter.setPen(pen(context.color(star), 1.0 if deviations == 1 else 1.8))
            painter.setBrush(color(context.color(star), 0.07))
            painter.drawPolygon(
                polygon(context.view.to_pixels(context.centroid_xy[star] + deviations * outline))
            )


def draw_trails(painter: QPainter, context: PlotContext) -> None:
    theme, trails = context.theme, context.view.to_pixels(context.frame.trails)
    trails[:, -1] = context.stars
    many = len(trails) > 24
    # Marks that would pile up under the next one are left out.
    marked = np.hypot(*np.diff(trails, axis=1).T).T > 7
    moved = np.ptp(trails, axis=1).max(axis=1, initial=0) > 2
    painter.setPen(pen(theme.ink, opacity=0.7) if many else pen(theme.ink, 1.4, dashed=True))
    for trail, far in zip(trails[moved], marked[moved], strict=True):
        draw_path(painter, trail[[True, *far[:-1], True]])
    for spot in polygon(trails[moved, 0] if many else trails[:, :-1][marked]).toList():
        draw_dot(painter, spot, 2 if many else 3, theme.card, theme.ink, 1)


def draw_stars(painter: QPainter, context: PlotContext, avoided: Floats) -> Floats:
    """Stars that coincide nest inside each other, and share one label. Returns where those are."""
    assignment, radius = context.frame.step.assignment, context.star_radius
    empty = assignment.sizes == 0 if assignment else np.zeros(len(context.stars), np.bool_)
    empty[list(context.frame.step.state.jumped)] = False
    piles: dict[int, list[int]] = {}
    x, y = context.stars.T
    near = np.maximum(abs(x[:, None] - x), abs(y[:, None] - y)) < _COINCIDING_PIXELS
    spots = polygon(context.stars).toList()
    in_reach = context.rect.adjusted(-40, -40, 40, 40)
    for star, spot in enumerate(spots):
        if in_reach.contains(spot):
            piles.setdefault(int(near[star].argmax()), []).append(star)
    for pile in piles.values():
        for depth, star in enumerate(pile[:4]):
            size = radius * (1.25 if len(pile) > 1 or star == context.focus else 1) * 0.62**depth
            draw_star(
                painter, spots[star], size, context.color(star), context.theme, hollow=empty[star]
            )
    # Each number takes the first corner that no other star is near, nor any `avoided` point.
    tags = (context.stars @ (1, 1j))[:, None] + (_TAG_PLACES @ (1, 1j) + (0.3 - 0.3j)) * radius
    others = np.vstack((context.stars[:_MOST_AVOIDED], avoided)) @ (1, 1j)
    corners = np.abs(tags[:, :, None] - others).min(axis=2, initial=1.25 * radius).argmax(axis=1)
    numbers = context.frame.numbers or range(1, len(spots) + 1)
    for pile in piles.values():
        text = ", ".join(str(numbers[star]) for star in pile[:4]) + ("…" if len(pile) > 4 else "")
        place = spots[pile[0]] + QPointF(*(_TAG_PLACES[corners[pile[0]]] * radius))
        draw_tag(
            painter, place, text, 15 if radius > 14 else 12 if radius > 9 else 10, context.theme
        )
    chosen = tags[np.arange(len(tags)), corners]
    return np.column_stack((chosen.real, chosen.imag))


def draw_candidates(painter: QPainter, context: PlotContext) -> None:
    frame = context.frame
    painter.setPen(pen(context.theme.ink, 2))
    painter.setBrush(NO_BRUSH)
    xy = frame.projection.xy[list(frame.step.state.candidates)]
    for spot in polygon(context.view.to_pixels(xy)).toList():
        painter.drawEllipse(spot, 10, 10)

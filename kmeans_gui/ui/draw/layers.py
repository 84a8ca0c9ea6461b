"""The stars and what goes with them: regions, rays, bells and trails."""

from functools import lru_cache
from itertools import pairwise

import numpy as np
from PySide6.QtCore import QLineF, QPointF
from PySide6.QtGui import QPainter, QPolygonF

from kmeans_gui.engine.step import Bells
from kmeans_gui.render.palette import mix
from kmeans_gui.render.regions import manhattan_regions, nearest_regions
from kmeans_gui.render.viewport import Viewport
from kmeans_gui.ui.draw.canvas import Canvas
from kmeans_gui.ui.draw.marks import (
    NO_BRUSH,
    NO_PEN,
    draw_dot,
    draw_path,
    draw_star,
    draw_tag,
    polygon,
)
from kmeans_gui.ui.style import color, pen

_COINCIDING_PIXELS = 6
_TAG_PLACES = np.array([(0.85, -0.7), (-1.45, -0.7), (0.95, 1.3), (-1.55, 1.3)])  # in star radii
_MOST_AVOIDED = 32


def draw_regions(painter: QPainter, canvas: Canvas) -> None:
    if not len(canvas.star_xy):
        return
    theme, manhattan = canvas.theme, canvas.frame.method.metric == "manhattan"
    shapes, borders = _region_shapes(canvas.star_xy.tobytes(), canvas.view, manhattan)
    if canvas.frame.labels is not None:
        strength = np.full(len(shapes), 0.1 if canvas.focus is None else 0.04)
        if canvas.focus is not None:
            strength[canvas.focus] = 0.18
        painter.setPen(NO_PEN)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        for shape, fill in zip(
            shapes, mix(theme.card, canvas.colors, strength).tolist(), strict=True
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


def draw_rays(painter: QPainter, canvas: Canvas) -> None:
    origin = canvas.view.to_pixels(np.zeros(2))
    for star, spot in enumerate(canvas.stars):
        painter.setPen(pen(canvas.color(star), 1.6))
        reach = (np.abs(origin).sum() + canvas.view.width + canvas.view.height) / max(
            np.hypot(*(spot - origin)), 1e-9
        )
        draw_path(painter, np.array([origin, origin + (spot - origin) * reach]))
    draw_dot(painter, QPointF(*origin.clip(-1e7, 1e7)), 3, canvas.theme.ink, canvas.theme.ink)


def draw_bells(painter: QPainter, canvas: Canvas, bells: Bells) -> None:
    """Ellipses at one and two standard deviations. A bell's shadow on any plane is a bell."""
    basis = canvas.frame.projection.basis * bells.units[:, None]
    variances, axes = np.linalg.eigh(basis.T @ bells.covariances @ basis)
    angles = np.linspace(0, 2 * np.pi, 72 if len(axes) < 30 else 16, endpoint=False)
    circle = np.array([np.cos(angles), np.sin(angles)])
    outlines = (axes * np.sqrt(variances.clip(0))[:, None] @ circle).transpose(0, 2, 1)
    if canvas.frame.projection.one_column:
        outlines = np.abs(outlines).max(axis=1, keepdims=True) * circle.T + np.outer(
            circle[1], (0, 0.3)
        )
    for star, outline in enumerate(outlines):
        for deviations in (2, 1) if len(axes) < 30 else (2,):
            painter.setPen(pen(canvas.color(star), 1.0 if deviations == 1 else 1.8))
            painter.setBrush(color(canvas.color(star), 0.07))
            painter.drawPolygon(
                polygon(canvas.view.to_pixels(canvas.star_xy[star] + deviations * outline))
            )


def draw_trails(painter: QPainter, canvas: Canvas) -> None:
    theme, trails = canvas.theme, canvas.view.to_pixels(canvas.frame.trails)
    trails[:, -1] = canvas.stars
    many = len(trails) > 24
    # Marks that would pile up under the next one are left out.
    marked = np.hypot(*np.diff(trails, axis=1).T).T > 7
    moved = np.ptp(trails, axis=1).max(axis=1, initial=0) > 2
    painter.setPen(pen(theme.ink, opacity=0.7) if many else pen(theme.ink, 1.4, dashed=True))
    for trail, far in zip(trails[moved], marked[moved], strict=True):
        draw_path(painter, trail[[True, *far[:-1], True]])
    for spot in polygon(trails[moved, 0] if many else trails[:, :-1][marked]).toList():
        draw_dot(painter, spot, 2 if many else 3, theme.card, theme.ink, 1)


def draw_stars(painter: QPainter, canvas: Canvas) -> None:
    """Stars that coincide nest inside each other, and share one label."""
    grouping, radius = canvas.frame.step.grouping, canvas.star_radius
    empty = grouping.sizes() == 0 if grouping else np.zeros(len(canvas.stars), np.bool_)
    empty[list(canvas.frame.step.stars.jumped)] = False
    piles: dict[int, list[int]] = {}
    x, y = canvas.stars.T
    near = np.maximum(abs(x[:, None] - x), abs(y[:, None] - y)) < _COINCIDING_PIXELS
    spots = polygon(canvas.stars).toList()
    in_reach = canvas.rect.adjusted(-40, -40, 40, 40)
    for star, spot in enumerate(spots):
        if in_reach.contains(spot):
            piles.setdefault(int(near[star].argmax()), []).append(star)
    for pile in piles.values():
        for depth, star in enumerate(pile[:4]):
            size = radius * (1.25 if len(pile) > 1 or star == canvas.focus else 1) * 0.62**depth
            draw_star(
                painter, spots[star], size, canvas.color(star), canvas.theme, hollow=empty[star]
            )
    # Each number takes the first corner that no other star is near.
    tags = (canvas.stars @ (1, 1j))[:, None] + (_TAG_PLACES @ (1, 1j) + (0.3 - 0.3j)) * radius
    crowded = (
        np.abs(tags[:, :, None] - canvas.stars[:_MOST_AVOIDED] @ (1, 1j)) < 1.25 * radius
    ).any(axis=2)
    corners = crowded.argmin(axis=1)
    numbers = canvas.frame.numbers or range(1, len(spots) + 1)
    for pile in piles.values():
        text = ", ".join(str(numbers[star]) for star in pile[:4]) + ("…" if len(pile) > 4 else "")
        place = spots[pile[0]] + QPointF(*(_TAG_PLACES[corners[pile[0]]] * radius))
        draw_tag(
            painter, place, text, 15 if radius > 14 else 12 if radius > 9 else 10, canvas.theme
        )


def draw_candidates(painter: QPainter, canvas: Canvas) -> None:
    frame = canvas.frame
    painter.setPen(pen(canvas.theme.ink, 2))
    painter.setBrush(NO_BRUSH)
    xy = frame.projection.xy[list(frame.step.stars.candidates)]
    for spot in polygon(canvas.view.to_pixels(xy)).toList():
        painter.drawEllipse(spot, 10, 10)

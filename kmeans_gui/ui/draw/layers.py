"""What the plot draws under and over the points, one function for each layer."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QPainter

from kmeans_gui.arrays import Floats
from kmeans_gui.demo.frame import Frame
from kmeans_gui.demo.why import Why
from kmeans_gui.engine.step import Bells
from kmeans_gui.render.palette import Colors, Theme, mix
from kmeans_gui.render.regions import manhattan_regions, nearest_regions
from kmeans_gui.render.viewport import Viewport
from kmeans_gui.ui.draw.colors import star_colors
from kmeans_gui.ui.draw.marks import (
    NO_BRUSH,
    NO_PEN,
    draw_dot,
    draw_path,
    draw_pill,
    draw_star,
    draw_tag,
    polygon,
)
from kmeans_gui.ui.style import color, pen

MOST_LINES = 1_500
_COINCIDING_PIXELS = 6


@dataclass
class Canvas:
    frame: Frame
    theme: Theme
    view: Viewport
    star_xy: Floats  # on their way to the frame's, while they glide
    focus: int | None = None

    @cached_property
    def stars(self) -> Floats:
        return self.view.to_pixels(self.star_xy)

    @property
    def rect(self) -> QRectF:
        return QRectF(0, 0, self.view.width, self.view.height)

    @property
    def star_radius(self) -> float:
        room = min((min(self.view.width, self.view.height) / 400) ** 0.5, 1)
        return round(max(8, room * min(18, 52 / max(len(self.star_xy), 1) ** 0.42)))

    @cached_property
    def colors(self) -> Colors:
        return star_colors(self.frame, self.theme)

    def color(self, star: int) -> int:
        return int(self.colors[star])


def draw_regions(painter: QPainter, canvas: Canvas) -> None:
    theme, view = canvas.theme, canvas.view
    if not len(canvas.star_xy):
        return
    # Wider than the view, so that its edge is not drawn as a border.
    (left, top), (right, bottom) = view.to_data(
        np.array([(-9, -9), (view.width + 9, view.height + 9)])
    )
    find = manhattan_regions if canvas.frame.method.metric == "manhattan" else nearest_regions
    regions = find(canvas.star_xy, Viewport(left, right, bottom, top, 1, view.height + 18))
    shapes = [polygon(view.to_pixels(region)) for region in regions]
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
    # Neighbors run along their border in opposite directions, so this draws it once.
    corners = [shape.toList() for shape in shapes]
    edges = (
        QLineF(a, b) for ring in corners for a, b in zip(ring, ring[1:] + ring[:1], strict=True)
    )
    painter.setPen(pen(theme.unassigned, opacity=0.6))
    painter.drawLines([edge for edge in edges if edge.dx() + 0.3183 * edge.dy() > 0])


def draw_distances(painter: QPainter, canvas: Canvas) -> None:
    frame = canvas.frame
    if frame.labels is None:
        return
    shown = np.linspace(0, frame.space.n - 1, min(frame.space.n, MOST_LINES)).astype(np.intp)
    ends, labels = canvas.view.to_pixels(frame.projection.xy[shown]), frame.labels[shown]
    for star in range(len(canvas.stars)):
        if canvas.focus in (None, star):
            painter.setPen(pen(canvas.color(star), opacity=0.5 if len(shown) < 600 else 0.25))
            painter.drawLines(_ways(canvas, ends[labels == star], star))


def _ways(canvas: Canvas, starts: Floats, star: int) -> list[QLineF]:
    """From each of the pixels to a star, along the path that the method measures."""
    (x, y), spots = canvas.stars[star].tolist(), starts.clip(-1e7, 1e7).tolist()
    if canvas.frame.projection.one_column:
        return [QLineF(a, b, x, b) for a, b in spots]
    if canvas.frame.method.metric == "manhattan":
        return [line for a, b in spots for line in (QLineF(a, b, x, b), QLineF(x, b, x, y))]
    if canvas.frame.method.metric == "cosine":  # to the star's ray, at the point's own length
        data, aim = canvas.view.to_data(starts), canvas.star_xy[star]
        feet = np.outer(np.linalg.norm(data, axis=1), aim / (np.linalg.norm(aim) or 1))
        return [
            QLineF(*spot, *foot)
            for spot, foot in zip(spots, canvas.view.to_pixels(feet).tolist(), strict=True)
        ]
    return [QLineF(a, b, x, y) for a, b in spots]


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
    numbers = canvas.frame.numbers or range(1, len(spots) + 1)
    for pile in piles.values():
        text = ", ".join(str(numbers[star]) for star in pile[:4]) + ("…" if len(pile) > 4 else "")
        place = spots[pile[0]] + QPointF(radius * 0.85, -radius * 0.7)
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


def draw_why(
    painter: QPainter, canvas: Canvas, why: Why, *, lines: bool, probe: bool = False
) -> None:
    theme, here = canvas.theme, QPointF(*np.clip(canvas.view.to_pixels(why.xy), -1e7, 1e7))
    ways = (
        {star: _ways(canvas, np.array([here.toTuple()]), star) for star in reversed(why.tags)}
        if lines
        else {}
    )
    for star, way in ways.items():
        painter.setPen(
            pen(theme.ink, 2.4) if star == why.winner else pen(theme.muted, 1.2, dashed=True)
        )
        painter.drawLines(way)
    for star, way in ways.items() if canvas.rect.contains(here) else ():
        won, line = star == why.winner, max(way, key=QLineF.length)
        # A short line has no room for its label, which then goes on the point's far side.
        place = line.center() if line.length() > 90 else line.pointAt(-40 / max(line.length(), 1))
        draw_pill(painter, place, why.tags[star] + " ✓" * won, theme, canvas.rect, strong=won)
    if probe:
        draw_dot(painter, here, 10, canvas.color(why.winner), theme.ink, 2)
        draw_dot(painter, here, 3, theme.card, theme.card)
    else:
        painter.setPen(pen(theme.ink, 2))
        painter.setBrush(NO_BRUSH)
        painter.drawEllipse(here, 7.5, 7.5)

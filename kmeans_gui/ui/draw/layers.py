"""What the plot draws under and over the points, one function for each layer."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QPainter

from kmeans_gui.arrays import Floats
from kmeans_gui.demo.frame import Frame
from kmeans_gui.demo.numbers import number
from kmeans_gui.demo.why import Why
from kmeans_gui.render.palette import Colors, Theme, mix
from kmeans_gui.render.regions import nearest_regions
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
_MOST_MEASURED_STARS = 6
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
    regions = nearest_regions(canvas.star_xy, Viewport(left, right, bottom, top, 1, 1))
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
            painter.drawConvexPolygon(shape)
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
    for star, (x, y) in enumerate(canvas.stars.tolist()):
        if canvas.focus in (None, star):
            painter.setPen(pen(canvas.color(star), opacity=0.5 if len(shown) < 600 else 0.25))
            level = frame.projection.one_column
            painter.drawLines(
                [QLineF(a, b, x, b if level else y) for a, b in ends[labels == star].tolist()]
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
    measured: list[int] = (
        np.argsort(why.distances, kind="stable")[:_MOST_MEASURED_STARS][::-1].tolist()
        if lines
        else []
    )
    ends = polygon(canvas.stars).toList()
    for star in measured:
        won = star == why.nearest
        if canvas.frame.projection.one_column:
            ends[star].setY(here.y())
        painter.setPen(pen(theme.ink, 2.4) if won else pen(theme.muted, 1.2, dashed=True))
        painter.drawLine(here, ends[star])
    for star in measured:
        won, line = star == why.nearest, QLineF(here, ends[star])
        # A short line has no room for its label, which then goes on the point's far side.
        place = line.center() if line.length() > 90 else line.pointAt(-40 / max(line.length(), 1))
        text = number(why.distances[star], 3) + (" ✓" if won else "")
        if canvas.rect.contains(here):
            draw_pill(painter, place, text, theme, canvas.rect, strong=won)
    if probe:
        draw_dot(painter, here, 10, canvas.color(why.nearest), theme.ink, 2)
        draw_dot(painter, here, 3, theme.card, theme.card)
    else:
        painter.setPen(pen(theme.ink, 2))
        painter.setBrush(NO_BRUSH)
        painter.drawEllipse(here, 7.5, 7.5)

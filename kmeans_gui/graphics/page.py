"""Lays words and charts out on a painter, where the window would use widgets."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter

from kmeans_gui.graphics.axes import Axes, fit_axes
from kmeans_gui.graphics.charts.drawing import Drawing
from kmeans_gui.graphics.formulas import flow, has_math
from kmeans_gui.graphics.paint import color, font
from kmeans_gui.graphics.palette import Theme
from kmeans_gui.graphics.viewport import Viewport
from kmeans_gui.model.scenes import Limits

_WRAPPED = Qt.AlignmentFlag.AlignTop | Qt.TextFlag.TextWordWrap


@contextmanager
def saved(painter: QPainter) -> Iterator[None]:
    painter.save()
    try:
        yield
    finally:
        painter.restore()


def text_height(text: str, pixels: int, width: float, *, bold: bool = False) -> float:
    return (
        QFontMetricsF(font(pixels, bold))
        .boundingRect(QRectF(0, 0, width, 1), _WRAPPED, text)
        .height()
    )


def draw_text(
    painter: QPainter,
    area: QRectF,
    text: str,
    pixels: int,
    rgb: int,
    *,
    bold: bool = False,
    math: bool = False,
) -> None:
    """At the top of the area, which then begins below it."""
    if not text:
        return
    height, most = (
        text_height(text, pixels, area.width(), bold=bold),
        max(min(area.height(), 150), 1),
    )
    with saved(painter):
        painter.translate(area.topLeft())
        if math and has_math(text):
            height = flow(text, font(pixels, bold), area.width(), painter, rgb)
        else:
            painter.setFont(font(pixels, bold))
            painter.setPen(color(rgb))
            painter.drawText(QRectF(0, 0, area.width(), most), _WRAPPED, text)
    area.setTop(area.top() + min(height, most) + 4)


@contextmanager
def between_axes(
    painter: QPainter,
    area: QRectF,
    limits: Limits,
    axes_of: Callable[[Viewport], Axes],
    theme: Theme,
    *,
    equal: bool = False,
) -> Iterator[Viewport]:
    def view_in(inside: QRectF) -> Viewport:
        view = Viewport(*limits[0], *limits[1], inside.width(), inside.height())
        return view.with_equal_scales() if equal else view

    inside, view, axes, left = fit_axes(area.size().toTuple(), view_in, axes_of, Axes())
    with saved(painter):
        painter.translate(area.topLeft() + inside.topLeft())
        axes.draw(painter, view, theme, left)
        yield view


def draw_chart(painter: QPainter, area: QRectF, drawing: Drawing, theme: Theme) -> None:
    with between_axes(painter, area, drawing.limits, drawing.axes, theme) as view:
        drawing.draw(painter, view, theme)

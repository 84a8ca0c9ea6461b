"""A page for export: the plot, the cost curve and the caption, or a filmstrip of plots."""

import math
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter

from kmeans_gui import progress
from kmeans_gui.export.side_chart import Drawing, SideCharts
from kmeans_gui.graphics.axes import Axes
from kmeans_gui.graphics.charts.cost_curve import Curve, legend
from kmeans_gui.graphics.colors import is_photo
from kmeans_gui.graphics.marks import is_raster
from kmeans_gui.graphics.paint import color, font
from kmeans_gui.graphics.palette import Theme
from kmeans_gui.graphics.photo import draw_photo
from kmeans_gui.graphics.plot.context import PlotContext
from kmeans_gui.graphics.plot.plot import draw_plot, fitted_limits, plot_axes
from kmeans_gui.graphics.plot.points import (
    MOST_VECTOR_POINTS,
    PointImages,
    RenderRequest,
    draw_layers,
    draw_markers,
)
from kmeans_gui.graphics.viewport import Viewport
from kmeans_gui.model.captions import caption, run_summary
from kmeans_gui.model.frame import Frame
from kmeans_gui.model.numbers import number
from kmeans_gui.model.scenes import Limits, Scene

_MARGIN = 14
_PAGE_AREA = 1000 * 562  # what a page is laid out in, whatever its pixels
_FILM_AREA = 420 * 330  # and each picture of a filmstrip
_WRAPPED = Qt.AlignmentFlag.AlignTop | Qt.TextFlag.TextWordWrap


@dataclass
class Slides:
    theme: Theme
    size: tuple[int, int]
    plot_only: bool = False
    _images: list[PointImages] = field(default_factory=lambda: [PointImages(), PointImages()])
    _side_charts: SideCharts = field(default_factory=SideCharts)

    def draw(self, painter: QPainter, scene: Scene, frame: Frame) -> None:
        with self._page(painter, _PAGE_AREA) as area:
            if not self.plot_only:
                area.setTop(self._words(painter, area, scene.title, scene.note))
                title, text = caption(frame)
                area.setBottom(area.bottom() - 68)
                self._words(
                    painter, QRectF(area.left(), area.bottom() + 4, area.width(), 70), title, text
                )
                width = min(290, area.width() * 0.36)
                side = QRectF(area.right() - width, area.top(), width, area.height())
                side_chart = self._side_charts.of(scene, frame)
                height = side.height() / 2 if side_chart else min(side.height(), 340)
                self._cost(painter, QRectF(side.left(), side.top(), width, height), frame)
                if side_chart:
                    self._side_chart(painter, side.adjusted(0, height + 6, 0, 0), *side_chart)
                area.setRight(area.right() - width - _MARGIN)
            if is_photo(frame):
                draw_photo(
                    painter, area.adjusted(0, 0, 0, -area.height() * 0.42), frame, self.theme
                )
                area.setTop(area.bottom() - area.height() * 0.42)
            runs = [frame.pinned, frame] if frame.pinned else [frame]
            for index, run in enumerate(runs):
                width = area.width() / len(runs)
                part = QRectF(area.left() + index * width, area.top(), width, area.height())
                if frame.pinned:
                    part.setTop(
                        self._words(
                            painter,
                            part.adjusted(30, 0, 0, 0),
                            "",
                            run_summary(run, runs[1 - index]),
                            12,
                        )
                    )
                self._plot(painter, part, run, scene.limits or fitted_limits(frame), index)

    def draw_filmstrip(self, painter: QPainter, scene: Scene, frames: Sequence[Frame]) -> None:
        aspect, count = self.size[0] / self.size[1], len(frames)
        columns = max(
            range(1, count + 1), key=lambda n: min(aspect / n / 1.2, 1 / math.ceil(count / n))
        )
        rows = math.ceil(count / columns)
        with self._page(painter, max(_FILM_AREA * rows * columns, _PAGE_AREA)) as area:
            width, height = area.width() / columns, area.height() / rows
            for index, frame in enumerate(frames):
                progress.report("Drawing the filmstrip", index / count)
                row, column = divmod(index, columns)
                cell = QRectF(
                    area.left() + column * width, area.top() + row * height, width, height - 4
                )
                cost = (
                    ""
                    if frame.step.cost is None
                    else f" · {frame.method.words.objective} {number(frame.step.cost)}"
                )
                title = re.split(" · Update| after ", caption(frame).title)[0] + cost
                cell.setTop(self._words(painter, cell.adjusted(32, 0, 0, 0), title, "") - 10)
                self._plot(painter, cell, frame, scene.limits or fitted_limits(frame), 0)

    @contextmanager
    def _page(self, painter: QPainter, logical_area: float) -> Iterator[QRectF]:
        width, height = self.size
        scale = math.sqrt(width * height / logical_area)
        painter.fillRect(0, 0, width, height, color(self.theme.card))
        with _saved(painter):
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.scale(scale, scale)
            yield QRectF(0, 0, width / scale, height / scale).adjusted(
                _MARGIN, _MARGIN, -_MARGIN, -_MARGIN / 2
            )

    def _words(
        self, painter: QPainter, area: QRectF, title: str, text: str, pixels: int = 15
    ) -> float:
        """Returns where they end."""
        top = area.top()
        for words, face, rgb in (
            (title, font(18, bold=True), self.theme.ink),
            (text, font(pixels), self.theme.muted),
        ):
            if words:
                room = QRectF(area.left(), top, area.width(), max(min(area.bottom() - top, 130), 1))
                painter.setFont(face)
                painter.setPen(color(rgb))
                painter.drawText(room, _WRAPPED, words)
                top += (
                    min(
                        QFontMetricsF(face).boundingRect(room, _WRAPPED, words).height(),
                        room.height(),
                    )
                    + 4
                )
        return top

    def _cost(self, painter: QPainter, area: QRectF, frame: Frame) -> None:
        cost, curve = frame.step.cost, Curve(frame)
        words = frame.method.words
        title = words.heading if cost is None else f"{words.heading}: {number(cost)}"
        area.setTop(self._words(painter, area.adjusted(10, 2, 0, 0), title, words.meaning, 12))
        self._words(
            painter,
            QRectF(area.left() + 10, area.bottom() - 18, area.width(), 18),
            "",
            legend(frame),
            12,
        )
        area.setBottom(area.bottom() - 22)
        with self._chart(painter, area, curve.limits(), curve.axes) as (view, axes):
            curve.draw(painter, view, self.theme, axes)

    def _side_chart(self, painter: QPainter, area: QRectF, title: str, drawing: Drawing) -> None:
        area.setTop(self._words(painter, area.adjusted(10, 0, 0, 0), "", title, 13) - 4)
        with self._chart(painter, area, drawing.limits, drawing.axes) as (view, _):
            drawing.draw(painter, view, self.theme)

    def _plot(
        self, painter: QPainter, area: QRectF, frame: Frame, limits: Limits, index: int
    ) -> None:
        axes_of = lambda view: plot_axes(frame, view)  # noqa: E731
        with self._chart(painter, area, limits, axes_of, equal=not frame.stretched) as (view, _):
            ratio = painter.deviceTransform().m11() if is_raster(painter) else 2
            wanted = RenderRequest(frame, self.theme, None, view, ratio)

            def points() -> None:
                if is_raster(painter) or frame.prepared.n > MOST_VECTOR_POINTS:
                    draw_layers(painter, view, self._images[index].layers(wanted))
                else:
                    draw_markers(painter, wanted)

            draw_plot(painter, PlotContext(frame, self.theme, view, frame.centroid_xy), points)

    @contextmanager
    def _chart(
        self,
        painter: QPainter,
        area: QRectF,
        limits: Limits,
        axes_of: Callable[[Viewport], Axes],
        equal: bool = False,
    ) -> Iterator[tuple[Viewport, Axes]]:
        axes, left = Axes(), 0
        for _ in range(3):  # the room for the labels and the labels depend on each other
            left = max(left, axes.left)
            inside = axes.inside(area.size().toTuple(), left)
            view = Viewport(*limits[0], *limits[1], inside.width(), inside.height())
            view = view.with_equal_scales() if equal else view
            axes = axes_of(view)
        with _saved(painter):
            painter.translate(area.topLeft() + inside.topLeft())
            axes.draw(painter, view, self.theme, left)
            yield view, axes


@contextmanager
def _saved(painter: QPainter) -> Iterator[None]:
    painter.save()
    try:
        yield
    finally:
        painter.restore()

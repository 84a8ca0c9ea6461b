"""The plot as a picture: it draws a frame, and knows nothing of the pointer or the session."""

import numpy as np
from PySide6.QtCore import QEasingCurve, QPointF, QVariantAnimation
from PySide6.QtGui import QPainter

from kmeans_gui.arrays import Floats
from kmeans_gui.data.shapes import Generated
from kmeans_gui.demo.frame import Frame
from kmeans_gui.demo.why import why_probe
from kmeans_gui.render.viewport import Viewport
from kmeans_gui.ui.plot import layers
from kmeans_gui.ui.plot.chart import Chart, Ticks
from kmeans_gui.ui.plot.colors import is_photo
from kmeans_gui.ui.plot.layers import Scene
from kmeans_gui.ui.plot.marks import draw_pill
from kmeans_gui.ui.plot.points import PointsLayer, Wanted
from kmeans_gui.ui.style import color

_MOST_GLIDING_STARS = 64  # more could not be drawn often enough to look smooth


class PlotPicture(Chart):
    margins = (0, 7, 7, 0)

    def __init__(self) -> None:
        super().__init__()
        self.frame: Frame | None = None
        self.focus: int | None = None
        self.points = PointsLayer(self)
        self.points.ready.connect(self.redraw)
        self._glide_from: Floats = np.empty((0, 2))
        self._glide = QVariantAnimation(self)
        self._glide.setStartValue(0.0)
        self._glide.setEndValue(1.0)
        self._glide.setEasingCurve(QEasingCurve.Type.InOutCubic)
        self._glide.valueChanged.connect(self.redraw)

    def show_frame(self, frame: Frame, *, glide_ms: int = 0, hold_view: bool = False) -> None:
        before, self.frame = self.frame, frame
        self._glide.stop()
        same_plane = before is not None and before.projection is frame.projection
        if (
            before
            and same_plane
            and glide_ms
            and len(frame.star_xy) <= _MOST_GLIDING_STARS
            and before.moment.colors == frame.moment.colors
            and not np.array_equal(before.star_xy, frame.star_xy)
        ):
            self._glide_from = before.star_xy
            self._glide.setDuration(glide_ms)
            self._glide.start()
        if not same_plane and not hold_view and (before is None or _needs_refit(before, frame)):
            self.fit()
        self.want_points()

    def fit(self) -> None:
        if self.frame is None:
            return
        frame = self.frame
        titles, box = frame.projection.titles, frame.projection.box
        self.titles = ("", "") if titles in (("x", "y"), ("x", "")) else titles
        corners = np.vstack((box, frame.star_xy)) if frame.settings.run.placed else box
        low, high = corners.min(axis=0), corners.max(axis=0)
        if frame.projection.one_column:
            low[1], high[1] = -0.8, 0.8
        sizes = high - low
        sizes[sizes == 0] = sizes.max() or max(np.abs(high).max() * 1e-3, 2)
        reach = sizes * (0.57 if frame.space.n > 40 or not frame.space.n else 0.66)
        self.box.setAspectLocked(not frame.stretched)
        self.set_range(*np.column_stack(((low + high) / 2 - reach, (low + high) / 2 + reach)))

    def look_like(self, other: "PlotPicture") -> None:
        """Shows the part of the plane that `other` is asked to show."""
        self.titles = other.titles
        self.box.setAspectLocked(other.box.state["aspectLocked"] is not False)
        self.set_range(*other.box.targetRange())

    def ticks(self, view: Viewport) -> list[Ticks]:
        across, up = super().ticks(view)
        return [across, [] if self.frame and self.frame.projection.one_column else up]

    def want_points(self, ratio: float | None = None) -> None:
        """With a `ratio`, as for an export, the picture is made before this returns."""
        if self.frame is not None:
            pixels = ratio or self.devicePixelRatioF() * self.magnification
            wanted = Wanted(self.frame, self.theme, self.focus, self.view, pixels)
            if self.isVisible() or ratio:
                self.points.want(wanted, now=ratio is not None)
            if not self.points.worker.busy:
                self.redraw()

    def finish_glide(self) -> None:
        self._glide.stop()
        self.redraw()

    def settle(self) -> None:
        self.finish_glide()
        self.want_points()
        self.points.worker.settle()

    def scene_now(self) -> Scene | None:
        if self.frame is None:
            return None
        xy = self.frame.star_xy
        if self._glide.state() == QVariantAnimation.State.Running:
            xy = xy + (self._glide_from - xy) * (1 - self._glide.currentValue())
        return Scene(self.frame, self.theme, self.view, xy, self.focus)

    def draw(self, painter: QPainter, view: Viewport) -> None:
        if (scene := self.scene_now()) is None:
            return
        frame, shows = scene.frame, scene.frame.settings.view
        true_to_scale = shows.stars and frame.projection.faithful
        painter.setClipRect(scene.rect)
        if is_photo(frame):  # neither white nor black pixels may vanish
            painter.fillRect(scene.rect, color(self.theme.unassigned, 0.22))
        if shows.regions and true_to_scale:
            layers.draw_regions(painter, scene)
        if shows.distances and true_to_scale:
            layers.draw_distances(painter, scene)
        self.draw_points(painter, scene)
        if shows.trails and shows.stars:
            layers.draw_trails(painter, scene)
        layers.draw_candidates(painter, scene)
        self.draw_under_stars(painter, scene)
        if shows.probe and frame.projection.faithful and len(scene.stars):
            why = why_probe(frame, np.array(shows.probe))
            layers.draw_why(painter, scene, why, lines=shows.stars, probe=True)
        if shows.stars:
            layers.draw_stars(painter, scene)
        if footnote := self.footnote(frame):
            draw_pill(
                painter, QPointF(view.width / 2, view.height), footnote, self.theme, scene.rect
            )

    def draw_points(self, painter: QPainter, scene: Scene) -> None:
        pixels = self.devicePixelRatioF() * self.magnification
        self.points.want(Wanted(scene.frame, self.theme, self.focus, scene.view, pixels))
        self.points.draw(painter, scene.view)

    def draw_under_stars(self, painter: QPainter, scene: Scene) -> None:
        """For subclasses."""

    def footnote(self, frame: Frame) -> str:
        """What the picture would otherwise mislead about."""
        shows, notes = frame.settings.view, []
        if not frame.projection.faithful:
            notes.append(
                f"A flat view of {frame.space.d} columns distorts distances, "
                "so it has no regions, lines or dragging."
            )
        elif frame.projection.one_column:
            notes.append("One column: heights only keep the points apart.")
        elif shows.distances and frame.space.n > layers.MOST_LINES:
            notes.append(f"Lines are drawn for {layers.MOST_LINES:,} of the points.")
        if not self.box.state["aspectLocked"] and not frame.projection.one_column:
            notes.append("The axes are stretched: one has far larger numbers than the other.")
        return " ".join(notes)


def _needs_refit(before: Frame, after: Frame) -> bool:
    """Painting and erasing leave the view alone; other data or other axes do not."""
    old, new = before.settings, after.settings
    retyped = (
        new.data.strokes[:1] != old.data.strokes[:1]
        and isinstance(new.data.source, Generated)
        and new.data.source.shape == "empty"
        and bool(new.run.placed)
    )
    return retyped or (old.data.source, old.data.standardize, old.view.axes) != (
        new.data.source,
        new.data.standardize,
        new.view.axes,
    )

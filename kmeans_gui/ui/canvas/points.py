"""Makes the picture of the points, on a worker when they are many."""

from PySide6.QtCore import QObject, Signal

from kmeans_gui.graphics.plot.points import PointImages, RenderRequest
from kmeans_gui.graphics.raster.raster import Layer
from kmeans_gui.ui.state.worker import Worker

_INSTANT_POINTS = 12_000


class PointsLayer(QObject):
    ready = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.worker = Worker(self)
        self.layers: list[Layer] = []  # the old ones, until the new ones are ready
        self._wanted: RenderRequest | None = None
        self._images = PointImages()

    def want(self, wanted: RenderRequest) -> None:
        if wanted == self._wanted:
            return
        before, self._wanted = self._wanted, wanted
        if wanted.frame.prepared.n <= _INSTANT_POINTS and not self.worker.busy:
            self.layers = self._images.layers(wanted)
            return
        same_axes = before and before.frame.projection.titles == wanted.frame.projection.titles
        self.layers = self.layers if same_axes else []
        self.worker.submit(map(self._images.layers, [wanted]), self._show, interrupt=not same_axes)

    def _show(self, layers: list[Layer]) -> None:
        self.layers = layers
        self.ready.emit()

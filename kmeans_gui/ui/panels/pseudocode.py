"""The Algorithm tab."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from kmeans_gui.engine.method import Method
from kmeans_gui.graphics.formulas import Formula
from kmeans_gui.graphics.palette import Theme
from kmeans_gui.graphics.pseudocode import draw_pseudocode, typeset_objective
from kmeans_gui.i18n import tr
from kmeans_gui.model.frame import Frame
from kmeans_gui.ui.state.session import Session
from kmeans_gui.ui.state.worker import Worker
from kmeans_gui.ui.widgets.painted import FrameView


class Pseudocode(FrameView):
    def __init__(self, session: Session) -> None:
        super().__init__(session, tr("The algorithm and its objective"), self._draw_all)
        self._worker, self._formulas = Worker(self), dict[type[Method], list[tuple[str, Formula]]]()
        session.changed.connect(self._typeset)
        self._typeset()

    def _typeset(self) -> None:
        def ready(formulas: list[tuple[str, Formula]]) -> None:
            self._formulas[method] = formulas
            self.update()

        if (method := self._session.settings.run.method) not in self._formulas:
            self._worker.submit(map(typeset_objective, [method.words]), ready)

    def _draw_all(self, painter: QPainter, area: QRectF, frame: Frame, theme: Theme) -> None:
        draw_pseudocode(
            painter, area.adjusted(8, 8, -8, -8), frame, theme, self._formulas.get(frame.method, [])
        )

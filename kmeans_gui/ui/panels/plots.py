"""The card that holds the plot, and a pinned run beside it."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from kmeans_gui.graphics.colors import is_photo
from kmeans_gui.model.captions import run_summary
from kmeans_gui.model.frame import Frame
from kmeans_gui.ui.canvas.picture import PlotPicture
from kmeans_gui.ui.canvas.plot import Plot
from kmeans_gui.ui.commands.actions import Actions
from kmeans_gui.ui.panels.photo import PhotoView
from kmeans_gui.ui.panels.tools import ToolBar
from kmeans_gui.ui.state.session import Session
from kmeans_gui.ui.widgets.builders import action_button, describe, holder, label, row
from kmeans_gui.ui.widgets.card import Card

_CORNER = Qt.AlignmentFlag.AlignTop | Qt.AlignmentFlag.AlignRight


class Plots(Card):
    def __init__(self, session: Session, plot: Plot, actions: Actions) -> None:
        self._grid = grid = QGridLayout()
        super().__init__(grid)
        self._plot = plot
        self.pinned = describe(
            PlotPicture(), "Pinned run", "The pinned run, stepped with the other"
        )
        self._names = [label(role="note") for _ in range(2)]
        self._unpin = action_button(actions["pin"], "Unpin", "small")
        self._unpin.setCheckable(False)
        self._beside: list[QWidget] = [
            self.pinned,
            holder(row(self._unpin, margins=(13, 13))),
            *self._names,
        ]
        self.tools = ToolBar(plot, actions)
        self.tools.setContentsMargins(0, 13, 13, 0)
        grid.setContentsMargins(2, 2, 2, 2)
        grid.setSpacing(0)
        self.photo = PhotoView(session)
        self.photo.hide()
        grid.addWidget(self.photo, 0, 0, 1, 2)
        grid.setRowStretch(2, 1)
        for column, (name, picture, corner) in enumerate(
            zip(self._names, (self.pinned, plot), (self._beside[1], self.tools), strict=True)
        ):
            name.setContentsMargins(12, 6, 6, 0)
            name.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            grid.addWidget(name, 1, column)
            grid.addWidget(picture, 2, column)
            grid.addWidget(corner, 2, column, _CORNER)
        grid.setColumnStretch(1, 1)
        self._show_beside(False)
        plot.box.sigRangeChanged.connect(self._follow_view)
        session.shown.connect(self._show)
        session.themed(self.pinned)

    def _show_beside(self, shown: bool) -> None:
        for part in self._beside:
            part.setVisible(shown)
        self._grid.setColumnStretch(0, int(shown))

    def _show(self, frame: Frame) -> None:
        self.photo.setVisible(is_photo(frame))
        self._grid.setRowStretch(0, int(is_photo(frame)))
        if self.pinned.isHidden() != (frame.pinned is None):
            self._show_beside(frame.pinned is not None)
        if frame.pinned is None:
            self.pinned.frame = None
            return
        self._names[0].setText(f"Pinned: {run_summary(frame.pinned, frame)}")
        self._names[1].setText(f"Current: {run_summary(frame, frame.pinned)}")
        self.pinned.show_frame(frame.pinned, glide_ms=self._plot.glide_ms)
        self._follow_view()

    def _follow_view(self) -> None:
        if self.pinned.frame is not None:
            self.pinned.fit(self._plot.box.targetRange())

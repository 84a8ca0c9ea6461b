"""The Cost card: the current figure and its curve."""

from PySide6.QtWidgets import QSizePolicy

from kmeans_gui.demo.frame import Frame
from kmeans_gui.demo.numbers import number
from kmeans_gui.ui.card import Card
from kmeans_gui.ui.plot.curve import CostCurve
from kmeans_gui.ui.session import Session
from kmeans_gui.ui.widgets import STRETCH, button, column, describe, label, row


class CostCard(Card):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.figure = label(role="figure")
        self.figure.setObjectName("cost")
        tip = "The cost at each half-step, by iteration. Click or drag to go there; scroll to zoom."
        self.curve = describe(CostCurve(), "Cost curve", tip)
        self.curve.position_requested.connect(session.go)
        self._legend = label(role="note")
        self._legend.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._zoom = button(
            "Zoom", "Look closely at the late steps", self.curve.toggle_zoom, "small"
        )
        self._zoom.setCheckable(True)
        self.curve.zoom_changed.connect(self._zoom.setChecked)
        self._name, self._meaning = (
            label("Cost", "heading"),
            label("sum of squared distances", "note"),
        )
        footer = row(self._legend, self._zoom)
        footer.setStretch(0, 1)
        heading = row(column(self._name, self._meaning, gap=2), STRETCH, self.figure)
        layout = column(heading, self.curve, footer, gap=2, margins=(12, 8))
        layout.setStretch(1, 1)
        self.setLayout(layout)
        session.shown.connect(self._show)
        session.themed(self.curve)

    def _show(self, frame: Frame) -> None:
        cost = frame.step.cost
        self.figure.setText("–" if cost is None else number(cost))
        last = "◆ move" if frame.settings.run.moves else "Click to go back"
        last = "┅ pinned" if frame.pinned else last
        self._legend.setText(f"○ assign    ● update    {last}")
        self.curve.show_frame(frame)

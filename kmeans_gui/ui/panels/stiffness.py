"""The stiffness of soft k-means."""

import math

from PySide6.QtCore import Qt

from kmeans_gui.model import intents
from kmeans_gui.model.settings import Settings
from kmeans_gui.model.timeline import END
from kmeans_gui.ui.state.session import Session
from kmeans_gui.ui.widgets.builders import Slider, by_tab_only, label

_NOTCHES_PER_TENFOLD = 10


class StiffnessSlider(Slider):
    """From 0.1 to 1,000. A finished run stays finished, so that its end can be watched changing."""

    def __init__(self, session: Session) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self._session = session
        by_tab_only(self).setObjectName("stiffness")
        self.setRange(-_NOTCHES_PER_TENFOLD, 3 * _NOTCHES_PER_TENFOLD)
        self.setPageStep(5)
        self.figure = label(role="note")
        self.figure.setFixedWidth(32)
        self.figure.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.sliderPressed.connect(lambda: session.begin_gesture("Stiffness"))
        self.sliderReleased.connect(session.end_gesture)
        self.valueChanged.connect(self._change)
        session.changed.connect(self._show)

    def _change(self, notch: int) -> None:
        session, stiffness = self._session, float(f"{10 ** (notch / _NOTCHES_PER_TENFOLD):.2g}")
        changed = intents.with_run(
            session.settings, stiffness=stiffness, placed=session.settings.run.placed
        )
        position = END if session.heading_for_end else session.position
        if session.in_gesture and self.isSliderDown():
            session.preview(changed, position)
        else:
            session.change("Stiffness", lambda _: changed, position)

    def _show(self, settings: Settings) -> None:
        self.blockSignals(True)
        self.setValue(round(math.log10(settings.run.stiffness) * _NOTCHES_PER_TENFOLD))
        self.blockSignals(False)
        self.figure.setText(f"{settings.run.stiffness:g}")

"""The Clusters tab: the cluster table, and other pages where the data has a use for them."""

from typing import Protocol

from PySide6.QtWidgets import QStackedWidget, QWidget

from kmeans_gui.graphics.palette import Theme
from kmeans_gui.model.explanations import agreement
from kmeans_gui.model.frame import Frame
from kmeans_gui.ui.canvas.dendrogram import Dendrogram
from kmeans_gui.ui.canvas.profile import Profile
from kmeans_gui.ui.panels.clusters import ClusterTable
from kmeans_gui.ui.panels.groups import Groups
from kmeans_gui.ui.panels.worksheet import Worksheet
from kmeans_gui.ui.state.session import Session
from kmeans_gui.ui.widgets.builders import Switch, column, label


class SummaryPage(Protocol):
    title: str
    tip: str

    def applies(self, frame: Frame) -> bool: ...

    def show_frame(self, frame: Frame, theme: Theme) -> None: ...


class Summary(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.table = ClusterTable(session)
        self._pages: dict[str, SummaryPage] = {
            "tree": Dendrogram(session),
            "profile": Profile(),
            "groups": Groups(),
            "worksheet": Worksheet(),
        }
        self._stack = QStackedWidget()
        for page in (self.table, *self._pages.values()):
            assert isinstance(page, QWidget)
            self._stack.addWidget(page)
        choices = {"table": ("Table", "Each cluster's size, centroid and cost")}
        choices |= {key: (page.title, page.tip) for key, page in self._pages.items()}
        self._switch = Switch(choices, lambda key: session.set_panels(summary=key))
        self.note = label(role="note", wrap=True)
        self.setLayout(column(self._switch, self._stack, self.note, gap=4, margins=(10, 7)))
        session.panels_changed.connect(self._show)
        session.shown.connect(self._show)
        session.theme_changed.connect(self._show)

    def _show(self) -> None:
        if (frame := self._session.frame) is None:
            return
        applying = [key for key, page in self._pages.items() if page.applies(frame)]
        for key in self._pages:
            self._switch.buttons[key].setVisible(key in applying)
        self._switch.setVisible(bool(applying))
        chosen = (
            self._session.panels.summary if self._session.panels.summary in applying else "table"
        )
        self._switch.select(chosen)
        self._stack.setCurrentIndex(list(self._switch.buttons).index(chosen))
        if page := self._pages.get(chosen):
            page.show_frame(frame, self._session.theme)
        note = "Point at a dot to see why it belongs where it does."
        if frame.at_end and frame.method.iterative and not frame.waiting:
            note = "Converged is not always best. The Restarts tab shows where other starts end."
        if frame.prepared.dataset.rows is not None:
            note = "Double-click a cluster to name it."
        compares = isinstance(page, Groups) or (not page and frame.settings.view.true_groups)
        self.note.setText((compares and agreement(frame)) or (f"{page.tip}." if page else note))

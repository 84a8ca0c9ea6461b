"""The Clusters tab: the cluster table, and other pages where the data has a use for them."""

from typing import Protocol

from PySide6.QtWidgets import QStackedWidget, QWidget

from kmeans_gui.demo.frame import Frame
from kmeans_gui.demo.why import agreement
from kmeans_gui.render.palette import Theme
from kmeans_gui.ui.panels.clusters import ClusterTable
from kmeans_gui.ui.panels.groups import Groups
from kmeans_gui.ui.panels.worksheet import Worksheet
from kmeans_gui.ui.plot.dendrogram import Dendrogram
from kmeans_gui.ui.plot.profile import Profile
from kmeans_gui.ui.session import Session
from kmeans_gui.ui.widgets import column, holder, label, switch


class Page(Protocol):
    title: str
    tip: str

    def applies(self, frame: Frame) -> bool: ...

    def show_frame(self, frame: Frame, theme: Theme) -> None: ...


class Summary(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.table = ClusterTable(session)
        self._pages: list[Page] = [Dendrogram(session), Profile(), Groups(), Worksheet()]
        self._tree_applied = False
        self._stack = QStackedWidget()
        for page in (self.table, *self._pages):
            assert isinstance(page, QWidget)
            self._stack.addWidget(page)
        choices = [("Table", "Each cluster's size, centroid and cost")]
        self._switch, buttons = switch(self, choices + [(p.title, p.tip) for p in self._pages])
        self._buttons = holder(buttons)
        self.note = label(role="note", wrap=True)
        self.setLayout(column(self._buttons, self._stack, self.note, gap=4, margins=(10, 7)))
        self._switch.idClicked.connect(self._show)
        session.shown.connect(self._show)
        session.theme_changed.connect(self._show)

    def open_page(self, title: str) -> None:
        next(button for button in self._switch.buttons() if button.text() == title).click()

    def _show(self) -> None:
        if (frame := self._session.frame) is None:
            return
        applying = [page.applies(frame) for page in self._pages]
        for index, applies in enumerate(applying, 1):
            self._switch.button(index).setVisible(applies)
        self._buttons.setVisible(any(applying))
        if applying[0] and not self._tree_applied:  # the tree is what a hierarchy is chosen for
            self._switch.button(1).setChecked(True)
        self._tree_applied = applying[0]
        chosen = self._switch.checkedId()
        if chosen and not applying[chosen - 1]:
            chosen = 0
            self._switch.button(0).setChecked(True)
        self._stack.setCurrentIndex(chosen)
        if chosen:
            self._pages[chosen - 1].show_frame(frame, self._session.theme)
        note = "Point at a dot to see why it belongs where it does."
        if frame.at_end and frame.method.iterative and not frame.waiting:
            note = "Converged is not always best. The Restarts tab shows where other starts end."
        if frame.space.dataset.rows is not None:
            note = "Double-click a cluster to name it."
        page = self._pages[chosen - 1] if chosen else None
        compares = isinstance(page, Groups) or (not page and frame.settings.view.true_groups)
        self.note.setText((compares and agreement(frame)) or (f"{page.tip}." if page else note))

"""The right side: the cost over the tabs."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSplitter, QTabWidget

from kmeans_gui.demo.scenes import TABS
from kmeans_gui.demo.settings import Settings
from kmeans_gui.ui.actions import Actions
from kmeans_gui.ui.card import Card
from kmeans_gui.ui.panels.choose_k import ChooseK
from kmeans_gui.ui.panels.cost import CostCard
from kmeans_gui.ui.panels.pseudocode import Pseudocode
from kmeans_gui.ui.panels.restarts import Restarts
from kmeans_gui.ui.panels.summary import Summary
from kmeans_gui.ui.session import Session
from kmeans_gui.ui.widgets import by_tab_only, column


class Results(QSplitter):
    def __init__(self, session: Session, actions: Actions, tabs: QTabWidget) -> None:
        super().__init__(Qt.Orientation.Vertical, childrenCollapsible=False, handleWidth=7)
        self.tabs, self.cost = tabs, CostCard(session)
        self.summary, self.choose_k = Summary(session), ChooseK(session)
        self.restarts, self.pseudocode = Restarts(session, actions), Pseudocode(session)
        by_tab_only(tabs.tabBar()).setAccessibleName("Results")
        tabs.setUsesScrollButtons(False)
        pages = (self.summary, self.choose_k, self.restarts, self.pseudocode)
        for page, title in zip(pages, TABS, strict=True):
            tabs.addTab(page, title)
        self.tabs_card = Card(column(tabs))
        self.addWidget(self.cost)
        self.addWidget(self.tabs_card)
        self._algorithm_shown: bool | None = None
        self._make_room(0)
        tabs.currentChanged.connect(self._make_room)
        session.changed.connect(self._follow)

    def _make_room(self, tab: int) -> None:
        """The later tabs need more height than the table of the first."""
        self.setSizes([2100, 4600] if tab else [3200, 3500])

    def _follow(self, settings: Settings) -> None:
        method = settings.run.method
        for title, applies in (
            ("Choose K", bool(method.chooses_k)),
            ("Restarts", method.iterative),
        ):
            if self.tabs.isTabVisible(TABS.index(title)) != applies:
                if self.tabs.currentIndex() == TABS.index(title):
                    self.tabs.setCurrentIndex(0)
                self.tabs.setTabVisible(TABS.index(title), applies)
        shown, index = settings.view.algorithm, TABS.index("Algorithm")
        if shown != self._algorithm_shown:
            self._algorithm_shown = shown
            if shown or self.tabs.currentIndex() == index:
                self.tabs.setCurrentIndex(index if shown else 0)
            self.tabs.setTabVisible(index, shown)

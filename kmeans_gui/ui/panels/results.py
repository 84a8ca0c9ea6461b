"""The right side: the cost over the tabs."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSplitter, QTabWidget, QWidget

from kmeans_gui.demo.scenes import TABS
from kmeans_gui.demo.settings import Settings
from kmeans_gui.ui.actions import Actions
from kmeans_gui.ui.card import Card
from kmeans_gui.ui.panels.cost import CostCard
from kmeans_gui.ui.panels.summary import Summary
from kmeans_gui.ui.session import Session
from kmeans_gui.ui.widgets import by_tab_only, column, holder

if TYPE_CHECKING:
    from kmeans_gui.ui.panels.choose_k import ChooseK
    from kmeans_gui.ui.panels.pseudocode import Pseudocode
    from kmeans_gui.ui.panels.restarts import Restarts

_Page = TypeVar("_Page", bound=QWidget)


class Results(QSplitter):
    def __init__(self, session: Session, actions: Actions, tabs: QTabWidget) -> None:
        super().__init__(Qt.Orientation.Vertical, childrenCollapsible=False, handleWidth=7)
        self.tabs, self.cost = tabs, CostCard(session)
        self._session, self._actions = session, actions
        self.summary = Summary(session)
        by_tab_only(tabs.tabBar()).setAccessibleName("Results")
        tabs.setUsesScrollButtons(False)
        tabs.addTab(self.summary, TABS[0])
        for title in TABS[1:]:
            tabs.addTab(holder(column()), title)
        self.tabs_card = Card(column(tabs))
        self.addWidget(self.cost)
        self.addWidget(self.tabs_card)
        self._algorithm_shown: bool | None = None
        self.setSizes([2650, 4050])  # shares of the height
        tabs.currentChanged.connect(self._open)
        session.changed.connect(self._follow)

    # Most launches never open these tabs, so each is imported and built when it is first wanted.
    @cached_property
    def choose_k(self) -> ChooseK:
        from kmeans_gui.ui.panels.choose_k import ChooseK

        return self._placed(ChooseK(self._session), "Choose K")

    @cached_property
    def restarts(self) -> Restarts:
        from kmeans_gui.ui.panels.restarts import Restarts

        return self._placed(Restarts(self._session, self._actions), "Restarts")

    @cached_property
    def pseudocode(self) -> Pseudocode:
        from kmeans_gui.ui.panels.pseudocode import Pseudocode

        return self._placed(Pseudocode(self._session), "Algorithm")

    def _placed(self, page: _Page, title: str) -> _Page:
        tab = self.tabs.widget(TABS.index(title))
        layout = tab.layout() if tab else None
        assert layout is not None
        layout.addWidget(page)
        return page

    def _open(self, tab: int) -> None:
        getattr(self, ("summary", "choose_k", "restarts", "pseudocode")[tab]).show()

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

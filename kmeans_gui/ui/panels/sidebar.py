"""The settings on the left."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QScrollArea

from kmeans_gui.ui.actions import Actions
from kmeans_gui.ui.card import Card
from kmeans_gui.ui.panels.algorithm import AlgorithmPanel
from kmeans_gui.ui.panels.data import DataPanel
from kmeans_gui.ui.session import Session
from kmeans_gui.ui.widgets import STRETCH, action_check, column, holder, label, rule


def sidebar(session: Session, actions: Actions) -> Card:
    shows = QGridLayout()
    shows.setHorizontalSpacing(8)
    shows.setVerticalSpacing(4)
    for index, name in enumerate(("regions", "trails", "distances", "true_groups")):
        shows.addWidget(action_check(actions[name]), *divmod(index, 2))
    groups = column(
        DataPanel(session, actions),
        rule(),
        AlgorithmPanel(session),
        rule(),
        column(label("Show", "heading"), shows),
        STRETCH,
        gap=11,
        margins=(11, 10),
    )
    scroller = QScrollArea(widgetResizable=True)
    scroller.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    scroller.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    page = holder(groups, "page")
    page.setMinimumWidth(200)
    scroller.setWidget(page)
    card = Card(column(scroller))
    card.setFixedWidth(246)
    return card

"""The settings on the left."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QScrollArea

from kmeans_gui.i18n import tr
from kmeans_gui.ui.commands.actions import Actions
from kmeans_gui.ui.panels.algorithm import AlgorithmPanel
from kmeans_gui.ui.panels.axes import AxesChoice
from kmeans_gui.ui.panels.data import DataPanel
from kmeans_gui.ui.state.session import Session
from kmeans_gui.ui.widgets.builders import STRETCH, action_check, column, holder, label, row, rule
from kmeans_gui.ui.widgets.card import Card

_WIDTH, _WIDEST = 246, 300


def sidebar(session: Session, actions: Actions) -> Card:
    pairs = (("regions", "distances", "three_d"), ("trails", "true_groups", "spin"))
    shows = row(
        *(column(*(action_check(actions[name]) for name in pair), STRETCH, gap=4) for pair in pairs)
    )
    showing = holder(column(rule(), 5, label(tr("Show"), "heading"), AxesChoice(session), shows))
    names = [name for pair in pairs for name in pair]
    session.shown.connect(
        lambda: showing.setVisible(any(actions[name].isVisible() for name in names))
    )
    groups = column(
        DataPanel(session, actions),
        rule(),
        AlgorithmPanel(session),
        showing,
        gap=11,
        margins=(11, 10),
    )
    groups.addStretch(100)
    scroller = QScrollArea(widgetResizable=True)
    scroller.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    scroller.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    page = holder(groups, "page")
    page.setMinimumWidth(200)
    scroller.setWidget(page)
    card = Card(column(scroller))
    card.setFixedWidth(_WIDTH)

    def make_room() -> None:
        """For a language with longer words. It never shrinks again, so the plot holds still."""
        wanted = page.minimumSizeHint().width() + card.width() - scroller.viewport().width()
        if card.isVisible() and card.width() < wanted:
            card.setFixedWidth(min(wanted, _WIDEST))

    session.shown.connect(lambda: QTimer.singleShot(0, card, make_room))
    return card

"""The main window: it lays the panels out around the plot and ties them to one session."""

from dataclasses import replace

from PySide6.QtCore import QByteArray, QEvent, QSize, Qt, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QGuiApplication, QKeyEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QComboBox,
    QMainWindow,
    QSlider,
    QSplitter,
    QTabBar,
    QTabWidget,
    QWidget,
)

from kmeans_gui.demo.frame import Frame
from kmeans_gui.demo.settings import Settings
from kmeans_gui.engine.step import Step
from kmeans_gui.ui.actions import Actions
from kmeans_gui.ui.card import Card
from kmeans_gui.ui.commands.best import add_search_actions
from kmeans_gui.ui.commands.edit import add_edit_actions
from kmeans_gui.ui.commands.run import add_run_actions
from kmeans_gui.ui.commands.view import add_view_actions
from kmeans_gui.ui.dialogs.exercise import ExerciseDialog
from kmeans_gui.ui.dialogs.keys import KeysDialog
from kmeans_gui.ui.exporter import Exporter
from kmeans_gui.ui.opener import Opener
from kmeans_gui.ui.panels.choose_k import ChooseK
from kmeans_gui.ui.panels.cost import CostCard
from kmeans_gui.ui.panels.narrator import Narrator
from kmeans_gui.ui.panels.plots import Plots
from kmeans_gui.ui.panels.restarts import Restarts
from kmeans_gui.ui.panels.sidebar import sidebar
from kmeans_gui.ui.panels.summary import Summary
from kmeans_gui.ui.player import DEFAULT_SPEED, Player
from kmeans_gui.ui.plot.plot import Plot
from kmeans_gui.ui.preferences import preferences, remember_view, with_remembered_view
from kmeans_gui.ui.session import Session
from kmeans_gui.ui.style import apply_theme, icon, theme_named
from kmeans_gui.ui.widgets import by_tab_only, column, holder, row
from kmeans_gui.ui.worker import Worker

_Key = Qt.Key
_NAVIGATION = {_Key.Key_Left, _Key.Key_Right, _Key.Key_Home, _Key.Key_End}


class Window(QMainWindow):
    closed = Signal()

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self.setWindowTitle("kmeans-gui")
        self.setWindowIcon(icon("app"))
        self.setAcceptDrops(True)
        self.setMinimumSize(940, 500)
        stored = preferences()
        self._theme_name = str(stored.value("theme", "system"))
        self._step: tuple[Frame, Step] | None = None
        self.session = Session(self, with_remembered_view(settings))
        self.player = Player(self.session)
        self.player.set_speed(int(str(stored.value("speed", DEFAULT_SPEED, int))))
        self.plot = Plot(self.session, self.player)
        self.commands = Actions(self)
        self._add_actions()
        self._lay_out()
        self._choose_theme(self._theme_name)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._apply_theme)
        geometry = stored.value("geometry")
        if not (isinstance(geometry, QByteArray) and self.restoreGeometry(geometry)):
            self.resize(QSize(1280, 720).boundedTo(self.screen().availableSize()))
        self.setFocus()
        self.session.start()

    @property
    def step(self) -> Step:
        """The step on screen."""
        if self.session.frame is None:
            self.settle()
        frame = self.session.frame
        assert frame is not None
        # A copy, so that the timeline does not keep the labels that a script asks for.
        if self._step is None or self._step[0] is not frame:
            self._step = frame, replace(frame.step)
        return self._step[1]

    def settle(self) -> None:
        """Finish pending work and animations now."""
        self.session.worker.settle()
        for plot in (self.plot, self.plots.pinned):
            plot.settle()
        while busy := list(Worker.at_work):
            busy[0].settle()

    def _add_actions(self) -> None:
        actions, session = self.commands, self.session
        self.opener = Opener(self, session, actions)
        self.exporter = Exporter(self, session, actions)
        actions.menus["File"].addSeparator()
        add_run_actions(actions, session, self.player)
        add_search_actions(actions, session)
        add_edit_actions(actions, session, self.plot, self._type_exercise)
        add_view_actions(actions, session, self.plot, self._choose_theme)
        actions.add(
            actions.menus["File"], "quit", "&Quit", "Ctrl+Q", "Close the window", self.close
        )
        actions.add(
            actions.menus["Help"],
            "keys",
            "&Keys",
            "F1 ?",
            "List the keys",
            lambda: KeysDialog(self, actions).open(),
        )

    def _lay_out(self) -> None:
        session, actions = self.session, self.commands
        self.narrator = Narrator(
            session, self.player, actions, self.opener.worker, self.exporter.worker
        )
        self.cost, self.summary = CostCard(session), Summary(session)
        self.tabs = QTabWidget()
        by_tab_only(self.tabs.tabBar()).setAccessibleName("Results")
        self.tabs.addTab(self.summary, "Clusters")
        self.choose_k, self.restarts = ChooseK(session), Restarts(session, actions)
        self.tabs.addTab(self.choose_k, "Choose K")
        self.tabs.addTab(self.restarts, "Restarts")
        self.tabs.currentChanged.connect(self._make_room)
        self.plots = Plots(session, self.plot, actions)
        middle = column(self.plots, self.narrator, gap=7)
        middle.setStretch(0, 1)
        results = _splitter(Qt.Orientation.Vertical, self.cost, Card(column(self.tabs)))
        self._results = results
        self._make_room(0)
        results.setMinimumWidth(220)
        across = _splitter(Qt.Orientation.Horizontal, holder(middle), results)
        across.setStretchFactor(0, 5)
        across.setStretchFactor(1, 2)
        across.setSizes([672, 333])
        self.setCentralWidget(holder(row(sidebar(session, actions), across, gap=7, margins=(7, 7))))
        # A click anywhere but in a field brings the keys back to the window.
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)

    def _make_room(self, tab: int) -> None:
        """The charts of the later tabs need more height than the table of the first."""
        self._results.setSizes([2100, 4600] if tab else [3200, 3500])

    def _type_exercise(self) -> None:
        dialog = ExerciseDialog(self, self.session)
        dialog.accepted.connect(lambda: self.summary.open_page("Worksheet"))
        dialog.open()

    def _choose_theme(self, name: str) -> None:
        self._theme_name = name if name in ("light", "dark") else "system"
        self.commands[f"theme_{self._theme_name}"].setChecked(True)
        self._apply_theme()

    def _apply_theme(self) -> None:
        self.session.theme = theme_named(self._theme_name)
        apply_theme(self, self.session.theme)
        self.session.theme_changed.emit()

    def event(self, event: QEvent) -> bool:
        # A control that was reached by Tab keeps the keys that work it.
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            control = self.focusWidget()
            pressed = event.key() == _Key.Key_Space and isinstance(
                control, QAbstractButton | QComboBox
            )
            moved = event.key() in _NAVIGATION and isinstance(control, QSlider | QTabBar)
            edited = (
                isinstance(control, QAbstractItemView)
                and not event.modifiers() & Qt.KeyboardModifier.ControlModifier
            )
            if pressed or moved or edited:
                event.accept()
                return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == _Key.Key_Escape:
            self.plot.hand.release(keep=False)
            self.setFocus()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if event.mimeData().hasUrls() or event.mimeData().hasText():
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self.opener.take(event.mimeData())

    def closeEvent(self, event: QCloseEvent) -> None:
        self.player.pause()
        self.plot.finish_glide()
        self.exporter.worker.settle()  # what the user asked to save is saved
        for worker in self.findChildren(Worker):
            worker.stop()
        stored = preferences()
        stored.setValue("geometry", self.saveGeometry())
        stored.setValue("theme", self._theme_name)
        stored.setValue("speed", self.player.speed)
        remember_view(self.session.settings.view)
        self.closed.emit()


def _splitter(orientation: Qt.Orientation, *parts: QWidget) -> QSplitter:
    made = QSplitter(orientation, childrenCollapsible=False, handleWidth=7)
    for part in parts:
        made.addWidget(part)
    return made

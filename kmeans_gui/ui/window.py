"""The main window: it lays the panels out around the plot and ties them to one session."""

from dataclasses import replace

from PySide6.QtCore import QByteArray, QEvent, QSize, Qt, QTimer, Signal
from PySide6.QtGui import (
    QAction,
    QCloseEvent,
    QDragEnterEvent,
    QDropEvent,
    QGuiApplication,
    QKeyEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import QDialog, QMainWindow, QMenuBar, QSplitter, QWidget
from shiboken6 import isValid

from kmeans_gui.arrays import Ints
from kmeans_gui.engine.step import Step
from kmeans_gui.i18n import tr
from kmeans_gui.model.frame import Frame
from kmeans_gui.model.settings import Settings
from kmeans_gui.ui.canvas.plot import Plot
from kmeans_gui.ui.commands.actions import Actions, control_keeps_key
from kmeans_gui.ui.commands.best import add_search_actions
from kmeans_gui.ui.commands.edit import add_edit_actions
from kmeans_gui.ui.commands.exercises import add_exercise_actions
from kmeans_gui.ui.commands.run import add_run_actions
from kmeans_gui.ui.commands.scenes import add_scene_actions
from kmeans_gui.ui.commands.view import add_language_menu, add_view_actions
from kmeans_gui.ui.dialogs.keys import KeysDialog
from kmeans_gui.ui.dialogs.messages import DISCARDS, ask
from kmeans_gui.ui.files.document import Document
from kmeans_gui.ui.files.exporter import Exporter
from kmeans_gui.ui.files.opener import Opener
from kmeans_gui.ui.languages import use_language
from kmeans_gui.ui.panels.caption import CaptionPanel
from kmeans_gui.ui.panels.plots import Plots
from kmeans_gui.ui.panels.results import Results
from kmeans_gui.ui.panels.scene_bar import SceneBar
from kmeans_gui.ui.panels.sidebar import sidebar
from kmeans_gui.ui.presenter import Presenter
from kmeans_gui.ui.state.player import DEFAULT_SPEED, Player
from kmeans_gui.ui.state.preferences import preferences, remember_view, with_remembered_view
from kmeans_gui.ui.state.scene_list import SceneList
from kmeans_gui.ui.state.session import Session
from kmeans_gui.ui.state.worker import Worker
from kmeans_gui.ui.widgets.builders import column, holder, row
from kmeans_gui.ui.widgets.style import apply_theme, icon, theme_named

_LEAST_SIZE = QSize(900, 460)
_FRAME = QSize(4, 36)  # room for the title bar and borders


class Window(QMainWindow):
    closed = Signal()

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self.setWindowIcon(icon("app"))
        self.setAcceptDrops(True)
        self.setMinimumSize(_LEAST_SIZE)
        # A click anywhere but in a field brings the keys back to the window.
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self._may_close, self._sizes = False, list[int]()
        # Styled before it has children, so that each is polished once, and only when it is shown.
        self._theme_name = str(preferences().value("theme", "system"))
        apply_theme(self, theme_named(self._theme_name), 1.0)
        self._build(settings)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self.apply_theme)
        geometry = preferences().value("geometry")
        if not (isinstance(geometry, QByteArray) and self.restoreGeometry(geometry)):
            self.resize(QSize(1280, 720).boundedTo(self.screen().availableSize() - _FRAME))
        self.session.start()

    def _build(self, settings: Settings) -> None:
        """All that has words in it."""
        self._step: tuple[Frame, Step] | None = None
        self.setMenuBar(QMenuBar())
        others = self.children()
        self.session = session = Session(self, with_remembered_view(settings))
        self.player = Player(session)
        self.plot, self.scene_list = Plot(session, self.player), SceneList(session)
        self.document = Document(self, session, self.scene_list)
        self._add_actions()
        self._lay_out()
        self.presenter = Presenter(self, session, self.scene_list, self.commands)
        session.hide_while_presenting(self.menuBar(), self.sidebar)
        session.presenting_changed.connect(self._present)
        self.player.set_speed(int(str(preferences().value("speed", DEFAULT_SPEED, int))))
        self._choose_theme(self._theme_name)
        self.setFocus()
        self._parts = [child for child in self.children() if child not in others]

    def _change_language(self, name: str) -> None:
        """The same window and the same work, built again."""
        self.settle()
        self._wind_up()
        for action in self.actions():
            self.removeAction(action)
        # They are deleted later, since one of them is calling this.
        document, self._discarded = self.document, QWidget()
        self.takeCentralWidget()
        for part in self._parts:
            part.setParent(self._discarded)
        self._discarded.deleteLater()
        use_language(name)
        self._build(self.session.settings)
        self.document.take_over(document)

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

    @property
    def labels(self) -> Ints:
        """The cluster of each row that was given, from 0; -1 if it has none."""
        self.settle()
        assert self.session.frame is not None
        return self.session.frame.labels_by_row

    def settle(self) -> None:
        """Finish pending work and animations now."""
        while True:
            for plot in (self.plot, self.plots.pinned):
                plot.finish_glide()
                plot.want_points()
            if not Worker.at_work:
                return
            next(iter(Worker.at_work)).settle()

    def _add_actions(self) -> None:
        self.commands = actions = Actions(self)
        session, scene_list, file_menu = self.session, self.scene_list, actions.menus["file"]
        self.opener = Opener(self, session, actions, self.document)
        file_menu.addSeparator()
        add_scene_actions(actions, self, session, scene_list, self.document)
        self.exporter = Exporter(self, session, actions, scene_list, self.document)
        file_menu.addSeparator()
        actions.add(file_menu, "quit", tr("&Quit"), "Ctrl+Q", tr("Close the window"), self.close)
        actions["quit"].setMenuRole(QAction.MenuRole.QuitRole)
        add_run_actions(
            actions, session, self.player, lambda: scene_list if self.session.presenting else None
        )
        add_search_actions(actions, self, session)
        add_edit_actions(actions, session, self.plot)
        add_exercise_actions(actions, self, session, self.exporter.save_as)
        add_view_actions(actions, session, self.plot, self._choose_theme)
        add_language_menu(actions, self._change_language)
        actions.add(
            actions.menus["help"], "keys", tr("&Keys"), "F1 ?", tr("List the keys"), self._list_keys
        )

    def _lay_out(self) -> None:
        session, actions = self.session, self.commands
        workers = self.opener.worker, self.exporter.worker, self.document.worker
        self.sidebar = sidebar(session, actions)
        self.scene_bar = SceneBar(session, self.scene_list, actions, self.document.is_lesson)
        self.plots = Plots(session, self.plot, actions)
        self.caption_panel = CaptionPanel(session, self.player, actions, self.scene_list, *workers)
        self.results = Results(session, actions)
        middle = column(self.scene_bar, self.plots, self.caption_panel, gap=7)
        middle.setStretch(1, 1)
        self.across = QSplitter(Qt.Orientation.Horizontal, childrenCollapsible=False, handleWidth=7)
        self.across.addWidget(holder(middle))
        self.across.addWidget(self.results)
        self.across.setSizes([6720, 3000])  # shares of the width
        self.setCentralWidget(holder(row(self.sidebar, self.across, gap=7, margins=(7, 7))))

    def _present(self, on: bool) -> None:
        self.setMinimumSize(QSize(640, 400) if on else _LEAST_SIZE)
        self._sizes = self.across.sizes() if on else self._sizes
        self.across.setSizes([6700, 3300] if on else self._sizes)
        self.apply_theme()

    def _list_keys(self) -> None:
        KeysDialog(self, self.commands).open()

    def _choose_theme(self, name: str) -> None:
        self._theme_name = name if name in ("light", "dark") else "system"
        self.commands[f"theme_{self._theme_name}"].setChecked(True)
        self.apply_theme()

    def apply_theme(self) -> None:
        session = self.session
        session.theme, session.scale = theme_named(self._theme_name), self.presenter.scale
        apply_theme(self, session.theme, session.scale)
        session.theme_changed.emit()

    def event(self, event: QEvent) -> bool:
        overriding = event.type() == QEvent.Type.ShortcutOverride
        if (
            overriding
            and isinstance(event, QKeyEvent)
            and control_keeps_key(self.focusWidget(), event)
        ):
            event.accept()
            return True
        return super().event(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.results.setMinimumWidth(
            min(max(self.width() - 724, 176), 333) if not self.session.presenting else 0
        )
        if self.presenter.scale != self.session.scale:  # a projector may be plugged in at any time
            self.apply_theme()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            if self.session.presenting and not self.plot.pointer.holding:
                self.presenter.toggle()
            self.plot.pointer.release(keep=False)
            self.setFocus()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if event.mimeData().hasUrls() or event.mimeData().hasText():
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self.opener.take(event.mimeData())

    def close_unasked(self, *, keep_copy: bool) -> None:
        """With `keep_copy`, unsaved work is offered back by the next window."""
        self._may_close = True
        self.document.worker.settle()
        if keep_copy:
            self.document.recovery.keep_now()
            self.document.recovery.release()
        self.close()

    def _close_when_done(self, worker: Worker) -> None:
        def stop() -> None:
            worker.stop()
            self.close()

        def done() -> None:
            if not (isValid(box) and box.isVisible()):
                return
            box.done(0)
            if worker.succeeded:  # a failure's message must be seen
                QTimer.singleShot(0, self, self.close)

        text = tr("A file is still being written. The window will close when it is done.")
        answer = tr("Stop it and close"), DISCARDS, stop
        box = ask(self, "kmeans-gui", text, answer, cancel=tr("Keep the window open"))
        worker.busy_changed.connect(done, Qt.ConnectionType.SingleShotConnection)

    def closeEvent(self, event: QCloseEvent) -> None:
        self.player.pause()
        self.session.end_gesture()
        writing = [each for each in (self.exporter.worker, self.document.worker) if each.busy]
        if writing and not self._may_close:
            event.ignore()
            self._close_when_done(writing[0])
            return
        if self.document.unsaved and not self._may_close:
            event.ignore()
            self.document.after_asking(lambda: self.close_unasked(keep_copy=False))
            return
        self._wind_up()
        self.closed.emit()

    def _wind_up(self) -> None:
        self.player.pause()
        self.session.end_gesture()
        if self.session.presenting:
            self.presenter.toggle()
        self.plot.finish_glide()
        for dialog in self.findChildren(QDialog):
            dialog.done(0)
        self.document.recovery.discard()
        for worker in self.findChildren(Worker):
            worker.stop()
        stored = preferences()
        stored.setValue("geometry", self.saveGeometry())
        stored.setValue("theme", self._theme_name)
        stored.setValue("speed", self.player.speed)
        if not self.scene_list.scenes:  # a demo's view is its author's choice, not this user's
            remember_view(self.session.settings.view)

"""Presenter mode: full screen, large type, and the keys that a clicker has."""

from functools import partial

from PySide6.QtCore import QByteArray, QEvent, QObject, Qt
from PySide6.QtGui import QActionGroup, QGuiApplication, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu, QWidget

from kmeans_gui.engine.methods import METHODS
from kmeans_gui.i18n import tr
from kmeans_gui.model import intents
from kmeans_gui.ui.commands.actions import Actions
from kmeans_gui.ui.state.preferences import preferences
from kmeans_gui.ui.state.scene_list import SceneList
from kmeans_gui.ui.state.session import Session
from kmeans_gui.ui.widgets.builders import literal

_LAID_OUT_FOR = 500  # the height at which the ordinary type would be large enough
_SET_ASIDE = ("move", "paint", "erase", "faster")  # their keys mean something else here


class _Blank(QWidget):
    """Any key or click brings the picture back, and does nothing else."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self.setStyleSheet("background: black")
        self.setCursor(Qt.CursorShape.BlankCursor)
        self.hide()

    def cover(self) -> None:
        self.setGeometry(0, 0, 16_000, 16_000)
        self.show()
        self.raise_()
        self.setFocus()

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.KeyPress, QEvent.Type.MouseButtonPress):
            self.window().setFocus()
            self.hide()
        elif event.type() != QEvent.Type.ShortcutOverride:
            return super().event(event)
        event.accept()
        return True


class Presenter(QObject):
    def __init__(
        self, window: QMainWindow, session: Session, scene_list: SceneList, actions: Actions
    ) -> None:
        super().__init__(window)
        self._window, self._session, self._scene_list, self._actions = (
            window,
            session,
            scene_list,
            actions,
        )
        self._geometry, self._keys = QByteArray(), dict[str, list[QKeySequence]]()
        self.blank, self.methods, menu = _Blank(window), QMenu(window), actions.menus["scenes"]
        add = partial(actions.add, menu)
        add(
            "present",
            tr("P&resent"),
            "F5 Ctrl+Return",
            tr("Full screen, from the first scene. Escape leaves."),
            partial(self.toggle, True),
        )
        add(
            "present_here",
            tr("Present from &here"),
            "Shift+F5 Ctrl+Shift+Return",
            tr("Full screen, from what is on screen"),
            self.toggle,
        )
        self.screens = menu.addMenu(tr("Present &on"))
        menu.aboutToShow.connect(self._list_screens)
        add = partial(actions.add, None)
        add(
            "forward",
            tr("Forward"),
            "PgDown Down",
            tr("A step, and after the last one the next scene"),
            scene_list.forward,
        )
        add(
            "backward",
            tr("Backward"),
            "PgUp Up",
            tr("A step back, or the scene before"),
            scene_list.backward,
        )
        self._own = [
            add("blank", tr("While presenting: blank the screen"), "B .", "", self.blank.cover),
            add(
                "choose_method",
                tr("While presenting: change the method"),
                "M",
                "",
                self._offer_methods,
            ),
        ]
        for action in self._own:
            action.setVisible(False)

    @property
    def scale(self) -> float:
        size = self._window.size()
        fitting = round(min(size.height(), size.width() * 0.66) / _LAID_OUT_FOR, 2)
        return max(fitting, 1.0) if self._session.presenting else 1.0

    def toggle(self, from_the_start: bool = False) -> None:
        window, session, actions = self._window, self._session, self._actions
        session.presenting = on = not session.presenting
        for action in self._own:
            action.setVisible(on)
        for name in _SET_ASIDE:
            keys, self._keys[name] = self._keys.get(name, []), actions[name].shortcuts()
            actions[name].setShortcuts(keys)
        self.blank.hide()
        session.presenting_changed.emit(on)
        if on:
            self._geometry, wanted = window.saveGeometry(), preferences().value("screen")
            screen = next(
                (s for s in QGuiApplication.screens() if s.name() == wanted), window.screen()
            )
            if screen is not window.screen():
                window.windowHandle().setScreen(screen)
                window.move(screen.geometry().topLeft())
            window.showFullScreen()
            actions["move"].trigger()
            if from_the_start:
                self._scene_list.go(0)
            session.notify(tr("Space goes on · B blanks · Esc leaves"))
        else:
            window.showNormal()
            window.restoreGeometry(self._geometry)
        window.setFocus()

    def _list_screens(self) -> None:
        self.screens.clear()
        group, wanted = (
            QActionGroup(self.screens),
            preferences().value("screen", self._window.screen().name()),
        )
        for screen in QGuiApplication.screens():
            text = literal(
                "{} ({} × {})".format(screen.model() or screen.name(), *screen.size().toTuple())
            )
            action = self.screens.addAction(
                text, partial(preferences().setValue, "screen", screen.name())
            )
            group.addAction(action).setCheckable(True)
            action.setChecked(screen.name() == wanted)
        self.screens.menuAction().setVisible(len(group.actions()) > 1)

    def _offer_methods(self) -> None:
        self.methods.clear()
        for name, method in METHODS.items():
            choose = partial(
                self._session.change, tr("Method"), partial(intents.with_method, name=name)
            )
            action = self.methods.addAction(literal(method.words.full_title), choose)
            if name == self._session.settings.run.method_name:
                self.methods.setActiveAction(action)
        self.methods.popup(self._window.geometry().center())

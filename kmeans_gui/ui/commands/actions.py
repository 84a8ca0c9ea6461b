"""The window's actions by name, and the menus that hold them."""

from collections.abc import Callable, Iterator

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QComboBox,
    QMainWindow,
    QMenu,
    QSlider,
    QTabBar,
    QWidget,
)

from kmeans_gui.i18n import tr

_Key = Qt.Key
_NAVIGATION = {
    _Key.Key_Left,
    _Key.Key_Right,
    _Key.Key_Up,
    _Key.Key_Down,
    _Key.Key_Home,
    _Key.Key_End,
    _Key.Key_PageUp,
    _Key.Key_PageDown,
}


def control_keeps_key(control: QWidget | None, event: QKeyEvent) -> bool:
    """A control that has the focus keeps the keys that work it, though actions have them too."""
    if event.key() == _Key.Key_Space and isinstance(control, QAbstractButton | QComboBox):
        return True
    if event.key() in _NAVIGATION:
        return isinstance(
            control, QSlider | QTabBar | QComboBox | QAbstractSpinBox | QAbstractItemView
        )
    typing = event.text().isprintable() and bool(event.text())
    return typing and isinstance(control, QAbstractItemView) and bool(control.editTriggers())


class Actions:
    def __init__(self, window: QMainWindow) -> None:
        self._window = window
        self._by_name: dict[str, QAction] = {}
        titles = {
            "file": tr("&File"),
            "edit": tr("&Edit"),
            "view": tr("&View"),
            "run": tr("&Run"),
            "scenes": tr("&Scenes"),
            "lessons": tr("&Lessons"),
            "help": tr("&Help"),
        }
        self.menus = {key: window.menuBar().addMenu(title) for key, title in titles.items()}

    def add(
        self,
        menu: QMenu | None,
        name: str,
        text: str,
        keys: str | QKeySequence.StandardKey,
        tip: str,
        handler: Callable[[], object],
        *,
        checkable: bool = False,
    ) -> QAction:
        """`keys` are separated by spaces."""
        action = QAction(text, self._window, checkable=checkable, toolTip=tip)
        action.setObjectName(name)
        action.setMenuRole(QAction.MenuRole.NoRole)  # or macOS moves it by its words
        action.setShortcuts(
            [QKeySequence(key) for key in keys.split()]
            if isinstance(keys, str)
            else QKeySequence.keyBindings(keys)
        )
        action.triggered.connect(lambda: handler())
        if menu:
            menu.addAction(action)
            menu.setToolTipsVisible(True)
        self._window.addAction(action)  # so that its keys work while the menu bar is hidden
        self._by_name[name] = action
        return action

    def __getitem__(self, name: str) -> QAction:
        return self._by_name[name]

    def __iter__(self) -> Iterator[QAction]:
        return iter(self._by_name.values())

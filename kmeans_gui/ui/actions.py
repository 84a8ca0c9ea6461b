"""The window's actions by name, and the menus that hold them."""

from collections.abc import Callable, Iterator

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

_MENUS = ("&File", "&Edit", "&View", "&Run", "&Help")


class Actions:
    def __init__(self, window: QMainWindow) -> None:
        self._window = window
        self._by_name: dict[str, QAction] = {}
        self.menus = {title.lstrip("&"): window.menuBar().addMenu(title) for title in _MENUS}

    def add(
        self,
        menu: QMenu,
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
        action.setShortcuts(
            [QKeySequence(key) for key in keys.split()]
            if isinstance(keys, str)
            else QKeySequence.keyBindings(keys)
        )
        action.triggered.connect(lambda: handler())
        menu.addAction(action)
        menu.setToolTipsVisible(True)
        self._window.addAction(action)  # so that its keys work while the menu bar is hidden
        self._by_name[name] = action
        return action

    def __getitem__(self, name: str) -> QAction:
        return self._by_name[name]

    def __iter__(self) -> Iterator[QAction]:
        return iter(self._by_name.values())

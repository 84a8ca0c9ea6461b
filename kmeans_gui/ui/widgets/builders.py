"""Small builders, so that every control gets its role, tooltip and accessible name."""

import html
from collections.abc import Callable, Iterable
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import (
    QAbstractButton,
    QBoxLayout,
    QCheckBox,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

_Widget = TypeVar("_Widget", bound=QWidget)
_Layout = TypeVar("_Layout", bound=QBoxLayout)
_Button = TypeVar("_Button", bound=QAbstractButton)
STRETCH = None
Item = QWidget | QLayout | int | None  # a number is a gap


def plain_tip(text: str) -> str:
    """Tooltips guess whether they are markup, so say that this one is, and escape it."""
    return f"<qt>{html.escape(text)}</qt>"


def literal(text: str) -> str:
    """For buttons and menus, where & would mark a shortcut."""
    return text.replace("&", "&&")


def describe(widget: _Widget, name: str, tip: str) -> _Widget:
    widget.setAccessibleName(name)
    widget.setToolTip(plain_tip(tip))
    return widget


def by_tab_only(widget: _Widget) -> _Widget:
    """A click leaves the keys with the window, so that the arrows go on stepping."""
    widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    return widget


def label(text: str = "", role: str = "", *, wrap: bool = False) -> QLabel:
    made = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    made.setProperty("role", role)
    return made


def say(note: QLabel, text: str) -> None:
    """A note takes no room while it has nothing to say."""
    note.setText(text)
    note.setVisible(bool(text))


def button(text: str, tip: str, clicked: Callable[[], object], role: str = "") -> QPushButton:
    made = describe(by_tab_only(QPushButton(text)), text or tip, tip)
    made.setProperty("role", role)
    made.setAutoDefault(False)
    made.clicked.connect(lambda: clicked())
    return made


def action_button(action: QAction, text: str, role: str = "") -> QPushButton:
    return _mirror(action, button(text, action_tip(action), action.trigger, role))


def action_check(action: QAction) -> QCheckBox:
    made = describe(
        by_tab_only(QCheckBox(action.iconText())), action.iconText(), action_tip(action)
    )
    made.clicked.connect(action.trigger)
    return _mirror(action, made)


def action_tip(action: QAction) -> str:
    key = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
    return f"{action.toolTip()} ({key})" if key else action.toolTip()


def _mirror(action: QAction, made: _Button) -> _Button:
    def follow() -> None:
        made.setChecked(action.isChecked())
        if made.isHidden() == action.isVisible() and (made.parent() or not action.isVisible()):
            made.setVisible(action.isVisible())

    made.setCheckable(action.isCheckable())
    made.clicked.connect(follow)
    action.changed.connect(follow)
    follow()
    return made


def _filled(layout: _Layout, items: Iterable[Item], gap: int, margins: tuple[int, int]) -> _Layout:
    layout.setSpacing(gap)
    layout.setContentsMargins(*margins, *margins)
    for item in items:
        if item is None:
            layout.addStretch(1)
        elif isinstance(item, int):
            layout.addSpacing(item)
        elif isinstance(item, QLayout):
            layout.addLayout(item)
        else:
            layout.addWidget(item)
    return layout


def row(*items: Item, gap: int = 6, margins: tuple[int, int] = (0, 0)) -> QHBoxLayout:
    return _filled(QHBoxLayout(), items, gap, margins)


def column(*items: Item, gap: int = 6, margins: tuple[int, int] = (0, 0)) -> QVBoxLayout:
    return _filled(QVBoxLayout(), items, gap, margins)


def holder(layout: QLayout, role: str = "") -> QFrame:
    made = QFrame()
    made.setProperty("role", role)
    made.setLayout(layout)
    return made


def rule() -> QFrame:
    return holder(row(), "rule")

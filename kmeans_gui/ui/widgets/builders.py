"""Small builders, so that every control gets its role, tooltip and accessible name."""

import html
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence, QWheelEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QBoxLayout,
    QButtonGroup,
    QCheckBox,
    QComboBox,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QListWidget,
    QListWidgetItem,
    QPushButton,
    QSlider,
    QStyledItemDelegate,
    QVBoxLayout,
    QWidget,
)

from kmeans_gui.ui.widgets.style import icon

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


class ComboBox(QComboBox):
    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # scrolling a panel must not change whatever passes under the pointer


class Slider(QSlider):
    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


def combo(name: str, tip: str, chosen: Callable[[Any], object]) -> QComboBox:
    """Each item's data is the key that `chosen` gets."""
    made = describe(by_tab_only(ComboBox()), name, tip)
    made.setItemDelegate(QStyledItemDelegate(made))  # the default one ignores the style sheet
    made.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    made.setMaxVisibleItems(14)
    made.activated.connect(lambda index: chosen(made.itemData(index)))
    return made


def gallery(name: str, tip: str, chosen: Callable[[QListWidgetItem], object]) -> QListWidget:
    """Thumbnails, of which a click or Enter chooses one."""
    made = describe(QListWidget(), name, tip)
    made.setViewMode(QListWidget.ViewMode.IconMode)
    made.setMovement(QListWidget.Movement.Static)
    made.setResizeMode(QListWidget.ResizeMode.Adjust)
    made.itemClicked.connect(chosen)
    made.itemActivated.connect(chosen)
    return made


def select(box: QComboBox, key: object) -> None:
    box.setCurrentIndex(box.findData(key))


def offer(box: QComboBox, items: Mapping[Any, str], current: object) -> None:
    box.clear()
    for key, text in items.items():
        box.addItem(text, key)
    select(box, current)


class Fold(QPushButton):
    """A link that shows or hides a part of a form."""

    def __init__(self, text: str, tip: str, part: QWidget) -> None:
        super().__init__(text, autoDefault=False)
        self.setCheckable(True)
        describe(by_tab_only(self), text, tip).setProperty("role", "link")
        self._part = part
        self.toggled.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        self._part.setVisible(self.isChecked())
        self.setIcon(icon("down" if self.isChecked() else "right"))


class Switch(QWidget):
    """A row of small buttons, of which one is down. Each choice is a key, a text and a tip."""

    def __init__(
        self, choices: dict[str, tuple[str, str]], chosen: Callable[[str], object]
    ) -> None:
        super().__init__()
        group = QButtonGroup(self)
        self.buttons = {
            key: button(text, tip, partial(chosen, key), "small")
            for key, (text, tip) in choices.items()
        }
        for each in self.buttons.values():
            each.setCheckable(True)
            group.addButton(each)
        self._lines = row(*self.buttons.values(), STRETCH, gap=3), row(STRETCH, gap=3)
        self._offered = list(self.buttons)
        self.setLayout(column(*self._lines, gap=3))

    def offer(self, keys: list[str]) -> None:
        """Only these. More than fit in a narrow panel go in two lines."""
        if keys != self._offered:
            self._offered, first = keys, 4 if len(keys) <= 4 else (len(keys) + 1) // 2
            for key, each in self.buttons.items():
                line = self._lines[key in keys[first:]]
                for old in self._lines:
                    old.removeWidget(each)
                line.insertWidget(line.count() - 1, each)
                each.setVisible(key in keys)

    def select(self, key: str) -> None:
        self.buttons[key].setChecked(True)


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

"""Controls that choose: menus, galleries, folds and rows of buttons."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import (
    QButtonGroup,
    QComboBox,
    QListWidget,
    QListWidgetItem,
    QPushButton,
    QSlider,
    QStyledItemDelegate,
    QWidget,
)

from kmeans_gui.ui.widgets.builders import STRETCH, button, by_tab_only, column, describe, row
from kmeans_gui.ui.widgets.style import icon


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

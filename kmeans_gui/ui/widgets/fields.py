"""Number fields that take any decimal mark, and rows that can say what is wrong."""

import math
import random
import re
from collections.abc import Callable

from PySide6.QtCore import QLocale, Qt, QTimer
from PySide6.QtGui import QFocusEvent, QKeyEvent, QValidator, QWheelEvent
from PySide6.QtWidgets import QAbstractSpinBox, QLineEdit, QSpinBox, QWidget

from kmeans_gui.errors import InputError
from kmeans_gui.i18n import localized, tr
from kmeans_gui.ui.widgets.builders import button
from kmeans_gui.ui.widgets.style import icon

_PAUSE_IN_TYPING_MS = 600
_LARGEST = 2**31 - 1
_WHOLE = re.compile(r"-?(\d+|\d{1,3}([,.'’\s]\d{3})+)")
_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}(,\d{3})+(\.\d*)?")


def read_number(text: str) -> float:
    """A fraction, or with a decimal point or comma. Only "1,000" is left to the locale."""
    above, slash, below = text.partition("/")
    if slash and "/" not in below and (divisor := read_number(below)):
        return read_number(repr(read_number(above) / divisor))
    plain = text.strip().replace("−", "-")
    grouped = QLocale().decimalPoint() == localized(".") == "." and _THOUSANDS.fullmatch(plain)
    try:
        value = float(plain.replace(",", "" if grouped else "."))
    except ValueError:
        value = math.nan
    if not math.isfinite(value):
        raise InputError(tr("“{text}” is not a finite number.", text=text))
    return value


class WholeField(QSpinBox):
    """Accepts any whole number, so that one out of bounds gets a reason instead of a dead key."""

    def __init__(self, name: str, requested: Callable[[int], bool], *, arrows: bool) -> None:
        super().__init__()
        self.setObjectName(name)
        self.setRange(-_LARGEST, _LARGEST)
        self.setKeyboardTracking(False)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMinimumWidth(40)
        self._grouped, self._requested, self._shown = arrows, requested, 0
        if arrows:
            self.setStepType(QAbstractSpinBox.StepType.AdaptiveDecimalStepType)
        else:
            self.setButtonSymbols(QAbstractSpinBox.ButtonSymbols.NoButtons)
        self._clicked = False
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_IN_TYPING_MS)
        self._pause.timeout.connect(self._try_typed)
        self.lineEdit().textEdited.connect(lambda: self._pause.start())
        self.valueChanged.connect(self._commit)

    def show_value(self, value: int) -> None:
        typing = self.hasFocus() and self.lineEdit().isModified()
        unchanged, self._shown = value == self._shown, value
        being_typed = typing and (unchanged or self.valueFromText(self.text()) == value)
        if not being_typed and (self.value(), self.text()) != (value, self.textFromValue(value)):
            self.blockSignals(True)
            self.setValue(value)
            self.blockSignals(False)

    def _commit(self, value: int) -> None:
        self._pause.stop()
        self.lineEdit().setModified(False)
        if value != self._shown and not self._requested(value):
            self.show_value(self._shown)

    def _try_typed(self) -> None:
        value = self.valueFromText(self.text())
        if _WHOLE.fullmatch(self.text().strip()) and value != self._shown:
            self._requested(value)

    def validate(self, text: str, position: int) -> tuple[QValidator.State, str, int]:
        if _WHOLE.fullmatch(text.strip()):
            return QValidator.State.Acceptable, text, position
        partial = re.fullmatch(r"-?[\d,.'’\s]*", text)
        state = QValidator.State.Intermediate if partial else QValidator.State.Invalid
        return state, text, position

    def fixup(self, text: str) -> str:
        # Deleting a digit of "10,000" leaves "10,00", which still means a whole number.
        return text.replace(",", "") if re.fullmatch(r"\d*(,\d{2,})+", text) else text

    def valueFromText(self, text: str) -> int:
        size = min(int("0" + re.sub(r"\D", "", text)[:18]), _LARGEST)
        return -size if text.strip().startswith("-") else size

    def textFromValue(self, value: int) -> str:
        return localized(f"{value:,}") if self._grouped else str(value)

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._clicked = event.reason() == Qt.FocusReason.MouseFocusReason
        super().focusInEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        super().keyPressEvent(event)
        # Whoever came by Tab goes on by Tab. Whoever clicked wants the stepping keys back.
        if self._clicked and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.window().setFocus()

    def wheelEvent(self, event: QWheelEvent) -> None:
        # Scrolling the panel must not change whatever passes under the pointer.
        if self.hasFocus():
            super().wheelEvent(event)
        else:
            event.ignore()


class DecimalField(QLineEdit):
    def __init__(self, name: str, requested: Callable[[str], object]) -> None:
        super().__init__()
        self.setObjectName(name)
        self._requested, self._shown = requested, ""
        self.editingFinished.connect(self._commit)

    def show_value(self, value: float | None) -> None:
        self._shown = "" if value is None else localized(f"{value:.10g}")
        self.setText(self._shown)

    def _commit(self) -> None:
        if self.text() != self._shown:
            self._requested(self.text())
            self.setText(self._shown)


def dice_button(tip: str, seed: WholeField) -> QWidget:
    def roll() -> None:
        seed.setValue(
            random.Random().choice([value for value in range(1000) if value != seed.value()])
        )

    dice = button("", tip, roll, "square")
    dice.setIcon(icon("dice"))
    return dice

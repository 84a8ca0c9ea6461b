"""The Algorithm tab: pseudocode with the current line lit, and the objective."""

from functools import cache

from PySide6.QtCore import QByteArray, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QWidget

from kmeans_gui.files import RESOURCES
from kmeans_gui.graphics.marks import NO_PEN
from kmeans_gui.graphics.paint import color, font
from kmeans_gui.graphics.palette import mix
from kmeans_gui.model.frame import Frame
from kmeans_gui.model.numbers import number
from kmeans_gui.ui.state.session import Session

_WIDTH, _LINE, _FORM = 310, 21, 64
_LIT = {"pick": 0, "start": 0, "assign": 2, "move": 2, "update": 3, "merge": 3}


@cache
def _formula(name: str, ink: int) -> QSvgRenderer:
    drawing = (RESOURCES / "formulas" / f"{name}.svg").read_bytes()
    return QSvgRenderer(QByteArray(drawing.replace(b"currentColor", b"#%06x" % ink)))


def lit_line(frame: Frame) -> int:
    return 4 if frame.step.ending else _LIT[frame.step.phase]


class Pseudocode(QWidget):
    """Drawn to fill its space, so that it grows for the back of the room."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.setAccessibleName("The algorithm and its objective")
        session.shown.connect(lambda: self.update())

    def paintEvent(self, event: QPaintEvent) -> None:
        frame, theme = self._session.frame, self._session.theme
        if frame is None:
            return
        words = frame.method.words
        height = 16 + _LINE * (len(words.pseudocode) + 1) + _FORM * len(words.formulas) + 10
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            scale = min(self.width() / _WIDTH, self.height() / height)
            painter.scale(scale, scale)
            line = QRectF(8, 8, _WIDTH - 16, _LINE)
            for index, text in enumerate(words.pseudocode):
                lit = index == lit_line(frame)
                painter.setPen(NO_PEN)
                painter.setBrush(color(int(mix(theme.card, theme.accent, 0.18 * lit))))
                painter.drawRoundedRect(line, 4, 4)
                painter.setFont(font(14, bold=lit))
                painter.setPen(color(theme.ink if lit else theme.muted))
                painter.drawText(line.adjusted(6, 0, 0, 0), Qt.AlignmentFlag.AlignVCenter, text)
                line.translate(0, _LINE)
            cost = "" if frame.step.cost is None else f" = {number(frame.step.cost)}"
            painter.setFont(font(14, bold=True))
            painter.setPen(color(theme.ink))
            painter.drawText(QPointF(14, line.top() + 24), f"The {words.objective} J{cost}")
            painter.setFont(font(11))
            painter.setPen(color(theme.muted))
            for index, (title, _) in enumerate(words.formulas):
                name = f"{frame.settings.run.method_name}-{index + 1}"
                top, formula = line.top() + 34 + index * _FORM, _formula(name, theme.ink)
                painter.drawText(
                    QRectF(0, top, _WIDTH - 14, 14), Qt.AlignmentFlag.AlignRight, title
                )
                place = QRectF(QPointF(), formula.viewBoxF().size())
                place.moveCenter(QPointF(14 + place.width() / 2, top + _FORM / 2 + 5))
                formula.render(painter, place)

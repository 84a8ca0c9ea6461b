"""The pseudocode with the current line lit, and the objective."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter

from kmeans_gui.engine.method import Words
from kmeans_gui.graphics.formulas import Formula, typeset
from kmeans_gui.graphics.marks import NO_PEN
from kmeans_gui.graphics.paint import color, font
from kmeans_gui.graphics.palette import Theme, mix
from kmeans_gui.i18n import tr
from kmeans_gui.model.captions import objective_figure
from kmeans_gui.model.frame import Frame

_LINE, _FORMULA_PIXELS = 21, 17
_LIT = {"assign": 2, "move": 2, "update": 3}


def lit_line(frame: Frame) -> int:
    """-1 while the run has labels but no centroids yet."""
    if story := frame.step.story:
        return story.line
    return 4 if frame.step.ending else -1 if frame.entry.groups else _LIT.get(frame.step.phase, 0)


def typeset_objective(words: Words) -> list[tuple[str, Formula]]:
    made = ((tr(title), typeset(f"J={tex}")) for title, tex in words.formulas)
    return [(title, formula) for title, formula in made if formula]


def draw_pseudocode(
    painter: QPainter, area: QRectF, frame: Frame, theme: Theme, formulas: list[tuple[str, Formula]]
) -> None:
    """It fills the area. Further forms of the objective are left out rather than shrink it all."""
    lines, metrics = frame.method.words.pseudocode.splitlines(), QFontMetricsF(font(14, bold=True))
    widths = [
        *map(metrics.horizontalAdvance, lines),
        *(each.box[2] * _FORMULA_PIXELS for _, each in formulas),
    ]
    width, height = max(widths) + 16, _LINE * (len(lines) + 1.5)
    shown: list[tuple[str, Formula]] = []
    for title, formula in formulas:
        more = formula.box[3] * _FORMULA_PIXELS + 16
        if not shown or (height + more) * 0.92 * area.width() / width <= area.height():
            height += more
            shown.append((title, formula))
    scale = min(area.width() / width, area.height() / height)
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.translate(area.topLeft())
    painter.scale(scale, scale)
    line = QRectF(0, 0, area.width() / scale, _LINE)
    for index, text in enumerate(lines):
        lit = index == lit_line(frame)
        painter.setPen(NO_PEN)
        painter.setBrush(color(int(mix(theme.card, theme.accent, 0.18 * lit))))
        painter.drawRoundedRect(line, 4, 4)
        painter.setFont(font(14, bold=lit))
        painter.setPen(color(theme.ink if lit else theme.muted))
        painter.drawText(line.adjusted(6, 0, 0, 0), Qt.AlignmentFlag.AlignVCenter, text)
        line.translate(0, _LINE)
    painter.setFont(font(14, bold=True))
    painter.setPen(color(theme.ink))
    painter.drawText(
        QPointF(6, line.top() + 22), objective_figure(frame) or frame.method.words.objective
    )
    top = line.top() + 1.5 * _LINE
    for title, formula in shown:
        painter.setFont(font(12))
        painter.setPen(color(theme.muted))
        painter.drawText(
            QRectF(0, top - 2, line.width() - 6, 16), Qt.AlignmentFlag.AlignRight, title
        )
        formula.draw(
            painter,
            QPointF(6, top + 13 - formula.box[1] * _FORMULA_PIXELS),
            _FORMULA_PIXELS,
            theme.ink,
        )
        top += formula.box[3] * _FORMULA_PIXELS + 16
    painter.restore()

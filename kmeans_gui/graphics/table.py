"""A table of text, for exports."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter

from kmeans_gui.graphics.marks import draw_dot
from kmeans_gui.graphics.paint import color, font, pen
from kmeans_gui.graphics.palette import Theme
from kmeans_gui.model.tables import TextTable

_ROW, _GAP, _PIXELS = 22, 12, 13


def draw_table(
    painter: QPainter,
    area: QRectF,
    table: TextTable,
    theme: Theme,
    colors: Sequence[int] = (),
    *,
    ruled: bool = False,
) -> None:
    """It shrinks a little to fit, and then leaves rows out. `colors` mark the first rows."""
    metrics, rows = (
        QFontMetricsF(font(_PIXELS, bold=bool(table.marked))),
        [table.headers, *table.rows],
    )
    widths = np.array(
        [
            min(max(map(metrics.horizontalAdvance, cells)), 150 if len(table.headers) > 2 else 400)
            + _GAP
            for cells in zip(*rows, strict=True)
        ]
    )
    widths[1:] = widths[1:].max() if ruled else widths[1:]
    widths[0] += (indent := 18 * bool(len(colors)))
    scale = max(min(area.width() / widths.sum(), area.height() / _ROW / len(rows), 1), 0.7)
    widths *= area.width() / scale / widths.sum()
    if len(rows) > (most := max(int(area.height() / scale / _ROW), 3)):
        rows[most - 2 : -1] = [["…"]]  # the last may be a total, or the noise
        colors, table = colors[: most - 3], table._replace(marked=table.marked[: most - 3])
    painter.save()
    painter.translate(area.topLeft())
    painter.scale(scale, scale)
    for row, cells in enumerate(rows):
        painter.setPen(pen(theme.unassigned if ruled else theme.grid if row else theme.line))
        for x in widths.cumsum()[:-1].tolist() * ruled:  # cells to write in
            painter.drawLine(QPointF(x, row * _ROW), QPointF(x, (row + 1) * _ROW))
        painter.drawLine(QPointF(0, (row + 1) * _ROW), QPointF(widths.sum(), (row + 1) * _ROW))
        if 0 < row <= len(colors) and len(cells) > 1:
            draw_dot(painter, QPointF(7, (row + 0.5) * _ROW), 5, colors[row - 1], colors[row - 1])
        for column, text in enumerate(cells):
            marked = 0 < row <= len(table.marked) and table.marked[row - 1] == column and column > 0
            cell = QRectF(widths[:column].sum(), row * _ROW, widths[column], _ROW)
            if marked:
                painter.fillRect(
                    cell.adjusted(3 - ruled, 2, -2 * ruled, -2),
                    color(theme.accent, 0.16 + 0.1 * ruled),
                )
            cell.adjust(6 if column else indent, 0, -3, 0)
            painter.setFont(font(_PIXELS, bold=marked))
            painter.setPen(color(theme.ink if row else theme.muted))
            side = Qt.AlignmentFlag.AlignRight if column else Qt.AlignmentFlag.AlignLeft
            text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, cell.width())
            painter.drawText(cell, side | Qt.AlignmentFlag.AlignVCenter, text)
    painter.restore()

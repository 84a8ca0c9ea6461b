"""Places labels around their marks, clear of the other marks and of each other."""

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter

from kmeans_gui.arrays import Floats
from kmeans_gui.graphics.marks import draw_tag
from kmeans_gui.graphics.palette import Theme

# Corners first, and then sides. Up is negative.
_WAYS = np.array([(1, -1), (-1, -1), (1, 1), (-1, 1), (1.3, 0), (-1.3, 0), (0, -1.4), (0, 1.4)])


def draw_labels(
    painter: QPainter,
    marks: Floats,
    texts: list[str],
    taken: Floats,
    size: int,
    reach: float,
    theme: Theme,
) -> Floats:
    """A negative `reach` prefers the lower left. Returns `taken`, with the labels' places."""
    for mark, text in zip(marks, texts, strict=True):
        places = mark + _WAYS * reach
        others = taken[np.hypot(*(taken - mark).T) > 1e-6]
        room = np.hypot(*(places[:, None] - others).T).min(axis=0, initial=1.6 * abs(reach))
        x, y = middle = places[room.argmax()]
        draw_tag(painter, QPointF(x - 0.33 * size * len(text), y + 0.37 * size), text, size, theme)
        taken = np.vstack((taken, middle))
    return taken

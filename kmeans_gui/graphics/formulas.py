"""Typeset math, alone or between dollar signs in a note."""

import re
from collections.abc import Iterator
from functools import lru_cache
from threading import Lock
from typing import NamedTuple

from PySide6.QtCore import QByteArray, QPointF, QRectF
from PySide6.QtGui import QFont, QFontMetricsF, QPainter
from PySide6.QtSvg import QSvgRenderer

from kmeans_gui.graphics.paint import color

# As in Pandoc, so that "$5 and $6" is money.
_MATH = re.compile(r"\$(?=\S)([^$]{1,400}?)(?<=\S)\$(?!\d)")
_SIZE = 20
_lock = Lock()


class Formula(NamedTuple):
    tex: str
    svg: str
    box: tuple[float, ...]  # left, top, width and height in ems, from the start of the baseline

    def colored(self, rgb: int) -> bytes:
        return self.svg.replace("#010203", f"#{rgb:06x}").encode()

    def draw(self, painter: QPainter, baseline: QPointF, pixels: float, rgb: int) -> None:
        place = QRectF(*(side * pixels for side in self.box)).translated(baseline)
        painter.save()
        QSvgRenderer(QByteArray(self.colored(rgb))).render(painter, place)
        painter.restore()


@lru_cache(maxsize=256)
def typeset(tex: str, inline: bool = False) -> Formula | None:
    """None for a bad formula. The first call takes a third of a second."""
    import ziamath

    with _lock:
        before, ziamath.config.svg2 = ziamath.config.svg2, False  # Qt draws no <symbol>
        try:
            math = ziamath.Latex(tex, size=_SIZE, color="#010203", inline=inline)
            svg = math.svg().replace("<svg ", '<svg stroke-width="0" ')  # or a PDF outlines it
        except Exception:  # its parser raises many kinds of error
            return None
        finally:
            ziamath.config.svg2 = before
    unknown = any("\\" in text for text in math.mathml.itertext()) or tex.count("{") != tex.count(
        "}"
    )
    box = re.search(r'viewBox="([^"]+)"', svg)
    return (
        None
        if unknown or not box
        else Formula(tex, svg, tuple(float(n) / _SIZE for n in box[1].split()))
    )


def has_math(text: str) -> bool:
    return bool(_MATH.search(text))


def pieces(text: str) -> Iterator[str | Formula]:
    for index, piece in enumerate(_MATH.split(text)):
        yield (typeset(piece, True) or f"${piece}$") if index % 2 else piece


def flow(
    text: str, face: QFont, width: float, painter: QPainter | None = None, rgb: int = 0
) -> float:
    """The height of words and formulas wrapped to the width. With a painter, draws them at 0, 0."""
    metrics, pixels = QFontMetricsF(face), face.pixelSize() * 1.12
    lines: list[list[tuple[float, str | Formula]]] = [[]]
    x = 0.0
    for piece in pieces(text):
        for word in [piece] if isinstance(piece, Formula) else re.findall(r"\S+|\s", piece):
            advance = (
                (word.box[0] + word.box[2]) * pixels
                if isinstance(word, Formula)
                else metrics.horizontalAdvance(word)
            )
            breaks = isinstance(word, Formula) or word[0] not in " .,;:?!)"
            if word == "\n" or (x and x + advance > width and breaks):
                lines.append([])
                x = 0
            lines[-1].append((x, word))
            x += advance * (word != "\n")
    y = 0.0
    for line in lines:
        boxes = [word.box for _, word in line if isinstance(word, Formula)]
        y += max([metrics.ascent(), *(-box[1] * pixels for box in boxes)])
        for x, word in line if painter else ():
            assert painter is not None
            if isinstance(word, Formula):
                word.draw(painter, QPointF(x, y), pixels, rgb)
            elif word.strip():
                painter.setFont(face)
                painter.setPen(color(rgb))
                painter.drawText(QPointF(x, y), word)
        y += max([metrics.descent(), *((box[1] + box[3]) * pixels for box in boxes)])
    return y

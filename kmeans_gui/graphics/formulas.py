"""Typeset math, alone or between dollar signs in a title or a note."""

import re
from collections.abc import Iterator
from functools import lru_cache
from threading import Lock
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QByteArray, QPointF, QRectF
from PySide6.QtGui import QFont, QFontMetricsF, QPainter
from PySide6.QtSvg import QSvgRenderer

from kmeans_gui.graphics.paint import color, saved

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

# As in Pandoc, math has no space inside its dollar signs and no digit after them.
# So "$5 and $6" is money. Between double signs, it is displayed on a line of its own.
_MATH = re.compile(
    r"\$\$(?P<displayed>[^$]{1,400})\$\$|\$(?=\S)(?P<inline>[^$]{1,400}?)(?<=\S)\$(?!\d)"
)
_WORD_OR_SPACE = re.compile(r"\S+|\s")
_NEVER_STARTS_A_LINE = " .,;:?!)"
_TYPESET_SIZE = 20
_PLACEHOLDER_COLOR = "#010203"  # is replaced by the theme's, so a formula is typeset only once
_MATH_ENLARGEMENT = 1.12  # the math font's letters are smaller than the text's
# What stands between the parts of these MathML elements, when they are written on one line.
_SIGNS_BETWEEN_PARTS = {
    "msub": "_",
    "msup": "^",
    "msubsup": "_^",
    "munder": "_",
    "munderover": "_^",
    "mfrac": "/",
}
_ziamath_lock = Lock()  # its configuration is shared by all threads


class Box(NamedTuple):
    """A formula's extent in ems, from the start of its baseline. Up is negative."""

    left: float
    top: float
    width: float
    height: float


class Formula(NamedTuple):
    """A piece of TeX, typeset as a drawing."""

    tex: str
    svg: str
    box: Box
    inline: bool  # or else it has a line of its own
    plain: str  # as characters on one line, such as "μ_k"

    def colored(self, rgb: int) -> bytes:
        """Return the SVG file of the formula in the color 0xRRGGBB."""
        return self.svg.replace(_PLACEHOLDER_COLOR, f"#{rgb:06x}").encode()

    def draw(self, painter: QPainter, baseline: QPointF, pixels: float, rgb: int) -> None:
        """Draw the formula from the start of its baseline, with an em of so many pixels."""
        place = QRectF(*(ems * pixels for ems in self.box)).translated(baseline)
        with saved(painter):
            QSvgRenderer(QByteArray(self.colored(rgb))).render(painter, place)


class _Word(NamedTuple):
    """A word, a space or a formula, and where on its line it starts."""

    x: float
    content: str | Formula


@lru_cache(maxsize=256)
def typeset(tex: str, inline: bool = False) -> Formula | None:
    """Return the formula, or None if its TeX is bad. The first call takes a third of a second."""
    import ziamath

    if tex.count("{") != tex.count("}"):
        return None
    with _ziamath_lock:
        used_svg2 = ziamath.config.svg2
        ziamath.config.svg2 = False  # Qt draws no <symbol>
        try:
            math = ziamath.Latex(tex, size=_TYPESET_SIZE, color=_PLACEHOLDER_COLOR, inline=inline)
            svg = math.svg().replace("<svg ", '<svg stroke-width="0" ')  # or a PDF outlines it
        except Exception:  # its parser raises many kinds of error
            return None
        finally:
            ziamath.config.svg2 = used_svg2
    has_unknown_command = any("\\" in text for text in math.mathml.itertext())
    view_box = re.search(r'viewBox="([^"]+)"', svg)
    if has_unknown_command or not view_box:
        return None
    box = Box(*(float(side) / _TYPESET_SIZE for side in view_box[1].split()))
    return Formula(tex, svg, box, inline, plain=_on_one_line(math.mathml))


def _on_one_line(element: "Element") -> str:
    """Return MathML as characters, with brackets around a script or a term of more than one."""
    parts = [_on_one_line(child) for child in element]
    if element.tag == "msqrt":
        return f"√{_bracketed(''.join(parts))}"
    if element.tag not in _SIGNS_BETWEEN_PARTS:
        return "".join([element.text or "", *parts])
    text = _bracketed(parts[0]) if element.tag == "mfrac" else parts[0]
    for sign, part in zip(_SIGNS_BETWEEN_PARTS[element.tag], parts[1:], strict=False):
        text += sign + _bracketed(part)
    return text.replace("^2", "²")


def _bracketed(term: str) -> str:
    return f"({term})" if len(term) > 1 else term


def without_tex(text: str) -> str:
    """Return the text on one line with its formulas as characters, for where none can be drawn."""
    parts = [piece.plain if isinstance(piece, Formula) else piece for piece in pieces(text)]
    return " ".join("".join(parts).split())


def has_math(text: str) -> bool:
    """Return whether some of the text stands between dollar signs."""
    return bool(_MATH.search(text))


def pieces(text: str) -> Iterator[str | Formula]:
    """Yield the text's plain stretches and its formulas in order. Bad TeX stays text."""
    plain_from = 0
    for math in _MATH.finditer(text):
        yield text[plain_from : math.start()]
        if math["inline"]:
            yield typeset(math["inline"], inline=True) or math[0]
        else:
            yield typeset(" ".join(math["displayed"].split())) or math[0]
        plain_from = math.end()
    yield text[plain_from:]


def flow(
    text: str, face: QFont, width: float, painter: QPainter | None = None, rgb: int = 0
) -> float:
    """Return the height of words and formulas wrapped to the width.

    Given a painter, it also draws them from the origin, in the color `rgb`.
    """
    metrics = QFontMetricsF(face)
    em = face.pixelSize() * _MATH_ENLARGEMENT
    y = 0.0
    for line in _wrapped(text, metrics, em, width):
        boxes = [word.content.box for word in line if isinstance(word.content, Formula)]
        ascents = [-box.top * em for box in boxes]
        descents = [(box.top + box.height) * em for box in boxes]
        y += max([metrics.ascent(), *ascents])
        if painter:
            for x, content in line:
                if isinstance(content, Formula):
                    content.draw(painter, QPointF(x, y), em, rgb)
                elif content.strip():
                    painter.setFont(face)
                    painter.setPen(color(rgb))
                    painter.drawText(QPointF(x, y), content)
        y += max([metrics.descent(), *descents])
    return y


def _wrapped(text: str, metrics: QFontMetricsF, em: float, width: float) -> list[list[_Word]]:
    """Return the text's lines. `em` is the size of its formulas, in pixels."""
    lines: list[list[_Word]] = [[]]
    x = 0.0
    follows_display = False
    for content in _words_and_formulas(text):
        if isinstance(content, Formula):
            advance = (content.box.left + content.box.width) * em
            may_start_a_line = True
        elif follows_display and content.isspace():
            continue
        elif content == "\n":
            lines.append([])
            x = 0
            continue
        else:
            advance = metrics.horizontalAdvance(content)
            may_start_a_line = content[0] not in _NEVER_STARTS_A_LINE
        is_display = isinstance(content, Formula) and not content.inline
        needs_a_line = is_display or follows_display or x + advance > width
        if x and needs_a_line and may_start_a_line:
            lines.append([])
            x = 0
        if is_display:
            x = max(width - advance, 0) / 2
        lines[-1].append(_Word(x, content))
        x += advance
        follows_display = is_display
    return lines


def _words_and_formulas(text: str) -> Iterator[str | Formula]:
    for piece in pieces(text):
        if isinstance(piece, Formula):
            yield piece
        else:
            yield from _WORD_OR_SPACE.findall(piece)

"""Turns pages into PNG, GIF, SVG and PDF."""

import io
import re
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np
from PySide6.QtCore import QBuffer, QMarginsF, QRect, QSize, QSizeF
from PySide6.QtGui import QImage, QPageSize, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator

from kmeans_gui import progress
from kmeans_gui.arrays import Bytes
from kmeans_gui.engine.distances import plain_nearest
from kmeans_gui.errors import InputError
from kmeans_gui.graphics.palette import channels
from kmeans_gui.i18n import tr

if TYPE_CHECKING:
    from PIL.Image import Image

DrawPage = Callable[[QPainter], None]
_MOST_GIF_PIXELS = 1_500_000_000  # in all frames, which are held until the file is written
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_GIF_STEP_MS, _GIF_END_MS = 800, 2_500


_Page = TypeVar("_Page")


def counted(pages: Sequence[_Page]) -> Iterator[_Page]:
    for index, page in enumerate(pages):
        progress.report(
            tr("Drawing picture {number} of {count}", number=index + 1, count=len(pages)),
            index / len(pages),
        )
        yield page


def as_image(page: DrawPage, size: tuple[int, int]) -> QImage:
    image = QImage(*size, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        page(painter)
    return image


def as_pillow(page: DrawPage, size: tuple[int, int]) -> "Image":
    from PIL import Image

    image = as_image(page, size).convertToFormat(QImage.Format.Format_RGBX8888)
    return Image.frombytes("RGB", size, bytes(image.constBits()), "raw", "RGBX")


class _Cancellable(io.BytesIO):
    """Pillow reports nothing while it compresses, but it does write now and then."""

    def write(self, data: Any) -> int:
        progress.report(tr("Compressing"))
        return super().write(data)


def png(pages: list[DrawPage], size: tuple[int, int]) -> bytes:
    as_pillow(pages[0], size).save(file := _Cancellable(), "PNG")
    return file.getvalue()


class _Palette:
    """Pillow's own mapping is too coarse to keep the regions' pale tints apart."""

    def __init__(self, sample: Bytes) -> None:
        from PIL import Image

        image = Image.fromarray(sample)
        counts = sorted(image.getcolors(sample.size) or (), reverse=True)
        rest = image.quantize(127, Image.Quantize.FASTOCTREE).getpalette() or []
        self._colors = np.vstack(
            ([rgb for _, rgb in counts[:128]], np.reshape(rest, (-1, 3))[:127])
        )
        self._places = np.zeros(1 << 24, np.uint8)  # of each color seen so far, from 1

    def applied(self, image: QImage) -> "Image":
        from PIL import Image

        pixels = np.frombuffer(image.constBits(), np.uint32) & 0xFFFFFF
        if len(new := np.unique(pixels[self._places.take(pixels) == 0])):
            self._places[new] = (
                plain_nearest(channels(new).astype(float), self._colors.astype(float)) + 1
            )
        made = Image.frombytes(
            "P", image.size().toTuple(), (self._places.take(pixels) - 1).tobytes()
        )
        made.putpalette(self._colors.astype(np.uint8).tobytes())
        return made


def gif(pages: list[DrawPage], size: tuple[int, int], even_ms: int = 0) -> bytes:
    if len(pages) * size[0] * size[1] > _MOST_GIF_PIXELS:
        raise InputError(
            tr(
                "{count} frames of this size are too many for a GIF. Choose a smaller size.",
                count=len(pages),
            )
        )
    # One palette for all frames: nothing flickers, and the costly search is done once.
    samples = [
        np.asarray(as_pillow(pages[i], size))[::3, ::3]
        for i in {0, len(pages) // 3, len(pages) - 1}
    ]
    palette = _Palette(np.vstack(samples))
    frames = (palette.applied(as_image(page, size)) for page in counted(pages))
    durations = [even_ms or _GIF_STEP_MS] * (len(pages) - 1) + [even_ms or _GIF_END_MS]
    next(frames).save(
        file := _Cancellable(),
        "GIF",
        save_all=True,
        append_images=frames,
        duration=durations,
        loop=0,
        optimize=False,
    )
    return file.getvalue()


def svg(pages: list[DrawPage], size: tuple[int, int]) -> bytes:
    buffer, svg = QBuffer(), QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)  # 1.1 can clip
    svg.setOutputDevice(buffer)
    svg.setSize(QSize(*size))
    svg.setViewBox(QRect(0, 0, *size))
    svg.setResolution(96)
    svg.setTitle("K-means")
    with QPainter(svg) as painter:
        pages[0](painter)
    text = _NOT_XML.sub("\ufffd", bytes(buffer.data().data()).decode(errors="replace"))
    return text.replace('font-family="Inter"', 'font-family="Inter, sans-serif"').encode()


def pdf(pages: list[DrawPage], size: tuple[int, int]) -> bytes:
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    pdf = QPdfWriter(buffer)
    pdf.setCreator("kmeans-gui")
    pdf.setResolution(72)
    pdf.setPageSize(
        QPageSize(QSizeF(*size), QPageSize.Unit.Point, "", QPageSize.SizeMatchPolicy.ExactMatch)
    )
    pdf.setPageMargins(QMarginsF())
    with QPainter(pdf) as painter:
        painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
        for index, page in enumerate(counted(pages)):
            if index:
                pdf.newPage()
            page(painter)
    return bytes(buffer.data().data())

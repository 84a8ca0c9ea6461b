"""Writes pictures of a run: PNG, SVG, PDF and GIF. It needs no display and no widgets."""

import io
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
from PySide6.QtCore import QBuffer, QMarginsF, QRect, QSize, QSizeF
from PySide6.QtGui import QImage, QPageSize, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator

from kmeans_gui import progress
from kmeans_gui.errors import InputError
from kmeans_gui.export.slide import Slides
from kmeans_gui.files import replacing
from kmeans_gui.graphics.palette import LIGHT, Theme
from kmeans_gui.limits import check_whole
from kmeans_gui.model.frame import Frame
from kmeans_gui.model.frame_builder import FrameBuilder
from kmeans_gui.model.scenes import Scene
from kmeans_gui.model.timeline import END

if TYPE_CHECKING:
    from PIL.Image import Image

ExportKind = Literal["picture", "run", "filmstrip"]
DrawPage = Callable[[QPainter], None]
FORMATS: dict[ExportKind, tuple[str, ...]] = {
    "picture": (".png", ".svg", ".pdf"),
    "run": (".gif", ".pdf"),
    "filmstrip": (".png", ".svg", ".pdf"),
}
SIDES = range(200, 8_001)
_MOST_GIF_PIXELS = 1_500_000_000  # in all frames, which are held until the file is written
_MOST_FILM_PICTURES = 20
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_GIF_STEP_MS, _GIF_END_MS = 800, 2_500


@dataclass(frozen=True)
class Export:
    scenes: Sequence[Scene]  # a picture and a filmstrip are of the first
    kind: ExportKind
    theme: Theme = LIGHT
    size: tuple[int, int] = (1280, 720)
    plot_only: bool = False
    on_screen: Frame | None = None  # saves working a picture out again

    def write(self, path: Path) -> None:
        suffix = path.suffix.lower()
        if suffix not in FORMATS[self.kind]:
            raise InputError(
                f"This can be saved as {', '.join(FORMATS[self.kind])}, not as “{path.name}”."
            )
        for side in self.size:
            check_whole(side, "A picture's side", SIDES[0], SIDES[-1])
        with replacing(path) as scratch:
            encode = {".png": _png, ".svg": _svg, ".pdf": _pdf, ".gif": _gif}[suffix]
            # Qt's writers fail silently on a full disk, so they write to memory.
            scratch.write_bytes(encode(self.pages(), self.size))

    def pages(self) -> list[DrawPage]:
        slides, builder, first = (
            Slides(self.theme, self.size, self.plot_only),
            FrameBuilder(),
            self.scenes[0],
        )

        def page(scene: Scene, position: int) -> DrawPage:
            def draw(painter: QPainter) -> None:
                if self.kind == "run":  # with the whole curve known, its axes hold still
                    builder.frame(scene.settings, END)
                slides.draw(painter, scene, builder.frame(scene.settings, position))

            return draw

        shown = self.on_screen
        if (
            self.kind == "picture"
            and shown
            and (shown.settings, shown.reached) == (first.settings, first.position)
        ):
            return [lambda painter: slides.draw(painter, first, shown)]
        if self.kind == "picture":
            return [page(first, first.position)]
        if self.kind == "filmstrip":
            frames = _film(builder, first)
            return [lambda painter: slides.draw_filmstrip(painter, first, frames)]
        ends = [builder.frame(scene.settings, END).reached for scene in self.scenes]
        return [
            page(scene, position)
            for scene, end in zip(self.scenes, ends, strict=True)
            for position in range(min(scene.position, end), end + 1)
        ]


def _film(builder: FrameBuilder, scene: Scene) -> list[Frame]:
    """The start, each update and the end; of a long run, mostly the early ones."""
    last = builder.frame(scene.settings, END)
    phases = [entry.step.phase for entry in last.entries]
    wanted = sorted(
        {last.position, *(i for i, phase in enumerate(phases) if phase not in ("pick", "assign"))}
    )
    if len(wanted) > _MOST_FILM_PICTURES:
        kept = np.unique(np.geomspace(1, len(wanted), _MOST_FILM_PICTURES).round().astype(int))
        wanted = [wanted[index - 1] for index in kept]
    return [builder.frame(scene.settings, position) for position in wanted]


def _counted(pages: list[DrawPage]) -> Iterator[DrawPage]:
    for index, page in enumerate(pages):
        progress.report(f"Drawing picture {index + 1} of {len(pages)}", index / len(pages))
        yield page


def as_image(page: DrawPage, size: tuple[int, int]) -> QImage:
    image = QImage(*size, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        page(painter)
    return image


def _pillow(page: DrawPage, size: tuple[int, int]) -> "Image":
    from PIL import Image

    image = as_image(page, size).convertToFormat(QImage.Format.Format_RGBX8888)
    return Image.frombytes("RGB", size, bytes(image.constBits()), "raw", "RGBX")


class _Cancellable(io.BytesIO):
    """Pillow reports nothing while it compresses, but it does write now and then."""

    def write(self, data: Any) -> int:
        progress.report("Compressing")
        return super().write(data)


def _png(pages: list[DrawPage], size: tuple[int, int]) -> bytes:
    _pillow(pages[0], size).save(file := _Cancellable(), "PNG")
    return file.getvalue()


def _gif(pages: list[DrawPage], size: tuple[int, int]) -> bytes:
    from PIL import Image

    if len(pages) * size[0] * size[1] > _MOST_GIF_PIXELS:
        raise InputError(
            f"{len(pages)} frames of this size are too many for a GIF. Choose a smaller size."
        )
    # One palette for all frames: nothing flickers, and the costly search is done once.
    samples = [
        np.asarray(_pillow(pages[i], size))[::3, ::3] for i in {0, len(pages) // 3, len(pages) - 1}
    ]
    palette = Image.fromarray(np.vstack(samples)).quantize(255, Image.Quantize.FASTOCTREE)
    frames = (
        _pillow(page, size).quantize(palette=palette, dither=Image.Dither.NONE)
        for page in _counted(pages)
    )
    durations = [_GIF_STEP_MS] * (len(pages) - 1) + [_GIF_END_MS]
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


def _svg(pages: list[DrawPage], size: tuple[int, int]) -> bytes:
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


def _pdf(pages: list[DrawPage], size: tuple[int, int]) -> bytes:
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
        for index, page in enumerate(_counted(pages)):
            if index:
                pdf.newPage()
            page(painter)
    return bytes(buffer.data().data())

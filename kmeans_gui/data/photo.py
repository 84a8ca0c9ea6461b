"""An image as points in color space."""

import math
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from kmeans_gui.arrays import Bytes
from kmeans_gui.data import image_file
from kmeans_gui.data.dataset import Dataset, Note, Source
from kmeans_gui.errors import InputError
from kmeans_gui.i18n import tr, trn

CLUSTERED_PIXELS = 250_000


@dataclass(frozen=True, eq=False)
class Photo(Source):
    name: str
    raw: bytes
    full_size: tuple[int, int]
    reduced: Bytes  # height x width x RGBA, picked from the pixels so that no color is made up
    smooth: Bytes  # the same size, for showing the original
    metadata: tuple[str, ...]  # what the file holds besides pixels, in words
    path: Path | None = None

    @classmethod
    def of(cls, name: str, raw: bytes, path: Path | None = None) -> "Photo":
        from PIL.Image import Resampling

        image = image_file.decode(raw)
        shrink = min(math.sqrt(CLUSTERED_PIXELS / (image.width * image.height)), 1)
        width, height = (min(max(int(side * shrink), 1), CLUSTERED_PIXELS) for side in image.size)
        reduced, smooth = (
            np.asarray(image.resize((width, height), how))
            for how in (Resampling.NEAREST, Resampling.BOX)
        )
        if not reduced[..., 3].any():
            raise InputError(tr("The image is transparent all over."))
        return cls(name, raw, image.size, reduced, smooth, image_file.metadata(raw), path)

    @cached_property
    def pixels_only(self) -> bytes:
        return image_file.pixels_only(self.raw)

    @property
    def title(self) -> str:
        return self.name

    @property
    def size(self) -> int:
        return self.reduced.size

    @property
    def width(self) -> int:
        return 3

    def dataset(self) -> Dataset:
        pixels = self.reduced.reshape(-1, 4)
        rows, (height, width) = np.flatnonzero(pixels[:, 3]), self.reduced.shape[:2]
        notes = []
        if (width, height) != self.full_size:
            full = " × ".join(map(str, self.full_size))
            text = tr(
                "A {width} × {height} copy is clustered. Saving colors all of {full}.",
                width=width,
                height=height,
                full=full,
            )
            notes.append(Note(text))
        if skipped := len(pixels) - len(rows):
            notes.append(
                Note(
                    trn(
                        "Skipped {n} transparent pixel.", "Skipped {n} transparent pixels.", skipped
                    )
                )
            )
        colors = pixels[rows, :3].astype(np.float64)
        return Dataset(
            colors,
            (tr("red"), tr("green"), tr("blue")),
            rows=rows,
            skipped=skipped,
            notes=tuple(notes),
        )

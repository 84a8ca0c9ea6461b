"""An image as points in color space."""

import io
import math
import warnings
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from kmeans_gui.arrays import Bytes
from kmeans_gui.data.dataset import Dataset, Source
from kmeans_gui.errors import InputError

if TYPE_CHECKING:
    from PIL.Image import Image

MAX_PIXELS = 50_000_000
CLUSTERED_PIXELS = 250_000


def decode(raw: bytes) -> "Image":
    """Upright, as RGBA, at full size."""
    from PIL import Image, ImageOps

    too_large = InputError(f"It has more pixels than the limit of {MAX_PIXELS:,}.")
    try:
        with warnings.catch_warnings(action="ignore"):
            image: Image.Image = Image.open(io.BytesIO(raw), formats=("PNG", "JPEG"))
            if image.width * image.height > MAX_PIXELS:
                raise too_large
            image = ImageOps.exif_transpose(image)
            if image.mode.startswith("I"):  # 16-bit gray, which `convert` would clip
                image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
            return image.convert("RGBA")
    except Image.DecompressionBombError:
        raise too_large from None
    except InputError:
        raise
    except Exception:  # Pillow's decoders raise many kinds of error
        raise InputError("The image is damaged.") from None


@dataclass(frozen=True, eq=False)
class Photo(Source):
    name: str
    raw: bytes
    full_size: tuple[int, int]
    reduced: Bytes  # height x width x RGBA, picked from the pixels so that no color is made up
    smooth: Bytes  # the same size, for showing the original
    path: Path | None = None

    @classmethod
    def of(cls, name: str, raw: bytes, path: Path | None = None) -> "Photo":
        from PIL.Image import Resampling

        image = decode(raw)
        shrink = min(math.sqrt(CLUSTERED_PIXELS / (image.width * image.height)), 1)
        width, height = (min(max(int(side * shrink), 1), CLUSTERED_PIXELS) for side in image.size)
        reduced, smooth = (
            np.asarray(image.resize((width, height), how))
            for how in (Resampling.NEAREST, Resampling.BOX)
        )
        if not reduced[..., 3].any():
            raise InputError("The image is transparent all over.")
        return cls(name, raw, image.size, reduced, smooth, path)

    @property
    def title(self) -> str:
        return self.name

    @property
    def size(self) -> int:
        return self.reduced.size

    def dataset(self) -> Dataset:
        pixels = self.reduced.reshape(-1, 4)
        rows, (height, width) = np.flatnonzero(pixels[:, 3]), self.reduced.shape[:2]
        notes = []
        if (width, height) != self.full_size:
            full = " × ".join(map(str, self.full_size))
            notes.append(f"A {width} × {height} copy is clustered. Saving colors all of {full}.")
        if skipped := len(pixels) - len(rows):
            notes.append(f"Skipped {skipped:,} transparent pixels.")
        colors = pixels[rows, :3].astype(np.float64)
        return Dataset(
            colors, ("red", "green", "blue"), rows=rows, skipped=skipped, notes=tuple(notes)
        )

"""Image files: their pixels as they look, and what else they hold."""

import io
import re
from typing import TYPE_CHECKING

import numpy as np

from kmeans_gui.errors import InputError
from kmeans_gui.i18n import tr

if TYPE_CHECKING:
    from PIL.Image import Image

MAX_PIXELS = 64_000_000
SIGNATURE = re.compile(rb"\x89PNG|\xff\xd8\xff|RIFF....WEBP|II\*\0|MM\0\*|BM....\0{4}", re.S)
_FORMATS = ("PNG", "JPEG", "WEBP", "TIFF", "BMP")
_ORIENTATION, _GPS, _CAMERA = 0x0112, 0x8825, (0x010F, 0x0110, 0x0132, 0x8769)
_SCAN, _COMMENT, _APPLICATION = 0xDA, 0xFE, range(0xE0, 0xF0)


def _open(raw: bytes) -> "Image":
    from PIL import Image

    return Image.open(io.BytesIO(raw), formats=_FORMATS)


def decode(raw: bytes) -> "Image":
    """Upright, in sRGB with alpha, at full size."""
    from PIL import Image, ImageOps

    too_large = InputError(tr("It has more pixels than the limit of {limit:,}.", limit=MAX_PIXELS))
    try:
        image = _open(raw)
        if image.width * image.height > MAX_PIXELS:
            raise too_large
        profile = image.info.get("icc_profile")
        ImageOps.exif_transpose(image, in_place=True)
        if image.mode.startswith("I;16"):  # `convert` would clip it
            image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
        elif image.mode in ("I", "F"):  # measurements, with no fixed white
            values = np.nan_to_num(np.asarray(image, np.float32), posinf=0, neginf=0)
            values -= values.min()
            image = Image.fromarray((values / (values.max() or 1) * 255).astype(np.uint8))
        return _in_srgb(image, profile) if profile else image.convert("RGBA")
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise too_large from None
    except InputError:
        raise
    except Exception:  # Pillow's decoders raise many kinds of error
        raise InputError(tr("The image is damaged.")) from None


def _in_srgb(image: "Image", profile: bytes) -> "Image":
    from PIL import ImageCms

    plain = image.convert("RGBA")
    colors = image.convert({"CMYK": "CMYK", "L": "L", "LA": "L"}.get(image.mode, "RGB"))
    try:
        converted = ImageCms.profileToProfile(
            colors, io.BytesIO(profile), ImageCms.createProfile("sRGB"), outputMode="RGB"
        )
    except ImageCms.PyCMSError:  # viewers ignore a broken profile too
        return plain
    assert converted is not None
    converted.putalpha(plain.getchannel("A"))
    return converted


def metadata(raw: bytes) -> tuple[str, ...]:
    """In words."""
    image = _open(raw)
    exif, info = image.getexif(), image.info
    texts = (value for value in info.values() if isinstance(value, str))
    found = {
        tr("GPS position"): _GPS in exif,
        tr("camera and date"): any(tag in exif for tag in _CAMERA),
        tr("comments"): any(texts) or any(key in info for key in ("comment", "xmp", "photoshop")),
    }
    return tuple(name for name, present in found.items() if present)


def pixels_only(raw: bytes) -> bytes:
    """A file that decodes to exactly the same pixels, and holds nothing else."""
    image = decode(raw)
    if raw.startswith(b"\xff\xd8"):  # as a PNG, a photo would be ten times as large
        try:
            if decode(bare := _bare_jpeg(raw)).tobytes() == image.tobytes():
                return bare
        except (ValueError, IndexError):
            pass  # an odd layout, which a PNG still holds
    image.info.clear()
    image.save(file := io.BytesIO(), "PNG", compress_level=3)
    return file.getvalue()


def _bare_jpeg(raw: bytes) -> bytes:
    """Pillow can only drop a JPEG's tags by compressing it again, which changes its pixels."""
    from PIL import Image

    exif = Image.Exif()
    exif[_ORIENTATION] = _open(raw).getexif().get(_ORIENTATION, 1)
    upright = exif.tobytes()
    kept, at = [b"\xff\xd8\xff\xe1", (len(upright) + 2).to_bytes(2), upright], 2
    while (marker := raw[at + 1]) != _SCAN:
        segment = raw[at : at + 2 + int.from_bytes(raw[at + 2 : at + 4])]
        about_color = segment[4:].startswith((b"ICC_PROFILE", b"Adobe"))
        if about_color or marker not in (*_APPLICATION, _COMMENT):
            kept.append(segment)
        at += len(segment)
    # Phones append more pictures, and even films, after the end mark.
    return b"".join((*kept, raw[at : raw.index(b"\xff\xd9", at) + 2]))

"""The two themes, and a color for each cluster."""

import colorsys
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

Colors = NDArray[np.uint32]  # 0xRRGGBB


@dataclass(frozen=True, eq=False)
class Theme:
    name: str
    window: int
    card: int
    ink: int
    muted: int
    line: int
    grid: int
    hover: int
    accent: int
    on_accent: int
    danger: int
    unassigned: int
    first_clusters: tuple[
        int, ...
    ]  # six of Okabe-Ito, then others that color blindness keeps apart

    def cluster(self, index: int) -> int:
        return _all_clusters(self)[index % 256]


LIGHT = Theme(
    name="light",
    window=0xF3F4F6,
    card=0xFFFFFF,
    ink=0x1B2232,
    muted=0x566074,
    line=0xD8DCE3,
    grid=0xE9EBEF,
    hover=0xEDF1F8,
    accent=0x1F5FD1,
    on_accent=0xFFFFFF,
    danger=0xB42318,
    unassigned=0x7C8698,
    first_clusters=(
        0x0072B2,
        0xE69F00,
        0x009E73,
        0xCC79A7,
        0x56B4E9,
        0xD55E00,
        0x880878,
        0x583808,
        0xB8B868,
        0x2838A8,
    ),
)
DARK = Theme(
    name="dark",
    window=0x111419,
    card=0x1B1F27,
    ink=0xE9ECF2,
    muted=0xA2ABBC,
    line=0x373E4C,
    grid=0x2A303B,
    hover=0x272E3B,
    accent=0x6AA1FF,
    on_accent=0x0C1526,
    danger=0xFF948A,
    unassigned=0x8B95A7,
    first_clusters=(
        0x2B8FD6,
        0xE69F00,
        0x12B388,
        0xD989B6,
        0x9AD8F7,
        0xE8641B,
        0xB838A8,
        0xF8D888,
        0x886838,
        0x7868E8,
    ),
)
THEMES = {theme.name: theme for theme in (LIGHT, DARK)}


@cache
def _all_clusters(theme: Theme) -> tuple[int, ...]:
    colors = list(theme.first_clusters)
    lightest = 0.62 if theme is LIGHT else 0.74
    for index in range(len(colors), 256):
        rgb = colorsys.hls_to_rgb(index * 0.381966 % 1, lightest - 0.13 * (index % 3), 0.58)
        colors.append(int(pack(np.array(rgb) * 255)))
    return tuple(colors)


def channels(colors: Colors | int) -> NDArray[np.uint32]:
    """... x 3: red, green and blue."""
    shifted = np.asarray(colors, np.uint32)[..., None] >> np.array((16, 8, 0), np.uint32)
    return np.asarray(shifted & 255, np.uint32)


def pack(rgb: NDArray[np.number]) -> Colors:
    whole = (rgb + 0.5).astype(np.uint32)
    return np.asarray(whole[..., 0] << 16 | whole[..., 1] << 8 | whole[..., 2], np.uint32)


def mix(first: Colors | int, second: Colors | int, part: float | NDArray[np.floating]) -> Colors:
    """`part` of the way from the first to the second."""
    part = np.asarray(part)[..., None]
    return pack(channels(first) * (1 - part) + channels(second) * part)

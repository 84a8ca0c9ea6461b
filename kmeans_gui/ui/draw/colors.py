"""Which color each star has. The plot, the tables and the exports all ask here."""

from typing import cast

import numpy as np

from kmeans_gui.arrays import Floats, blocks, look_up
from kmeans_gui.data.photo import Photo
from kmeans_gui.demo.frame import Frame
from kmeans_gui.render.palette import Colors, Theme, channels, mix, pack


def is_photo(frame: Frame) -> bool:
    return isinstance(frame.settings.data.source, Photo)


def star_colors(frame: Frame, theme: Theme) -> Colors:
    """A star among an image's pixels is a color itself."""
    if is_photo(frame):
        return pack(frame.pixel_colors)
    return np.array([theme.cluster(color) for color in frame.moment.colors], np.uint32)


def point_colors(frame: Frame, theme: Theme, focus: int | None) -> Colors:
    if frame.chances is not None:
        faint = int(mix(theme.card, theme.unassigned, 0.28))
        ramp = mix(faint, theme.ink, np.linspace(0, 1, 64))
        return ramp.take((frame.chances * 63).astype(np.uint8))
    if frame.labels is None:
        if is_photo(frame):
            return pack(frame.space.dataset.values)
        return np.full(frame.space.n, theme.unassigned, np.uint32)
    palette = star_colors(frame, theme)
    if focus is not None:
        palette = mix(palette, theme.card, 0.75 * (np.arange(len(palette)) != focus))
    grouping, values = frame.step.grouping, frame.space.values
    if grouping is None or not frame.method.shares_points:
        return look_up(palette, frame.labels)
    rgb, blended = channels(palette).T.astype(np.float64), np.empty(len(values), np.uint32)
    for block in blocks(len(values), min(palette.size * values.shape[1], 256)):
        blended[block] = pack((rgb @ cast(Floats, grouping.shares(values[block]))).T)
    return blended

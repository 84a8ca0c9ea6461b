"""Which color each star has. The plot, the tables and the exports all ask here."""

import numpy as np

from kmeans_gui.arrays import blocks, look_up
from kmeans_gui.data.photo import Photo
from kmeans_gui.graphics.palette import Colors, Theme, channels, mix, pack
from kmeans_gui.model.frame import Frame


def is_photo(frame: Frame) -> bool:
    return isinstance(frame.settings.data.source, Photo)


def cluster_colors(frame: Frame, theme: Theme) -> Colors:
    """A star among an image's pixels is a color itself."""
    if is_photo(frame):
        return pack(frame.pixel_colors)
    return np.array([theme.cluster(color) for color in frame.entry.colors], np.uint32)


def point_colors(frame: Frame, theme: Theme, focus: int | None) -> Colors:
    if frame.chances is not None:
        faint = int(mix(theme.card, theme.unassigned, 0.28))
        ramp = mix(faint, theme.ink, np.linspace(0, 1, 64))
        return ramp.take((frame.chances * 63).astype(np.uint8))
    if is_photo(frame) and (frame.labels is None or (frame.projection.space and focus is None)):
        return pack(frame.prepared.dataset.values)
    if frame.labels is None:
        return np.full(frame.prepared.n, theme.unassigned, np.uint32)
    palette = cluster_colors(frame, theme)
    if focus is not None:
        palette = mix(palette, theme.card, 0.75 * (np.arange(len(palette)) != focus))
    assignment, values = frame.step.assignment, frame.prepared.values
    if assignment is None or assignment.responsibilities is None:
        return look_up(
            np.append(palette, np.uint32(theme.unassigned)), frame.labels
        )  # noise is last
    rgb, blended = channels(palette).T.astype(np.float64), np.empty(len(values), np.uint32)
    for block in blocks(len(values), min(palette.size * values.shape[1], 256)):
        blended[block] = pack((rgb @ assignment.responsibilities(values[block])).T)
    return blended

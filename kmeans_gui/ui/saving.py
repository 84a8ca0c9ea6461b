"""Writes a demo so that a kill or a full disk leaves the old file whole."""

from collections.abc import Iterator
from pathlib import Path

from PySide6.QtCore import QSaveFile

from kmeans_gui.demo.file.document import encode
from kmeans_gui.demo.scenes import Scene
from kmeans_gui.errors import InputError
from kmeans_gui.files import MAX_FILE_BYTES


def save_demo(scenes: tuple[Scene, ...], path: Path) -> Iterator[tuple[Scene, ...]]:
    """A job for a worker, which yields the scenes once they are safe."""
    data, file = encode(scenes), QSaveFile(str(path))
    if len(data) > MAX_FILE_BYTES:
        raise InputError("The demo is past the limit of 2 GB. Leave out a scene with large data.")
    if not (
        file.open(QSaveFile.OpenModeFlag.WriteOnly)
        and file.write(data) == len(data)
        and file.commit()
    ):
        raise InputError(f"Cannot save {path}: {file.errorString()}. Your work is still open.")
    yield scenes

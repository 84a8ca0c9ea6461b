"""Regenerates the pictures in docs/: `python -m tests.tools.pictures`."""

import tempfile
from pathlib import Path

from PySide6.QtCore import QSettings
from PySide6.QtTest import QTest

import kmeans_gui
from kmeans_gui.cli import main

FOLDER = Path(__file__).parents[2] / "docs" / "pictures"

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as profile:
        QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, profile)
        window = kmeans_gui.show(seed=3)
        window.resize(1280, 720)
        for action in ("theme_light", *["step"] * 5):
            window.commands[action].trigger()
        QTest.qWait(200)
        window.settle()
        window.grab().save(str(FOLDER / "window.png"))
        window.close()
    main(["export", "--start-seed", "3", "--size", "800x450", "-o", str(FOLDER / "run.gif")])

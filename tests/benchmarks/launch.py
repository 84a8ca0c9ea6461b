import compileall
import subprocess
import sys
from pathlib import Path

import kmeans_gui
from tests.benchmarks.timing import (
    as_long_as,
    header,
    side_by_side,
)

FIRST_PICTURE = """
from PySide6.QtTest import QTest
QTest.qWaitForWindowExposed(window)
window.repaint()
import os
os._exit(0)
"""
OURS = """
from kmeans_gui.cli.inputs import settings_from
from kmeans_gui.cli.options import parse
from kmeans_gui.ui.launch import open_window
window = open_window(settings_from(parse([])), block=False)
"""
PEER = """
import PySide6, numpy, pyqtgraph
app = pyqtgraph.mkQApp()
window = pyqtgraph.PlotWidget()
window.addItem(pyqtgraph.ScatterPlotItem(pos=numpy.random.normal(size=(300, 2))))
window.resize(1280, 720)
window.show()
"""


def run():
    # As pip does on installing, and did for the peer.
    compileall.compile_dir(Path(kmeans_gui.__file__).parent, quiet=1)

    def launcher(script):
        return lambda: subprocess.run([sys.executable, "-c", script + FIRST_PICTURE], check=True)

    ours, peer = side_by_side(launcher(OURS), launcher(PEER), least=15)
    header("Work", "Ours", "Bare pyqtgraph", "As long", "Target")
    as_long_as("Launch to the first picture", ours, peer, 1.4)

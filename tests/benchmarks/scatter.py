"""The peer for frames: a plain pyqtgraph program. It prints seconds by kind of frame."""

import json
import sys
from statistics import median

import numpy as np
from PySide6.QtWidgets import QApplication

# isort: split
import pyqtgraph as pg

from tests.benchmarks.timing import seconds


def frame_times(xy, labels):
    plot = pg.PlotWidget()
    plot.resize(1280, 720)
    parts = [xy[labels == index] for index in np.unique(labels)]
    items = [
        pg.ScatterPlotItem(pen=None, brush=pg.mkBrush(pg.intColor(index)), size=5)
        for index in range(len(parts))
    ]
    for item in items:
        plot.addItem(item)
    plot.show()

    def redraw():
        for item, part in zip(items, parts, strict=True):
            item.setData(pos=part)
        QApplication.processEvents()

    def shown(change):
        return lambda: (change(), plot.viewport().update(), QApplication.processEvents())

    box, runs = plot.getViewBox(), 4 if len(xy) > 10**5 else 12
    frames = {
        "new colors": redraw,
        "Pan": shown(lambda: box.translateBy((0.05, 0.02))),
        "Zoom": shown(lambda: box.scaleBy((0.98, 0.98))),
    }
    times = {
        name: median([seconds(work) for _ in range(runs)][1:]) for name, work in frames.items()
    }
    plot.close()
    return times


if __name__ == "__main__":
    app = QApplication([])
    with np.load(sys.argv[1]) as given:
        print(json.dumps(frame_times(**given)))

"""The peer for frames: a plain pyqtgraph program. It prints the seconds that a redraw takes."""

import sys
from statistics import median

import numpy as np
from PySide6.QtWidgets import QApplication

# isort: split
import pyqtgraph as pg

from tests.benchmarks.timing import seconds


def redraw_time(xy, labels):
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

    times = [seconds(redraw) for _ in range(3 if len(xy) > 10**5 else 12)]
    plot.close()
    return median(times[1:])


if __name__ == "__main__":
    app = QApplication([])
    with np.load(sys.argv[1]) as given:
        print(redraw_time(**given))

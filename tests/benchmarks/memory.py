import subprocess
import sys

from tests.benchmarks.timing import (
    at_most,
    header,
    judged,
)

SCRIPT = """
import resource, sys
from PySide6.QtWidgets import QApplication, QSpinBox
import kmeans_gui
window = kmeans_gui.show(k=8)
window.findChild(QSpinBox, "n_points").setValue(int(sys.argv[1]))
for action in ("step", "step", "step", "run_to_end", "back", "zoom_in", "restart", "step"):
    window.commands[action].trigger()
    window.settle()
    QApplication.processEvents()
window.close()
peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
print(peak / (2**20 if sys.platform == "darwin" else 2**10))
"""


def run():
    header("A whole run in the window, K=8", "Peak memory", "Target")
    for n, target in ((1_000_000, 400), (10_000_000, 2_000)):
        peak = float(subprocess.check_output([sys.executable, "-c", SCRIPT, str(n)]))
        judged(f"{n:,} points", peak, at_most(target, " MB"))

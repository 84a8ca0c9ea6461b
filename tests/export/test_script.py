"""The exported script ends where the run on screen did, whatever set that run apart."""

import runpy

import numpy as np
import pytest

from kmeans_gui.export.script import write_script
from kmeans_gui.model import intents
from kmeans_gui.model.frame_builder import FrameBuilder
from kmeans_gui.model.from_python import settings_for
from kmeans_gui.model.timeline import END

X = np.random.RandomState(0).uniform(0, 10, (80, 2))
PLAIN = settings_for(X, 4, 0)
RUNS = {
    "max_iter": intents.with_stop(PLAIN, max_iter=1),
    "tol": intents.with_stop(PLAIN, tol=5.0),
    "stiffness": settings_for(X, 4, 0, method="soft", stiffness=30),
    "radius": settings_for(X, None, 0, method="dbscan", eps=0.9, min_points=3),
    "neighbors and seed": settings_for(X, 6, 5, method="spectral", neighbors=12),
    "picks": intents.with_run(PLAIN, init="k-means++", seeding=True),
}


@pytest.mark.parametrize("name", RUNS)
def test_the_script_keeps_the_runs_limits_and_parameters(tmp_path, name):
    frame = FrameBuilder().frame(RUNS[name], END)
    write_script(frame, tmp_path / "again.py")
    step = runpy.run_path(str(tmp_path / "again.py"))["step"]
    assert (step.ending, step.iteration) == (frame.step.ending, frame.step.iteration)
    assert (step.labels == frame.labels).all()
    np.testing.assert_allclose(step.centroids, frame.centroids)

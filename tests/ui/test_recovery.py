"""The recovery copy holds all of the work, also what a saved demo leaves out unless ticked."""

from pathlib import Path

import numpy as np

from kmeans_gui.model.file.document import read_demo
from kmeans_gui.ui.state.preferences import preferences
from tests.ui.test_saving import name_cluster, open_people


def test_the_recovery_copy_has_every_column_and_the_latest_names(app, tmp_path):
    open_people(app, tmp_path)
    app.keys("End")
    for name in ("first", "latest"):
        name_cluster(app, 0, name)
        app.window.document.recovery.keep_now()
    (copy,) = Path(preferences().fileName()).parent.glob("recovery/*.kmeans")
    settings = read_demo(copy).screen.settings
    assert [name.text for name in settings.names] == ["latest"]
    opened = app.session.settings.data.source.table
    rows = np.arange(opened.n_rows)
    assert settings.data.source.table.cells(rows) == opened.cells(rows)

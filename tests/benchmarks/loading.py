import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from kmeans_gui.cli.inputs import settings_from
from kmeans_gui.cli.options import parse
from kmeans_gui.data.opening import open_data
from kmeans_gui.export.results import write_labels
from kmeans_gui.model.frame_builder import FrameBuilder
from tests.benchmarks.timing import (
    as_long_as,
    header,
    seconds,
    side_by_side,
)

ROWS = 1_000_000


def run():
    random = np.random.RandomState(0)
    numbers = pd.DataFrame(random.normal(50, 9, (ROWS, 4)), columns=list("abcd"))
    mixed = numbers.round(2).assign(kind=random.choice(["cat", "dog", "newt"], ROWS))
    mixed.loc[::50, "a"] = np.nan
    header("Loading 1M rows", "Ours", "pandas", "As long", "Target")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "table.csv")
        for name, table, options in (
            ("4 columns, all digits", numbers, {}),
            ("4 columns, 2 decimals", numbers.round(2), {}),
            ("with text and gaps", mixed, {}),
            ("semicolons, decimal commas", numbers.round(4), {"sep": ";", "decimal": ","}),
        ):
            table.to_csv(path, index=False, **options)
            ours, peer = side_by_side(
                lambda: open_data(path).dataset(),
                lambda options=options: pd.read_csv(path, **options),
            )
            as_long_as(name, ours, peer, 2)
        for name, table in (("Writing with labels", numbers), ("The same, with text", mixed)):
            table.to_csv(path, index=False)
            frame, out = (
                FrameBuilder().frame(settings_from(parse([str(path)])), 1),
                path.with_stem("out"),
            )
            ours = seconds(partial(write_labels, frame, out))
            peer = seconds(partial(table.assign(cluster=1).to_csv, out, index=False))
            as_long_as(name, ours, peer, 1)
        whole_command(numbers.round(4), path)


def whole_command(table, path):
    """Both are timed from the start of Python."""
    table.to_csv(path, index=False)

    def python(*arguments):
        return partial(
            subprocess.run, [sys.executable, *arguments], check=True, capture_output=True
        )

    ours = python("-m", "kmeans_gui", "fit", path, "-k", "1")
    peer = python("-c", "import pandas, sys; pandas.read_csv(sys.argv[1])", path)
    as_long_as("`kmeans-gui fit -k 1`, the whole command", *side_by_side(ours, peer, least=5), 2)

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
from tests.benchmarks.timing import header, line, seconds, side_by_side

ROWS = 1_000_000


def run():
    random = np.random.RandomState(0)
    numbers = pd.DataFrame(random.normal(50, 9, (ROWS, 4)), columns=list("abcd"))
    mixed = numbers.round(2).assign(kind=random.choice(["cat", "dog", "newt"], ROWS))
    mixed.loc[::50, "a"] = np.nan
    header("Loading 1M rows", "Ours", "pandas", "Ratio", "Target")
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
            line(
                name,
                f"{ours * 1e3:.0f} ms",
                f"{peer * 1e3:.0f} ms",
                f"{ours / peer:.1f}x",
                "at most 2x",
            )
        for name, table in (("Writing with labels", numbers), ("The same, with text", mixed)):
            table.to_csv(path, index=False)
            frame, out = (
                FrameBuilder().frame(settings_from(parse([str(path)])), 1),
                path.with_stem("out"),
            )
            ours = seconds(partial(write_labels, frame, out))
            peer = seconds(partial(table.assign(cluster=1).to_csv, out, index=False))
            line(
                name,
                f"{ours * 1e3:.0f} ms",
                f"{peer * 1e3:.0f} ms",
                f"{ours / peer:.1f}x",
                "at most 1x",
            )

import tempfile
from pathlib import Path

import numpy as np
import pandas as pd

from kmeans_gui.data.opening import open_data
from kmeans_gui.data.tables.table import Reading
from tests.benchmarks.timing import header, line, side_by_side

ROWS = 1_000_000


def run():
    random = np.random.RandomState(0)
    numbers = pd.DataFrame(random.normal(50, 9, (ROWS, 4)), columns=list("abcd"))
    mixed = numbers.round(2).assign(kind=random.choice(["cat", "dog", "newt"], ROWS))
    mixed.loc[::50, "a"] = np.nan
    header("Loading 1M rows", "Ours", "`pandas.read_csv`", "Ratio", "Target")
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
                lambda: open_data(path, Reading()).dataset(),
                lambda options=options: pd.read_csv(path, **options),
            )
            line(
                name,
                f"{ours * 1e3:.0f} ms",
                f"{peer * 1e3:.0f} ms",
                f"{ours / peer:.1f}x",
                "at most 1.5x",
            )

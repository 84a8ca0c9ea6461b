"""`kmeans-gui choose-k`."""

import json
from argparse import Namespace
from collections import deque

from kmeans_gui.cli.options import settings_from
from kmeans_gui.cli.terminal import aligned
from kmeans_gui.demo.choose_k import SILHOUETTE_SAMPLE, study_k
from kmeans_gui.demo.numbers import number
from kmeans_gui.demo.stage import Stage


def choose_k(options: Namespace) -> str:
    options.k = 1  # K is what is being looked for, so the default must not be refused
    settings = settings_from(options)
    space = Stage().space(settings.data)
    (study,) = deque(study_k(settings.run.runner(space), options.max_k, options.start_seed), 1)
    assert study.gap is not None and study.suggestion is not None
    ks, sampled = list(range(1, study.max_k + 1)), min(space.n, SILHOUETTE_SAMPLE)
    if options.json:
        return json.dumps(
            {
                "k": ks,
                "cost": study.costs,
                "silhouette": study.silhouettes,
                "silhouette_points": sampled,
                "gap": study.gap.values.tolist(),
                "suggested_k": study.suggestion.k,
                "reason": study.suggestion.reason,
            }
        )
    rows = [
        (str(k), number(cost, 6), "-" if mean is None else f"{mean:.3f}", f"{gap:.3f}")
        for k, cost, mean, gap in zip(
            ks, study.costs, study.silhouettes, study.gap.values, strict=True
        )
    ]
    note = f"\nSilhouettes are of a sample of {sampled:,} points." if sampled < space.n else ""
    return (
        f"{aligned([('K', 'cost', 'silhouette', 'gap'), *rows])}\n\n{study.suggestion.reason}{note}"
    )

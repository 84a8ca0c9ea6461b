"""`kmeans-gui choose-k`."""

import json
from argparse import Namespace
from collections import deque

from kmeans_gui.cli.inputs import settings_from
from kmeans_gui.cli.terminal import aligned, data_notes, progress_line
from kmeans_gui.engine.methods import method_named
from kmeans_gui.i18n import localized, tr
from kmeans_gui.model.frame_builder import FrameBuilder
from kmeans_gui.model.numbers import number
from kmeans_gui.model.panels import panel_words
from kmeans_gui.model.studies.choose_k import study_k


@progress_line()
def choose_k(options: Namespace) -> str:
    # K is what is being looked for, so the default must not be refused.
    options.k = 1 if method_named(options.method or "k-means").takes_k else None
    settings = settings_from(options)
    prepared = FrameBuilder().prepared(settings)
    (study,) = deque(
        study_k(settings.run.method_on(prepared), options.max_k, settings.run.start_seed), 1
    )
    assert study.suggestion is not None
    notes = data_notes(prepared, options, to_stderr=options.json)
    notes += filter(None, [study.caveat("elbow")])
    gaps = study.gap.values.tolist() if study.gap else [None] * study.max_k
    ks = list(range(1, study.max_k + 1))
    if options.json:
        return json.dumps(
            {
                "k": ks,
                "cost": study.costs,
                "silhouette": study.silhouettes,
                "silhouette_points": study.silhouette_points,
                "gap": gaps,
                "suggested_k": study.suggestion.k,
                "also_try": study.suggestion.others,
                "reason": study.suggestion.reason,
                "notes": notes,
            }
        )
    rows = [
        (
            str(k),
            number(cost, 6),
            "-" if mean is None else localized(f"{mean:.3f}"),
            "-" if gap is None else localized(f"{gap:.3f}"),
        )
        for k, cost, mean, gap in zip(ks, study.costs, study.silhouettes, gaps, strict=True)
    ]
    words = panel_words(settings.run.method)
    measured = (each for each in study.sampled if each != "gap" or study.gap)
    notes += (f"{words[each][0]}: {study.caveat(each)}" for each in measured)
    titles = "K", settings.run.method.words.objective, tr("Silhouette"), tr("Gap")
    table = aligned([row[: 4 if study.gap else 3] for row in (titles, *rows)])
    return "\n".join((table, "", study.suggestion.reason, *notes))

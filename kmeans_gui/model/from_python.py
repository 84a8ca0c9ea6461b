"""From a script's arguments to settings."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from kmeans_gui.arrays import as_matrix
from kmeans_gui.data.dataset import ArraySource, Source
from kmeans_gui.data.shapes import Generated
from kmeans_gui.data.tables.source import Tabular
from kmeans_gui.data.tables.typed import from_data_frame
from kmeans_gui.engine.methods import method_named
from kmeans_gui.errors import InputError
from kmeans_gui.i18n import tr
from kmeans_gui.limits import check_k
from kmeans_gui.model.frame_builder import FrameBuilder
from kmeans_gui.model.intents import with_parameter
from kmeans_gui.model.settings import DataSettings, Run, Settings, first_settings


def settings_for(
    given: Any,
    k: int,
    start_seed: int | None,
    standardize: bool = False,
    columns: Sequence[Any] | None = None,
    method: str = "k-means",
    **parameters: float | None,
) -> Settings:
    """`columns` are a DataFrame's labels, or an array's indexes from 0."""
    source: Source = Generated()
    if hasattr(given, "columns"):
        source = table = Tabular.of(from_data_frame(given))
        if columns is not None:
            names = [
                table.table.columns[index].name for index in _places(columns, list(given.columns))
            ]
            source = table = table.with_columns(names)
            source = replace(table, groups=None) if table.groups in table.columns else table
    elif given is not None:
        stacked = len(getattr(given, "shape", ())) == 3  # N pictures
        values = as_matrix(given.reshape(len(given), -1) if stacked else given)
        source = ArraySource.of(
            values if columns is None else values[:, _places(columns, list(range(values.shape[1])))]
        )
    first = first_settings(source)
    start_seed = first.run.start_seed if start_seed is None else start_seed
    settings = Settings(
        DataSettings(source, (), standardize),
        Run(k, start_seed=start_seed, method_name=method),
        first.view,
    )
    known = [each.name for each in method_named(method).parameters]
    for name, value in parameters.items():
        if name not in known:
            raise InputError(tr("{option} does not apply to {what}.", option=name, what=method))
        settings = with_parameter(settings, name, value)
    settings.check()
    if given is not None:
        prepared = FrameBuilder().prepared(settings)
        check_k(settings.run.least_points, prepared.n)
        settings.run.method.check(prepared.n, prepared.d, k)
    return settings


def _places(columns: Sequence[Any], known: list[Any]) -> list[int]:
    for column in (wanted := [columns] if isinstance(columns, str) else list(columns)):
        if column not in known:
            raise InputError(tr("There is no column {name!r}.", name=column))
    return [known.index(column) for column in wanted]

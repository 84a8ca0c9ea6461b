"""What a .kmeans file holds. Settings are stored as the model's own frozen dataclasses."""

import base64
from typing import Annotated, Any, Literal

import numpy as np
from msgspec import Meta, Struct

from kmeans_gui.arrays import Floats, frozen
from kmeans_gui.data.projection import FIRST_CAMERA, Camera
from kmeans_gui.data.shapes import Generated
from kmeans_gui.data.strokes import Stroke
from kmeans_gui.limits import MAX_K
from kmeans_gui.model.names import FormerCluster
from kmeans_gui.model.panels import Panels
from kmeans_gui.model.scenes import Limits
from kmeans_gui.model.settings import Run, View
from kmeans_gui.model.timeline import END

VERSION = 3
Index = Annotated[int, Meta(ge=0, le=END)]
_MOST_LISTED = 2_000  # longer arrays are packed


class Heading(Struct):
    format: Literal["kmeans-gui demo"]
    version: Annotated[int, Meta(ge=1)]


class StoredArray(Struct, tag="array", tag_field="kind"):
    values: Floats


class StoredImage(Struct, tag="image", tag_field="kind"):
    name: str
    file: bytes


class StoredColumn(Struct):
    name: str
    numbers: Floats | None  # as they were read, so that a later reader cannot read them otherwise
    strays: tuple[tuple[Index, str], ...]
    ambiguous: str
    left_out: str


class StoredTable(Struct, tag="table", tag_field="kind"):
    name: str
    separator: (
        Annotated[str, Meta(pattern=r'^([^"\r\n]|comma|semicolon|tab|bar|aligned|space)\Z')] | None
    )
    decimal: Literal[".", ","] | None
    not_data: dict[Index, Literal["comment", "note", "total", "footer"]]
    columns: Annotated[list[StoredColumn], Meta(min_length=1)]
    cells: str


class Reference(Struct, omit_defaults=True):
    """To stored data. The rest is for a table."""

    stored: Index
    columns: tuple[Index, ...] = ()
    missing: tuple[str, ...] = ()
    groups: Index | None = None
    names: Index | None = None
    pictures: bool = False


class NameRecord(Struct):
    text: str
    cluster: Annotated[int, Meta(ge=0, lt=MAX_K)] | FormerCluster


class SettingsRecord(Struct):
    generated: Generated | None
    reference: Reference | None
    strokes: tuple[Stroke, ...]
    standardize: bool
    run: Run
    pinned: Run | None
    view: View
    names: list[NameRecord]


class SceneRecord(Struct):
    title: str
    note: str
    position: Index
    limits: Limits | None
    panels: Panels
    settings: SettingsRecord
    stop: Index = END
    every_step: bool = False
    camera: Camera = FIRST_CAMERA


class DemoRecord(Heading):
    index: Index
    scenes: list[SceneRecord]
    screen: SceneRecord
    stored: list[StoredArray | StoredImage | StoredTable]


def to_json(value: Any) -> Any:
    """For what msgspec does not know: NumPy's numbers and arrays, and text from the catalog."""
    if isinstance(value, str):
        return str(value)
    if value.size <= _MOST_LISTED and np.isfinite(value).all():
        return value.tolist()
    return {"shape": value.shape, "packed": value.astype("<f8").tobytes()}


def from_json(_: type, value: Any) -> Floats:
    if isinstance(value, dict):
        packed = base64.b64decode(value["packed"], validate=True)
        array = np.frombuffer(packed, "<f8").reshape(value["shape"]).astype(np.float64)
    else:
        array = np.array(value, np.float64)
    if (
        not array.ndim
        or (np.abs(array) > 1e154).any()
        or (array.ndim > 1 and np.isnan(array).any())
    ):
        raise ValueError("an array holds something other than ordinary numbers")
    return frozen(array)

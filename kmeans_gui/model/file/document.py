"""A demo, to and from the bytes of a .kmeans file."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

import msgspec

from kmeans_gui.data.dataset import Source
from kmeans_gui.data.shapes import Generated
from kmeans_gui.data.tables.source import Tabular
from kmeans_gui.data.tables.table import Table
from kmeans_gui.errors import InputError
from kmeans_gui.files import MAX_FILE_BYTES, read_bytes, replacing
from kmeans_gui.i18n import tr
from kmeans_gui.model.file import schema, stored
from kmeans_gui.model.file.consistency import check_scene
from kmeans_gui.model.file.extras import Kept, columns_in_use, everything
from kmeans_gui.model.file.migrations import migrate
from kmeans_gui.model.file.schema import VERSION, NameRecord, Reference, SceneRecord, SettingsRecord
from kmeans_gui.model.file.stored import StoredData
from kmeans_gui.model.names import ClusterName
from kmeans_gui.model.scenes import Demo, Scene
from kmeans_gui.model.settings import DataSettings, Settings

_json = msgspec.json.Encoder(enc_hook=schema.to_json).encode


def save_demo(demo: Demo, path: Path, kept: Kept) -> None:
    if len(data := encode(demo, kept)) > MAX_FILE_BYTES:
        raise InputError(
            tr("The demo is past the limit of 2 GB. Leave out a scene with large data.")
        )
    with replacing(path) as scratch:
        scratch.write_bytes(data)


def encode(demo: Demo, kept: Kept) -> bytes:
    """A line for each scene, so that files can be compared and edited."""
    parts: dict[StoredData, list[int]] = {}
    for owner in everything(demo):
        used = columns_in_use(demo, owner) if isinstance(owner, Table) else frozenset()
        parts[owner] = sorted(used.union(kept.get(owner, ())))

    def lines(records: Iterable[object]) -> bytes:
        return b",\n".join(msgspec.json.format(_json(record), indent=0) for record in records)

    scenes, screen = (
        lines(_to_record(scene, parts) for scene in each) for each in (demo.scenes, [demo.screen])
    )
    data = b",\n".join(_json(stored.to_record(*pair)) for pair in parts.items())
    text = b'{"format": "kmeans-gui demo", "version": %d, "index": %d,\n' % (VERSION, demo.index)
    return text + b'"scenes": [\n%s\n],\n"screen":\n%s,\n"stored": [\n%s\n]}\n' % (
        scenes,
        screen,
        data,
    )


def read_demo(path: Path) -> Demo:
    raw = read_bytes(path).removeprefix(b"\xef\xbb\xbf")
    try:
        plain = msgspec.json.decode(raw)
        if (version := msgspec.convert(plain, schema.Heading).version) <= VERSION:
            migrate(plain, version)
            return _from_record(
                msgspec.convert(plain, schema.DemoRecord, dec_hook=schema.from_json, str_keys=True)
            )
    except (
        ValueError,
        TypeError,
        LookupError,
        AttributeError,
        OverflowError,
        RecursionError,
        msgspec.MsgspecError,
    ) as error:
        raise InputError(
            tr(
                "{name} is damaged, or is no demo file: {cause}",
                name=path.name,
                cause=str(error)[:200],
            )
        ) from None
    message = tr(
        "{name} was saved by a newer kmeans-gui (format {version}; this one reads up to "
        "{known}). Update the program to open it."
    )
    raise InputError(message.format(name=path.name, version=version, known=VERSION))


def _to_record(scene: Scene, parts: dict[StoredData, list[int]]) -> SceneRecord:
    settings, data, source = scene.settings, scene.settings.data, scene.settings.data.source
    generated, reference = source if isinstance(source, Generated) else None, None
    if isinstance(source, Tabular):
        place = {old: new for new, old in enumerate(parts[source.table])}
        groups, names = (
            None if role is None else place.get(role) for role in (source.groups, source.names)
        )
        columns = tuple(place[old] for old in source.columns)
        reference = Reference(
            list(parts).index(source.table), columns, source.missing, groups, names, source.pictures
        )
    elif isinstance(source, StoredData):
        parts.setdefault(source, [])
        reference = Reference(list(parts).index(source))
    named = [NameRecord(name.text, name.cluster) for name in settings.names]
    record = SettingsRecord(
        generated,
        reference,
        data.strokes,
        data.standardize,
        settings.run,
        settings.pinned,
        settings.view,
        named,
    )
    return SceneRecord(**{**vars(scene), "settings": record})


def _from_record(record: schema.DemoRecord) -> Demo:
    data = [stored.from_record(each) for each in record.stored]
    scenes, screen = (
        tuple(_scene(each, data) for each in record.scenes),
        _scene(record.screen, data),
    )
    # The same work must be the same objects, or the screen would seem to have changed.
    if scenes and _json(record.screen.settings) == _json(record.scenes[record.index].settings):
        screen = replace(screen, settings=scenes[record.index].settings)
    return Demo(screen, scenes, record.index if scenes else 0)


def _scene(record: SceneRecord, data: list[StoredData]) -> Scene:
    given = record.settings
    source = given.generated or _source(given.reference, data)
    names = tuple(ClusterName(name.text, name.cluster) for name in given.names)
    settings = Settings(
        DataSettings(source, given.strokes, given.standardize),
        given.run,
        given.view,
        given.pinned,
        names,
    )
    check_scene(scene := Scene(**{**msgspec.structs.asdict(record), "settings": settings}))
    return scene


def _source(reference: Reference | None, data: list[StoredData]) -> Source:
    if reference is None:
        raise ValueError("a scene has no data")
    if not isinstance(found := data[reference.stored], Table):
        return found
    if max(reference.groups or 0, reference.names or 0, *reference.columns) >= len(found.columns):
        raise ValueError("a table has no such column")
    return Tabular(
        found,
        reference.columns,
        reference.missing,
        reference.groups,
        reference.names,
        reference.pictures,
    )

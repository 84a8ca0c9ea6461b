"""What a table or a photo holds besides what is clustered. A demo stores it only when asked to."""

from collections.abc import Iterator
from typing import NamedTuple
from weakref import WeakKeyDictionary

from kmeans_gui.data.photo import Photo
from kmeans_gui.data.tables.source import Tabular
from kmeans_gui.data.tables.table import Table
from kmeans_gui.i18n import tr, trn
from kmeans_gui.model.numbers import listed
from kmeans_gui.model.scenes import Demo

METADATA = -1  # a photo's one extra part; a table's are its columns
Kept = WeakKeyDictionary[Table | Photo, frozenset[int]]  # the extra parts to store


class Extra(NamedTuple):
    owner: Table | Photo
    parts: frozenset[int]
    title: str
    details: str


def _tabulars(demo: Demo) -> list[Tabular]:
    sources = (scene.settings.data.source for scene in demo.all_scenes)
    return [source for source in sources if isinstance(source, Tabular)]


def _owners(demo: Demo) -> list[Table | Photo]:
    sources = (scene.settings.data.source for scene in demo.all_scenes)
    photos = (source for source in sources if isinstance(source, Photo))
    return list(dict.fromkeys((*(source.table for source in _tabulars(demo)), *photos)))


def columns_in_use(demo: Demo, table: Table) -> frozenset[int]:
    """Not the points' names, which are guessed, and are often those of people."""
    used = ((*s.columns, s.groups) for s in _tabulars(demo) if s.table is table)
    return frozenset(index for indexes in used for index in indexes if index is not None)


def everything(demo: Demo) -> Kept:
    return Kept(
        (owner, frozenset(range(len(owner.columns)) if isinstance(owner, Table) else [METADATA]))
        for owner in _owners(demo)
    )


def extras(demo: Demo) -> Iterator[Extra]:
    for owner in _owners(demo):
        if isinstance(owner, Table):
            yield from _unused_columns(demo, owner)
        elif owner.metadata:
            yield Extra(
                owner, frozenset([METADATA]), tr("The photo's tags"), listed(owner.metadata)
            )


def _unused_columns(demo: Demo, table: Table) -> Iterator[Extra]:
    unused = frozenset(range(len(table.columns))) - columns_in_use(demo, table)
    naming = unused & {source.names for source in _tabulars(demo) if source.table is table}

    def titles(indexes: frozenset[int]) -> str:
        return listed((table.columns[index].name for index in sorted(indexes)), most=30)

    if naming:
        yield Extra(table, naming, tr("The points' names"), titles(naming))
    if rest := unused - naming:
        title = trn("{n} unused column", "{n} unused columns", len(rest))
        yield Extra(table, rest, title, titles(rest))

"""From command-line words to settings."""

import csv
import re
from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NoReturn

from numpy.random import RandomState

from kmeans_gui.data.blobs import MAX_BLOBS, Blob, random_blobs
from kmeans_gui.data.dataset import Source
from kmeans_gui.data.shapes import SHAPES, Generated, shape_named
from kmeans_gui.data.tables.source import Tabular
from kmeans_gui.data.tables.table import Reading
from kmeans_gui.demo.settings import Data, Run, Settings
from kmeans_gui.engine.starts import STARTS
from kmeans_gui.errors import InputError
from kmeans_gui.limits import check_whole

_COMMANDS = {
    "fit": "Cluster the data and print the result.",
    "choose-k": "Measure each K and suggest one.",
}


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(message)


def parse(arguments: Sequence[str]) -> Namespace:
    command = arguments[0] if arguments and arguments[0] in _COMMANDS else ""
    others = " ".join(f"`kmeans-gui {name}`: {text}" for name, text in _COMMANDS.items())
    parser = _Parser(
        prog=f"kmeans-gui {command}".strip(),
        description=_COMMANDS.get(command, "Open a window that steps through k-means."),
        epilog=None if command else others,
    )
    parser.set_defaults(command=command)
    add = parser.add_argument
    add("file", nargs="?", type=Path, metavar="FILE", help="a table, an array or an image")
    add("-n", type=int, metavar="N", help="number of points to make (default 300)")
    add("-k", type=int, metavar="K", help="number of clusters (default 3)")
    add("--centers", metavar="CENTERS", help='blob centers, as "0,0 5,5 0,5", or how many to draw')
    add("--shape", type=str.lower, metavar="NAME", help=f"one of: {', '.join(SHAPES)}")
    add("--seed", type=int, metavar="S", help="seed of the data (default 0)")
    add("--start-seed", type=int, default=0, metavar="S", help="seed of the start (default 0)")
    add("--init", type=str.lower, metavar="NAME", help=f"one of: {', '.join(STARTS)}")
    add("--standardize", action="store_true", help="give every column mean 0 and spread 1")
    add(
        "--columns",
        metavar="A,B",
        help="columns to cluster: names, or numbers from 1 (2-5 is a range)",
    )
    add("--missing", action="append", metavar="CODE", help="a value that means missing; repeatable")
    add("--sheet", metavar="NAME", help="a workbook's sheet, by name or number")
    add(
        "--decimal", choices=(".", ","), metavar="MARK", help=". or , where the file leaves it open"
    )
    add("--header", action=BooleanOptionalAction, help="whether the first row names the columns")
    if command in ("fit", "choose-k"):
        add("--json", action="store_true", help="print JSON")
    if command == "choose-k":
        add("--max-k", type=int, default=10, metavar="K", help="the largest K to try (default 10)")
    if command == "fit":
        add(
            "--labels",
            type=Path,
            metavar="OUT.csv",
            help="write the data with a cluster column (an image: OUT.png)",
        )
    return parser.parse_args(_attach_negative_values(arguments[bool(command) :]))


def _attach_negative_values(arguments: Sequence[str]) -> list[str]:
    """argparse would take the "-1,2" of `--centers -1,2` for an option."""
    joined: list[str] = []
    for word in arguments:
        if joined and re.fullmatch(r"--[a-z-]+", joined[-1]) and re.match(r"-[\d.]", word):
            joined[-1] += f"={word}"
        else:
            joined.append(word)
    return joined


def settings_from(options: Namespace) -> Settings:
    source = _source(options)
    k = Run.k if options.k is None else options.k
    run = Run(k, options.init or Run.init, options.start_seed)
    if run.init not in STARTS:
        raise InputError(f"Unknown start {run.init!r}: choose from {', '.join(STARTS)}.")
    settings = Settings(Data(source, standardize=options.standardize), run)
    settings.check()
    return settings


def _source(options: Namespace) -> Source:
    source = _generated(options) if options.file is None else _opened(options)
    # With a file there is only one thing left to seed.
    if options.file is not None and options.seed is not None:
        options.start_seed = options.start_seed or options.seed
    foreign = [] if options.file is None else ["n", "centers", "shape"]
    foreign += (
        [] if isinstance(source, Tabular) else ["columns", "missing", "sheet", "decimal", "header"]
    )
    for name in foreign:
        if getattr(options, name) is not None:
            flag = "-n" if name == "n" else f"--{name}"
            raise InputError(f"{flag} does not apply to {source.title}.")
    return source


def _opened(options: Namespace) -> Source:
    from kmeans_gui.data.opening import open_data

    source = open_data(options.file, Reading(options.sheet, options.header, options.decimal))
    if not isinstance(source, Tabular):
        return source
    if options.columns is not None:
        source = source.with_columns(next(csv.reader([options.columns], skipinitialspace=True), []))
    return replace(source, missing=tuple(options.missing or ()))


def _generated(options: Namespace) -> Generated:
    name = options.shape or Generated.shape
    n = Generated.n_points if options.n is None else options.n
    source = Generated(name, n, options.seed or 0, shape_named(name).blobs)
    source.check()
    if options.centers is None:
        return source
    if not source.blobs:
        raise InputError(f"--centers places blobs, and the shape {name!r} has none.")
    if re.fullmatch(r"-?\d+", options.centers.strip()):
        count = int(options.centers)
        check_whole(count, "The number of centers", 1, MAX_BLOBS)
        blobs = random_blobs(count, RandomState(source.seed))
        return replace(source, blobs=blobs, drawn_centers=count)
    words = re.sub(r"\s*,\s*", ",", options.centers).replace(";", " ").split()
    return replace(source, blobs=tuple(map(_blob, words)))


def _blob(word: str) -> Blob:
    try:
        x, y, *spread = map(float, word.strip("(),").split(","))
        (size,) = spread or [1.0]
    except ValueError:
        raise InputError(f"The center {word!r} is malformed: write x,y or x,y,spread.") from None
    return Blob(x, y, size)

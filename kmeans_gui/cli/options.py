"""From command-line words to settings."""

import re
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from dataclasses import replace
from typing import NoReturn

from numpy.random import RandomState

from kmeans_gui.data.blobs import MAX_BLOBS, Blob, random_blobs
from kmeans_gui.data.shapes import SHAPES, Generated, shape_named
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
    add("-n", type=int, metavar="N", help="number of points to make (default 300)")
    add("-k", type=int, metavar="K", help="number of clusters (default 3)")
    add("--centers", metavar="CENTERS", help='blob centers, as "0,0 5,5 0,5", or how many to draw')
    add("--shape", type=str.lower, metavar="NAME", help=f"one of: {', '.join(SHAPES)}")
    add("--seed", type=int, metavar="S", help="seed of the data (default 0)")
    add("--start-seed", type=int, default=0, metavar="S", help="seed of the start (default 0)")
    add("--init", type=str.lower, metavar="NAME", help=f"one of: {', '.join(STARTS)}")
    add("--standardize", action="store_true", help="give every column mean 0 and spread 1")
    if command in ("fit", "choose-k"):
        add("--json", action="store_true", help="print JSON")
    if command == "choose-k":
        add("--max-k", type=int, default=10, metavar="K", help="the largest K to try (default 10)")
    if command == "fit":
        add("--labels", metavar="OUT.csv", help="write the data with a cluster column")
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
    k = Run.k if options.k is None else options.k
    run = Run(k, options.init or Run.init, options.start_seed)
    if run.init not in STARTS:
        raise InputError(f"Unknown start {run.init!r}: choose from {', '.join(STARTS)}.")
    settings = Settings(Data(_generated(options), standardize=options.standardize), run)
    settings.check()
    return settings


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

"""The words of the command line."""

import re
from argparse import ArgumentParser, ArgumentTypeError, BooleanOptionalAction, Namespace
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

from kmeans_gui.data.samples import SAMPLES
from kmeans_gui.data.shapes import SHAPES
from kmeans_gui.data.tables.dialect import SEPARATORS
from kmeans_gui.engine.initializers import INITIALIZERS
from kmeans_gui.engine.methods import METHODS, all_parameters
from kmeans_gui.errors import InputError
from kmeans_gui.i18n import languages, tr, tr_noop

_COMMANDS = {
    "fit": tr_noop("Cluster the data and print the result."),
    "choose-k": tr_noop("Measure each K and suggest one."),
    "export": tr_noop("Save a picture, slides, an animation or a web page."),
    "exercise": tr_noop("Make exercises to work by hand, with solutions."),
}


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(message)


def _separator(word: str) -> str:
    word = "\t" if word == r"\t" else word
    if word.lower() in SEPARATORS:
        return word.lower()
    if len(word) != 1 or not word.isascii() or word in '"\r\n\0' or word.isdigit():
        raise ArgumentTypeError(tr("“{word}” is not one plain character.", word=word))
    return word


def _count(word: str) -> int:
    if not (word.isdecimal() and len(word) < 9):
        raise ArgumentTypeError(tr("“{word}” is no count of rows.", word=word))
    return int(word)


def parse(arguments: Sequence[str]) -> Namespace:
    command = arguments[0] if arguments and arguments[0] in _COMMANDS else ""
    others = " ".join(f"`kmeans-gui {name}`: {tr(text)}" for name, text in _COMMANDS.items())
    parser = _Parser(
        prog=f"kmeans-gui {command}".strip(),
        description=tr(_COMMANDS[command])
        if command
        else tr("Open a window that steps through k-means."),
        epilog=None if command else others,
    )
    parser.set_defaults(command=command, view=None)
    parser.add_argument(
        "--language", choices=languages(), help=tr("of all text; JSON is in English")
    )
    if command == "exercise":
        _add_exercise_options(parser)
    else:
        _add_data_options(parser, command)
    return parser.parse_args(_attach_negative_values(arguments[bool(command) :]))


def _add_exercise_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    for name, default, about in (
        ("--variants", 1, tr("how many different exercises")),
        ("--seed", 0, tr("the same seed gives the same sheets")),
        ("-n", 8, tr("number of points")),
        ("-k", 2, tr("number of clusters")),
        ("--dimensions", 2, tr("1 or 2")),
    ):
        add(name, type=int, default=default, metavar=str(default), help=about)
    add("--method", type=str.lower, default="k-means", choices=("k-means", "k-medians"))
    add("--local-minimum", action="store_true", help=tr("the run ends in a local minimum"))
    add("--paper", type=str.lower, default="a4", choices=("a4", "letter"))
    add("-o", "--output", type=Path, metavar="OUT.pdf", help=tr("the students' sheets"))
    add("--solutions", type=Path, metavar="OUT.pdf", help=tr("the worked solutions"))
    add("--key", type=Path, metavar="OUT.csv", help=tr("the answer key"))
    add("--json", action="store_true", help=tr("print JSON"))


def _add_data_options(parser: ArgumentParser, command: str) -> None:
    add = parser.add_argument
    add(
        "file",
        nargs="?",
        type=Path,
        metavar="FILE",
        help=tr("a demo, a table, an array or an image"),
    )
    add("-n", type=int, metavar="N", help=tr("number of points to make (default 300)"))
    add("-k", type=int, metavar="K", help=tr("number of clusters (default 3)"))
    add(
        "--centers",
        metavar="CENTERS",
        help=tr('blob centers, as "0,0 5,5 0,5", or how many to draw'),
    )
    add(
        "--shape",
        type=str.lower,
        metavar="NAME",
        help=tr("one of: {names}", names=", ".join(SHAPES)),
    )
    add(
        "--dimensions", type=int, choices=(2, 3), help=tr("of the blobs; with 3, a center is x,y,z")
    )
    add("--sample", type=str.lower, choices=SAMPLES, help=tr("a table that ships with the program"))
    add("--seed", type=int, metavar="S", help=tr("seed of the data (default 0)"))
    add("--start-seed", type=int, metavar="S", help=tr("seed of the start"))
    add(
        "--init",
        type=str.lower,
        metavar="NAME",
        help=tr("one of: {names}", names=", ".join(INITIALIZERS)),
    )
    add(
        "--method",
        type=str.lower,
        metavar="NAME",
        help=tr("one of: {names}", names=", ".join(METHODS)),
    )
    for name, parameter in all_parameters().items():
        kind, tip = int if parameter.whole else float, parameter.tip.replace("%", "%%")
        add(f"--{name.replace('_', '-')}", type=kind, metavar="X", help=tip)
    add("--standardize", action="store_true", help=tr("give every column mean 0 and spread 1"))
    add(
        "--columns",
        metavar="A,B",
        help=tr("columns to cluster: names, or numbers from 1 (2-5 is a range)"),
    )
    add(
        "--missing",
        action="append",
        metavar="CODE",
        help=tr("a value that means missing; repeatable"),
    )
    add("--groups", metavar="COLUMN", help=tr("the column of true groups, which is not clustered"))
    add(
        "--encoding",
        metavar="NAME",
        help=tr("such as cp1251 or shift_jis, for text that is not Unicode"),
    )
    add(
        "--separator",
        type=_separator,
        metavar="SEP",
        help=tr("a character, or: {names}", names=", ".join(SEPARATORS)),
    )
    add("--skip-rows", type=_count, metavar="N", help=tr("lines above the header"))
    add("--skip-footer", type=_count, metavar="N", help=tr("rows at the end that are no data"))
    add("--sheet", metavar="NAME", help=tr("a workbook's sheet, by name or number"))
    add(
        "--decimal",
        choices=(".", ","),
        metavar="MARK",
        help=tr(". or , where the file leaves it open"),
    )
    add(
        "--header", action=BooleanOptionalAction, help=tr("whether the first row names the columns")
    )
    if command in ("fit", "choose-k"):
        add("--json", action="store_true", help=tr("print JSON"))
    if command == "choose-k":
        add(
            "--max-k",
            type=int,
            default=10,
            metavar="K",
            help=tr("the largest K to try (default 10)"),
        )
    if command in ("", "export"):
        add("--view", choices=("flat", "3d", "spin"), help=tr("of data with three columns or more"))
    add("--scene", type=int, metavar="N", help=tr("one scene of a .kmeans file, from 1"))
    if command == "export":
        add(
            "-o",
            "--output",
            type=Path,
            required=True,
            metavar="OUT",
            help=tr(".png or .svg for the final picture; .pdf, .gif or .html for the run"),
        )
        add(
            "--steps",
            default="scene",
            choices=("scene", "every", "one"),
            help=tr("of each scene: its own length (default), every step, or one slide"),
        )
        add("--filmstrip", action="store_true", help=tr("the iterations on one page instead"))
        add("--size", default="1280x720", metavar="WxH", help=tr("default 1280x720"))
        add("--theme", default="light", choices=("light", "dark"), help=tr("default light"))
        add("--plot-only", action="store_true", help=tr("without caption and cost curve"))
    if command == "fit":
        add(
            "--labels",
            type=Path,
            metavar="OUT.csv",
            help=tr("write the data with a cluster column (an image: OUT.png)"),
        )


def _attach_negative_values(arguments: Sequence[str]) -> list[str]:
    """argparse would take the "-1,2" of `--centers -1,2` for an option."""
    joined: list[str] = []
    for word in arguments:
        if joined and re.fullmatch(r"--[a-z-]+", joined[-1]) and re.match(r"-[\d.]", word):
            joined[-1] += f"={word}"
        else:
            joined.append(word)
    return joined

"""The command line. It imports `ui` only when it needs a window or a picture."""

import os
import sys
import warnings
from collections.abc import Sequence

from kmeans_gui.errors import InputError
from kmeans_gui.i18n import tr


def main(arguments: Sequence[str] | None = None) -> int:
    try:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", module="PIL")  # about odd tags, which change no pixel
            return _run(sys.argv[1:] if arguments is None else arguments)
    except KeyboardInterrupt:
        print("kmeans-gui:", tr("stopped."), file=sys.stderr)
        return 130
    except BrokenPipeError:  # Python would complain again as it flushes at exit
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141


def _run(arguments: Sequence[str]) -> int:
    # Imported here, so that a Ctrl-C while they load is caught too.
    from importlib import import_module

    from kmeans_gui.cli.options import parse
    from kmeans_gui.cli.terminal import printable, with_option

    try:
        options = parse(arguments)
        name = options.command.replace("-", "_") or "window"  # of a module and its function
        if report := getattr(import_module(f"kmeans_gui.cli.{name}"), name)(options):
            print(printable(report), flush=True)
        return 0
    except InputError as error:
        message = with_option(str(error), error.option)
    except MemoryError:
        message = tr("There is not enough free memory for that.")
    print("kmeans-gui:", *printable(message).split(), file=sys.stderr)
    return 2

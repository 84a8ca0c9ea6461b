"""The command line. It imports `ui` only when it needs a window or a picture."""

import gc
import os
import sys
import warnings
from argparse import Namespace
from collections.abc import Sequence
from importlib import import_module
from typing import TYPE_CHECKING

from kmeans_gui.cli.inputs import adjusted, demo_from, is_demo
from kmeans_gui.cli.options import parse
from kmeans_gui.cli.terminal import printable, progress_line, with_option
from kmeans_gui.errors import InputError
from kmeans_gui.files import stamp
from kmeans_gui.i18n import tr
from kmeans_gui.limits import check_k
from kmeans_gui.model.frame_builder import FrameBuilder

if TYPE_CHECKING:
    from kmeans_gui.ui.window import Window


def main(arguments: Sequence[str] | None = None) -> int:
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", module="PIL")  # about odd tags, which change no pixel
        return _run(arguments)


def _run(arguments: Sequence[str] | None) -> int:
    try:
        options = parse(sys.argv[1:] if arguments is None else arguments)
        if options.command:
            # Each command is a function named like its module, loaded only when it is used.
            name = options.command.replace("-", "_")
            with progress_line():
                report = getattr(import_module(f"kmeans_gui.cli.{name}"), name)(options)
            print(printable(report), flush=True)
        else:
            _open_window(options)
    except InputError as error:
        print(
            "kmeans-gui:",
            *printable(with_option(str(error), error.option)).split(),
            file=sys.stderr,
        )
        return 2
    except MemoryError:
        print("kmeans-gui: There is not enough free memory for that.", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print("kmeans-gui: stopped.", file=sys.stderr)
        return 130
    except BrokenPipeError:  # Python would complain again as it flushes at exit
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    return 0


def _open_window(options: Namespace) -> None:
    with progress_line():
        read_stamp = stamp(options.file) if is_demo(options) else None
        demo = demo_from(options)
        settings = adjusted(demo.screen.settings, options)
        if options.file and not settings.data.is_canvas:
            check_k(settings.run.k, FrameBuilder().prepared(settings).n)
    from kmeans_gui.ui.launch import open_window

    def prepare(window: "Window") -> None:
        if is_demo(options):  # options change the screen, as the controls would, and no scene
            window.document.adopt(demo, options.file, read_stamp)
            window.session.change(tr("Options"), lambda now: adjusted(now, options))
        # A full collection would walk all of Qt's and NumPy's objects, and stall a frame by 70 ms.
        gc.freeze()

    try:
        open_window(settings, block=True, prepare=prepare)
    finally:
        gc.unfreeze()

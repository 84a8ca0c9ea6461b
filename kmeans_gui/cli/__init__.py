"""The command line. It imports `ui` only when it needs a window or a picture."""

import sys
from argparse import Namespace
from collections.abc import Sequence
from importlib import import_module

from kmeans_gui.cli.inputs import is_demo, scenes_from
from kmeans_gui.cli.options import parse
from kmeans_gui.cli.terminal import printable, progress_line
from kmeans_gui.demo.stage import Stage
from kmeans_gui.errors import InputError
from kmeans_gui.limits import check_k


def main(arguments: Sequence[str] | None = None) -> int:
    try:
        options = parse(sys.argv[1:] if arguments is None else arguments)
        if options.command:
            # Each command is a function named like its module, loaded only when it is used.
            name = options.command.replace("-", "_")
            with progress_line():
                report = getattr(import_module(f"kmeans_gui.cli.{name}"), name)(options)
            print(printable(report))
        else:
            _open_window(options)
    except InputError as error:
        print("kmeans-gui:", *printable(str(error)).split(), file=sys.stderr)
        return 2
    except MemoryError:
        print("kmeans-gui: There is not enough free memory for that.", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print("kmeans-gui: stopped.", file=sys.stderr)
        return 130
    return 0


def _open_window(options: Namespace) -> None:
    with progress_line():
        scenes = scenes_from(options)
        settings = scenes[0].settings
        if options.file and not settings.data.is_canvas:
            check_k(settings.run.k, Stage().space(settings).n)
    from kmeans_gui.ui.launch import open_window

    # Saving one scene over the file would drop the others.
    path = options.file if options.scene is None else None
    open_window(settings, block=True, demo=(scenes, path) if is_demo(options) else None)

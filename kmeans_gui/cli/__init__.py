"""The command line. It imports `ui` only when it needs a window or a picture."""

import ctypes
import io
import locale
import os
import re
import sys
import warnings
from collections.abc import Sequence
from contextlib import redirect_stderr, redirect_stdout

from kmeans_gui.errors import InputError
from kmeans_gui.i18n import closest_language, language, set_language, tr


def main(arguments: Sequence[str] | None = None) -> int:
    before = language()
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
    finally:
        set_language(before)


def main_without_console() -> int:
    """For a double-click, where a message on standard error would never be seen."""
    with redirect_stdout(io.StringIO()), redirect_stderr(said := io.StringIO()):
        status = main()
    if status == 2:
        from kmeans_gui.ui.launch import complain

        complain(said.getvalue().removeprefix("kmeans-gui: ").strip())
    return status


def _language_for(arguments: Sequence[str]) -> str:
    """It is needed before the options are read, for their own messages."""
    if "--json" in arguments:
        return "en"
    asked = re.findall(r"(?:^|\0)--language[=\0]([\w-]+)", "\0".join(arguments))
    names = (os.environ.get(name, "") for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    system = next(filter(None, names), "").split(":")
    if sys.platform == "win32":
        system.append(
            locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
        )
    return closest_language(*asked, *system)


def _run(arguments: Sequence[str]) -> int:
    # Imported here, so that a Ctrl-C while they load is caught too.
    from importlib import import_module

    from kmeans_gui.cli.options import parse
    from kmeans_gui.cli.terminal import printable, with_option

    try:
        set_language(_language_for(arguments))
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

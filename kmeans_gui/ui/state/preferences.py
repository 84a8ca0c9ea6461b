"""What the window remembers from one run of the program to the next."""

from pathlib import Path

from PySide6.QtCore import QSettings

from kmeans_gui.model import intents
from kmeans_gui.model.settings import Settings, View

# Hidden stars are not remembered: a window that opened without them would look broken.
_SHOWS = ("regions", "trails", "distances", "true_groups")
_RECENT_FILES = 8


def preferences() -> QSettings:
    ini, user = QSettings.Format.IniFormat, QSettings.Scope.UserScope
    return QSettings(ini, user, "kmeans-gui", "kmeans-gui")


def with_remembered_view(settings: Settings) -> Settings:
    stored = preferences()
    shows = {name: stored.value(f"show/{name}", getattr(View(), name), bool) for name in _SHOWS}
    return intents.with_view(settings, **shows)


def remember_view(view: View) -> None:
    stored = preferences()
    for name in _SHOWS:
        stored.setValue(f"show/{name}", getattr(view, name))


def recent_files() -> list[Path]:
    stored = preferences().value("recent", [], list)
    return [Path(str(name)) for name in stored] if isinstance(stored, list) else []


def remember_file(path: Path) -> None:
    paths = dict.fromkeys([path.resolve(), *recent_files()])
    preferences().setValue("recent", list(map(str, paths))[:_RECENT_FILES])

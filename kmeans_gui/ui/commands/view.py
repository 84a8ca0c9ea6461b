"""The View menu."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QActionGroup

from kmeans_gui.model import intents
from kmeans_gui.model.frame import Frame
from kmeans_gui.model.settings import Settings
from kmeans_gui.ui.canvas.plot import Plot
from kmeans_gui.ui.commands.actions import Actions
from kmeans_gui.ui.state.session import Session

_SHOWS = {
    "regions": ("&Regions", "Shade the part of the plane that is nearest to each star"),
    "trails": ("&Trails", "Show where each star has been"),
    "distances": ("&Distances", "Join each point to its star: the cost is their squared lengths"),
    "true_groups": ("True &groups", "Give each of the data's true groups a marker shape"),
    "stars": ("&Stars", "Hide the stars to let a class guess where they go"),
    "algorithm": ("&Algorithm", "Show the pseudocode and the objective"),
}
_THEMES = {"system": "Follow the &system", "light": "&Light", "dark": "&Dark"}


def add_view_actions(
    actions: Actions, session: Session, plot: Plot, choose_theme: Callable[[str], None]
) -> None:
    menu = actions.menus["View"]
    add = partial(actions.add, menu)

    def toggle(name: str) -> None:
        on = actions[name].isChecked()
        session.change(actions[name].iconText(), lambda now: intents.with_view(now, **{name: on}))

    for key, (name, (text, tip)) in enumerate(_SHOWS.items(), 1):
        add(name, text, str(key), tip, partial(toggle, name), checkable=True)
    menu.addSeparator()
    add(
        "zoom_in",
        "Zoom &in",
        "Ctrl++ Ctrl+=",
        "Look closer",
        lambda: plot.zoom(1.4, plot.pointer.spot),
    )
    add(
        "zoom_out", "Zoom &out", "Ctrl+-", "See more", lambda: plot.zoom(1 / 1.4, plot.pointer.spot)
    )
    add("fit", "&Fit to the data", "F Ctrl+0", "Show all the points", plot.fit)
    menu.addSeparator()
    themes = menu.addMenu("T&heme")
    group = QActionGroup(themes)
    for name, text in _THEMES.items():
        choose = partial(choose_theme, name)
        group.addAction(
            actions.add(
                themes, f"theme_{name}", text, "", "The window's colors", choose, checkable=True
            )
        )

    def follow_settings(settings: Settings) -> None:
        for name in _SHOWS:
            actions[name].setChecked(getattr(settings.view, name))

    def follow_frame(frame: Frame) -> None:
        actions["regions"].setVisible(frame.projection.faithful and frame.method.has_regions)
        actions["distances"].setVisible(frame.projection.faithful)
        actions["trails"].setVisible(frame.method.iterative)
        actions["true_groups"].setVisible(frame.prepared.dataset.groups is not None)

    session.changed.connect(follow_settings)
    session.shown.connect(follow_frame)

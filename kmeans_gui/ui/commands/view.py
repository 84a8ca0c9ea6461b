"""The View menu."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QActionGroup

from kmeans_gui.i18n import language, languages, tr, tr_noop
from kmeans_gui.model import intents
from kmeans_gui.model.frame import Frame
from kmeans_gui.model.settings import Settings
from kmeans_gui.ui.canvas.plot import Plot
from kmeans_gui.ui.commands.actions import Actions
from kmeans_gui.ui.languages import own_name
from kmeans_gui.ui.state.preferences import preferences
from kmeans_gui.ui.state.session import Session

_SHOWS = {
    "regions": (
        tr_noop("&Regions"),
        tr_noop("Shade the part of the plane that is nearest to each centroid"),
    ),
    "trails": (tr_noop("&Trails"), tr_noop("Show where each centroid has been")),
    "distances": (
        tr_noop("&Distances"),
        tr_noop("Join each point to its centroid: the cost is their squared lengths"),
    ),
    "true_groups": (
        tr_noop("True &groups"),
        tr_noop("Give each of the data's true groups a marker shape"),
    ),
    "stars": (
        tr_noop("&Centroids"),
        tr_noop("Hide the stars to let a class guess where the centroids go"),
    ),
    "algorithm": (tr_noop("&Algorithm"), tr_noop("Show the pseudocode and the objective")),
}


def add_view_actions(
    actions: Actions, session: Session, plot: Plot, choose_theme: Callable[[str], None]
) -> None:
    menu = actions.menus["view"]
    add = partial(actions.add, menu)

    def toggle(name: str) -> None:
        on = actions[name].isChecked()
        session.change(actions[name].iconText(), lambda now: intents.with_view(now, **{name: on}))

    for key, (name, (text, tip)) in enumerate(_SHOWS.items(), 1):
        add(name, tr(text), str(key), tr(tip), partial(toggle, name), checkable=True)

    def toggle_three_d() -> None:
        session.change(tr("3-D"), lambda now: intents.with_three_d(now, not now.view.three_d))

    tip = tr("Show three columns or components, in a view that turns")
    add("three_d", tr("&3-D"), "7", tip, toggle_three_d, checkable=True)
    add("spin", tr("S&pin"), "8", tr("Turn slowly"), partial(toggle, "spin"), checkable=True)
    turns = [
        actions.add(None, f"turn_{key}".lower(), text, f"Alt+{key}", "", partial(session.turn, *by))
        for key, text, by in (
            ("Left", tr("Turn left"), (-10, 0)),
            ("Right", tr("Turn right"), (10, 0)),
            ("Up", tr("Turn up"), (0, -10)),
            ("Down", tr("Turn down"), (0, 10)),
        )
    ]
    menu.addSeparator()
    add(
        "zoom_in",
        tr("Zoom &in"),
        "Ctrl++ Ctrl+=",
        tr("Look closer"),
        lambda: plot.zoom(1.4, plot.pointer.spot),
    )
    add(
        "zoom_out",
        tr("Zoom &out"),
        "Ctrl+-",
        tr("See more"),
        lambda: plot.zoom(1 / 1.4, plot.pointer.spot),
    )
    add("fit", tr("&Fit to the data"), "F Ctrl+0", tr("Show all the points"), plot.fit)
    menu.addSeparator()
    themes = menu.addMenu(tr("T&heme"))
    group = QActionGroup(themes)
    for name, text in {
        "system": tr("Follow the &system"),
        "light": tr("&Light"),
        "dark": tr("&Dark"),
    }.items():
        choose = partial(choose_theme, name)
        group.addAction(
            actions.add(
                themes, f"theme_{name}", text, "", tr("The window's colors"), choose, checkable=True
            )
        )

    def follow_settings(settings: Settings) -> None:
        for name in (*_SHOWS, "three_d", "spin"):
            actions[name].setChecked(getattr(settings.view, name))
        actions["three_d"].setVisible(settings.data.source.width > 2)
        for action in (actions["spin"], *turns):
            action.setVisible(settings.view.three_d)

    def follow_frame(frame: Frame) -> None:
        for overlay in ("regions", "distances", "trails"):
            actions[overlay].setVisible(frame.shows(overlay))
        actions["true_groups"].setVisible(frame.prepared.dataset.groups is not None)

    session.changed.connect(follow_settings)
    session.shown.connect(follow_frame)


def add_language_menu(actions: Actions, chosen: Callable[[str], object]) -> None:
    menu = actions.menus["view"].addMenu(tr("&Language"))
    group = QActionGroup(menu)

    def choose(code: str) -> None:
        preferences().setValue("language", code)
        if code != language():
            chosen(code)

    for code in languages():
        name, choose_it = f"language_{code}", partial(choose, code)
        action = actions.add(menu, name, own_name(code), "", "", choose_it, checkable=True)
        group.addAction(action).setChecked(code == language())

"""The Run menu."""

from collections.abc import Callable
from functools import partial

from kmeans_gui.i18n import tr
from kmeans_gui.model import intents
from kmeans_gui.model.timeline import END
from kmeans_gui.ui.commands.actions import Actions
from kmeans_gui.ui.state.player import Player
from kmeans_gui.ui.state.scene_list import SceneList
from kmeans_gui.ui.state.session import Session


def add_run_actions(
    actions: Actions, session: Session, player: Player, presented: Callable[[], SceneList | None]
) -> None:
    """While scenes are `presented`, stepping goes on through them."""

    def step() -> None:
        scene_list.forward() if (scene_list := presented()) else session.go(session.position + 1)

    def back() -> None:
        scene_list.backward() if (scene_list := presented()) else session.go(session.position - 1)

    def restart() -> None:
        player.pause()
        session.change(tr("Restart"), intents.restarted, 0)

    def change_k(by: int) -> None:
        if session.settings.run.method.takes_k:
            session.change(
                tr("Clusters (K)"), lambda now: intents.with_run(now, k=now.run.last_k + by)
            )

    menu = actions.menus["run"]
    add = partial(actions.add, menu)
    add("step", tr("&Step"), "Right Space", tr("Do the next half-step"), step)
    add(
        "iterate",
        tr("One &iteration"),
        "Shift+Right I",
        tr("Go on to the next completed update"),
        lambda: session.go(session.settings.run.next_update(session.position)),
    )
    add("back", tr("&Back"), "Left", tr("Go back one half-step"), back)
    add("play", tr("&Play or pause"), "P", tr("Step by itself"), player.toggle)
    add(
        "run_to_end",
        tr("Run to &end"),
        "End Ctrl+Down",
        tr("Jump to where the run ends"),
        lambda: session.go(END),
    )
    menu.addSeparator()
    add("restart", tr("&Restart"), "Home R", tr("Go back to the same start"), restart)
    add(
        "new_start",
        tr("&New start"),
        "N",
        tr("Start the centroids somewhere else"),
        lambda: session.change(tr("New start"), intents.new_start, 0),
    )
    add = partial(actions.add, None)  # these have controls of their own, so they are keys only
    add("faster", tr("Faster"), ".", "", lambda: player.set_speed(player.speed + 10))
    add("slower", tr("Slower"), ",", "", lambda: player.set_speed(player.speed - 10))
    add("more_clusters", tr("&Raise K"), "+ =", "", lambda: change_k(1))
    add("fewer_clusters", tr("&Lower K"), "-", "", lambda: change_k(-1))

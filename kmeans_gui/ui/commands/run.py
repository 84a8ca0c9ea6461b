"""The Run menu."""

from collections.abc import Callable
from functools import partial

from kmeans_gui.model import intents
from kmeans_gui.model.timeline import END
from kmeans_gui.ui.commands.actions import Actions
from kmeans_gui.ui.state.player import Player
from kmeans_gui.ui.state.scene_list import SceneList
from kmeans_gui.ui.state.session import Session


def add_run_actions(
    actions: Actions, session: Session, player: Player, presented: Callable[[], SceneList | None]
) -> None:
    """While a deck is `presented`, stepping goes on through its scenes."""

    def step() -> None:
        scene_list.forward() if (scene_list := presented()) else session.go(session.position + 1)

    def back() -> None:
        scene_list.backward() if (scene_list := presented()) else session.go(session.position - 1)

    def restart() -> None:
        player.pause()
        session.change("Restart", intents.restarted, 0)

    def change_k(by: int) -> None:
        session.change("Clusters (K)", lambda now: intents.with_run(now, k=now.run.last_k + by))

    menu = actions.menus["Run"]
    add = partial(actions.add, menu)
    add("step", "&Step", "Right Space", "Do the next half-step", step)
    add(
        "iterate",
        "One &iteration",
        "Shift+Right I",
        "Go on to the next completed update",
        lambda: session.go(session.settings.run.next_update(session.position)),
    )
    add("back", "&Back", "Left", "Go back one half-step", back)
    add("play", "&Play or pause", "P", "Step by itself", player.toggle)
    add("run_to_end", "Run to &end", "End", "Jump to where the run ends", lambda: session.go(END))
    add("faster", "Faster", ".", "Play faster", lambda: player.set_speed(player.speed + 10))
    add("slower", "Slower", ",", "Play slower", lambda: player.set_speed(player.speed - 10))
    menu.addSeparator()
    add("restart", "&Restart", "Home R", "Go back to the same start", restart)
    add(
        "new_start",
        "&New start",
        "N",
        "Start the stars somewhere else",
        lambda: session.change("New start", intents.new_start, 0),
    )
    add("more_clusters", "&Raise K", "+ =", "One more cluster", lambda: change_k(1))
    add("fewer_clusters", "&Lower K", "-", "One cluster fewer", lambda: change_k(-1))

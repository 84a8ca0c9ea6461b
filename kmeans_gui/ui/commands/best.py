"""Find best and Pin, in the Run menu."""

from dataclasses import replace

from kmeans_gui.demo.find_best import with_best_moves
from kmeans_gui.demo.frame import Frame
from kmeans_gui.demo.settings import Run, Settings
from kmeans_gui.demo.timeline import END
from kmeans_gui.ui.actions import Actions
from kmeans_gui.ui.session import Session


def add_search_actions(actions: Actions, session: Session) -> None:
    def find_best() -> None:
        frame = session.frame
        if frame and not frame.waiting:
            session.run_job(map(with_best_moves, [frame]), lambda run: land(frame, run))

    def land(frame: Frame, run: Run) -> None:
        session.navigated.emit()
        # Stars that jump no longer stand for the clusters that were named.
        names = frame.settings.names if run == frame.settings.run else ()
        session.change("Find best", lambda _: replace(frame.settings, run=run, names=names), END)
        if run == frame.settings.run:
            session.notify("Find best tried, but no move leads to a better answer.")

    def toggle_pin() -> None:
        pinning, frame = session.settings.pinned is None, session.frame
        if frame and not (pinning and frame.waiting):
            session.change(
                "Pin" if pinning else "Unpin",
                lambda now: replace(now, pinned=now.run if pinning else None),
            )
        follow(session.settings)

    def follow(settings: Settings) -> None:
        actions["pin"].setChecked(settings.pinned is not None)
        for name in ("find_best", "new_start"):
            actions[name].setVisible(settings.run.method.iterative)

    menu = actions.menus["Run"]
    menu.addSeparator()
    actions.add(
        menu,
        "find_best",
        "&Find best",
        "G",
        "Move stars out of a local minimum, while that lowers the cost",
        find_best,
    )
    actions.add(
        menu,
        "pin",
        "Pin this r&un",
        "U",
        "Keep this run beside the next, to compare them",
        toggle_pin,
        checkable=True,
    )
    session.changed.connect(follow)

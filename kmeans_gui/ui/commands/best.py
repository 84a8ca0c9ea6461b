"""Find best, Pin and Compare methods, in the Run menu."""

from dataclasses import replace

from PySide6.QtWidgets import QWidget

from kmeans_gui.i18n import tr
from kmeans_gui.model.frame import Frame
from kmeans_gui.model.settings import Run, Settings
from kmeans_gui.model.studies.find_best import with_best_moves
from kmeans_gui.model.timeline import END
from kmeans_gui.ui.commands.actions import Actions
from kmeans_gui.ui.state.session import Session


def add_search_actions(actions: Actions, window: QWidget, session: Session) -> None:
    def find_best() -> None:
        session.run_job(with_best_moves, land)

    def land(run: Run) -> None:
        improved = run != session.settings.run
        # Centroids that jump leave their colors' clusters, so the names must look for them.
        session.change(
            tr("Find best"), lambda now: replace(now, run=run, names=()) if improved else now, END
        )
        if not (improved or (session.frame and session.frame.waiting)):
            session.notify(tr("Find best tried, but no move leads to a better answer."))

    def pin(frame: Frame) -> None:
        if not frame.waiting:
            session.change(tr("Pin"), lambda now: replace(now, pinned=now.run))

    def toggle_pin() -> None:
        if session.settings.pinned is None:
            session.with_current_frame(pin)
        else:
            session.change(tr("Unpin"), lambda now: replace(now, pinned=None))
        follow(session.settings)

    def compare() -> None:
        from kmeans_gui.ui.dialogs.compare import CompareDialog

        session.with_current_frame(lambda frame: CompareDialog(window, session, frame).open())

    def follow(settings: Settings) -> None:
        actions["pin"].setChecked(settings.pinned is not None)
        for name in ("find_best", "new_start"):
            actions[name].setVisible(settings.run.method.has_start)

    menu = actions.menus["run"]
    menu.addSeparator()
    actions.add(
        menu,
        "find_best",
        tr("&Find best"),
        "G",
        tr("Move centroids out of a local minimum, while that lowers the cost"),
        find_best,
    )
    actions.add(
        menu,
        "pin",
        tr("Pin this r&un"),
        "U",
        tr("Keep this run beside the next, to compare them"),
        toggle_pin,
        checkable=True,
    )
    tip = tr("Every method on this data, side by side")
    actions.add(menu, "compare", tr("&Compare methods…"), "Ctrl+K", tip, compare)
    session.changed.connect(follow)

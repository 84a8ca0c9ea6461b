"""Lessons > Exercises. Each dialog is imported when it is first wanted."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from kmeans_gui.i18n import tr
from kmeans_gui.ui.commands.actions import Actions
from kmeans_gui.ui.state.session import Session


def add_exercise_actions(
    actions: Actions,
    window: QWidget,
    session: Session,
    save_as: Callable[[str, Callable[[Path], list[Path]]], None],
) -> None:
    def practice() -> None:
        from kmeans_gui.ui.dialogs.practice import PracticeDialog

        PracticeDialog(window, session).open()

    def type_one() -> None:
        from kmeans_gui.ui.dialogs.exercise import ExerciseDialog

        dialog = ExerciseDialog(window, session)
        dialog.accepted.connect(lambda: session.set_panels(tab="clusters", summary="worksheet"))
        dialog.open()

    def sheets() -> None:
        from kmeans_gui.model.exercises.exercise import Exercise
        from kmeans_gui.ui.dialogs.sheets import SheetsDialog

        SheetsDialog(window, Exercise.on_screen(session.current_frame), save_as).open()

    actions.menus["lessons"].addSeparator()
    add = partial(actions.add, actions.menus["lessons"].addMenu(tr("&Exercises")))
    tip = tr("Work a small run by hand, and be checked")
    add("practice", tr("&Practice…"), "", tip, practice)
    tip = tr("Enter points and starting centroids in a table")
    add("exercise", tr("&Type an exercise…"), "Ctrl+T", tip, type_one)
    tip = tr("A variant for each student, with solutions and an answer key")
    add("sheets", tr("&Sheets to print…"), "", tip, sheets)

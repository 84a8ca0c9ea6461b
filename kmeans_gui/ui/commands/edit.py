"""The Edit menu: undo, and the ways to change the plot by hand."""

from functools import partial

from PySide6.QtCore import QPointF
from PySide6.QtGui import QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu

from kmeans_gui.i18n import tr
from kmeans_gui.model import intents
from kmeans_gui.model.frame import Frame
from kmeans_gui.ui.canvas.plot import Plot
from kmeans_gui.ui.canvas.pointer import TOOLS, tool_applies
from kmeans_gui.ui.commands.actions import Actions
from kmeans_gui.ui.state.session import Session

_TOOL_KEYS = {"move": "M", "paint": "B", "erase": "E", "probe": "Q"}


def add_edit_actions(actions: Actions, session: Session, plot: Plot) -> None:
    menu, pointer, stack = actions.menus["edit"], plot.pointer, session.undo_stack
    add = partial(actions.add, menu)

    undo = add(
        "undo",
        tr("&Undo"),
        QKeySequence.StandardKey.Undo,
        tr("Take back the last change"),
        session.undo,
    )
    redo = add(
        "redo", tr("&Redo"), "Ctrl+Shift+Z Ctrl+Y", tr("Make the change again"), session.redo
    )
    for action in (undo, redo):
        action.setIconText(action.iconText())
        action.setEnabled(False)
    stack.canUndoChanged.connect(undo.setEnabled)
    stack.canRedoChanged.connect(redo.setEnabled)
    menu.aboutToShow.connect(
        lambda: undo.setText(tr("&Undo {change}", change=stack.undoText()).strip())
    )
    menu.aboutToShow.connect(
        lambda: redo.setText(tr("&Redo {change}", change=stack.redoText()).strip())
    )
    menu.addSeparator()

    def remove_probe() -> None:
        session.change(tr("Remove probe"), lambda now: intents.with_view(now, probe=None))

    def resize_brush(by: int) -> None:
        plot.resize_brush(pointer.brush + by)

    tools = QActionGroup(menu)
    for tool, (title, tip) in TOOLS.items():
        choose = partial(pointer.choose, tool)
        tools.addAction(add(tool, tr(title), _TOOL_KEYS[tool], tr(tip), choose, checkable=True))
    actions["move"].setChecked(True)
    # Keys only, since the brush has a slider. The brackets need AltGr on many keyboards.
    for name, text, keys, by in (
        ("larger_brush", tr("Larger brush"), "] 0", 6),
        ("smaller_brush", tr("Smaller brush"), "[ 9", -6),
    ):
        actions.add(None, name, text, keys, "", partial(resize_brush, by))
    add(
        "pointer",
        tr("&Keyboard pointer"),
        "C",
        tr("Drag, paint and ask why with the keys"),
        plot.setFocus,
    )
    menu.addSeparator()
    add(
        "add_centroid",
        tr("&Add centroid"),
        "A Ins",
        tr("Add a centroid under the pointer"),
        pointer.add_centroid,
    )
    add(
        "remove_centroid",
        tr("Remove centroid"),
        "Del Backspace",
        tr("Remove the centroid under the pointer, or else the last"),
        pointer.remove_centroid,
    )
    add(
        "remove_probe",
        tr("Remove probe"),
        "Shift+Q",
        tr("Take the probe off the plot"),
        remove_probe,
    )

    popup = QMenu(plot)

    def pop_up(where: QPointF) -> None:
        popup.clear()
        names = (
            "remove_centroid" if pointer.target.kind == "centroid" else "add_centroid",
            "remove_probe",
            "fit",
        )
        popup.addActions([actions[name] for name in names])
        popup.popup(where.toPoint())

    plot.menu_requested.connect(pop_up)

    def follow(frame: Frame) -> None:
        if not tool_applies(pointer.tool, frame):
            actions["move"].setChecked(True)
            pointer.choose("move")
        elif frame.prepared.n == 0 and pointer.tool == "move":
            actions["paint"].trigger()
        for tool in TOOLS:
            actions[tool].setVisible(tool_applies(tool, frame))
        for name in ("larger_brush", "smaller_brush"):
            actions[name].setVisible(tool_applies("paint", frame))
        actions["add_centroid"].setVisible(frame.movable)
        actions["remove_centroid"].setVisible(frame.method.has_start)
        actions["remove_probe"].setVisible(frame.settings.view.probe is not None)

    session.shown.connect(follow)

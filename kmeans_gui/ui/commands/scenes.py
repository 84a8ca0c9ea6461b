"""The Scenes and Lessons menus, and saving."""

from functools import partial

from PySide6.QtWidgets import QWidget

from kmeans_gui.files import RESOURCES
from kmeans_gui.i18n import tr
from kmeans_gui.model.scenes import SUFFIX
from kmeans_gui.ui.commands.actions import Actions
from kmeans_gui.ui.dialogs.scenes import ScenesDialog
from kmeans_gui.ui.files.document import Document
from kmeans_gui.ui.state.scene_list import SceneList
from kmeans_gui.ui.state.session import Session
from kmeans_gui.ui.widgets.builders import literal

LESSONS = RESOURCES / "lessons"


def add_scene_actions(
    actions: Actions, window: QWidget, session: Session, scene_list: SceneList, document: Document
) -> None:
    def edit() -> None:
        ScenesDialog(window, scene_list, document.log.give_up).open()

    def add_scene() -> None:
        scene_list.add()
        edit()

    add = partial(actions.add, actions.menus["file"])
    add(
        "save",
        tr("&Save"),
        "Ctrl+S",
        tr("Save what is on screen, and the scenes, as a demo"),
        document.save,
    )
    add(
        "save_as",
        tr("Save &as…"),
        "Ctrl+Shift+S",
        tr("Save the demo under a new name"),
        document.save_as,
    )
    add = partial(actions.add, actions.menus["scenes"])
    add(
        "add_scene",
        tr("&Add as a scene…"),
        "Ctrl+N",
        tr("Keep what is on screen as a scene"),
        add_scene,
    )
    with_scenes = [
        add(
            "update_scene",
            tr("&Update this scene"),
            "Ctrl+U",
            tr("Replace it with what is on screen"),
            scene_list.update,
        ),
        add(
            "stop_scene",
            tr("&Stop this scene here"),
            "",
            tr("Presenting and exports go on to the next scene after this step"),
            lambda: scene_list.edit(stop=session.position),
        ),
        add(
            "edit_scenes",
            tr("&Edit scenes…"),
            "Ctrl+E",
            tr("Rename, reorder and remove scenes"),
            edit,
        ),
        add(
            "next_scene",
            tr("&Next scene"),
            "Ctrl+Right",
            tr("Go to the next scene"),
            lambda: scene_list.go(scene_list.index + 1),
        ),
        add(
            "previous_scene",
            tr("&Previous scene"),
            "Ctrl+Left",
            tr("Go to the scene before"),
            lambda: scene_list.go(scene_list.index - 1),
        ),
        add(
            "close_demo",
            tr("&Close the demo"),
            "Ctrl+W",
            tr("Put the scenes away"),
            document.close_demo,
        ),
    ]

    actions.menus["scenes"].insertSeparator(actions["next_scene"])

    def follow() -> None:
        for action in with_scenes:
            action.setVisible(bool(scene_list.scenes))

    scene_list.changed.connect(follow)
    follow()
    menu = actions.menus["lessons"]
    groups = {
        1: tr("&How k-means works"),
        6: tr("&Where it fails"),
        9: tr("&Real data"),
        11: tr("&Other methods"),
        16: tr("&Beyond the plane"),
        19: tr("What &mends the rings"),
    }
    submenus = {first: menu.addMenu(title) for first, title in groups.items()}
    for path in sorted(LESSONS.glob(f"*{SUFFIX}")):
        number, title = int(path.stem[:2]), literal(tr(path.stem[3:]))
        submenu = submenus[max(first for first in groups if first <= number)]
        tip, opening = (
            tr("Predict, see, and then try it. Save a copy to edit it."),
            partial(document.open, path, lesson=True),
        )
        actions.add(submenu, f"lesson_{number}", f"{number}. {title}", "", tip, opening)

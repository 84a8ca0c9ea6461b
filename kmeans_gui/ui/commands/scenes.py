"""The Scenes and Lessons menus, and saving."""

from functools import partial

from PySide6.QtWidgets import QWidget

from kmeans_gui.files import RESOURCES
from kmeans_gui.model.scenes import SUFFIX
from kmeans_gui.ui.commands.actions import Actions
from kmeans_gui.ui.dialogs.scenes import ScenesDialog
from kmeans_gui.ui.files.document import Document
from kmeans_gui.ui.state.scene_list import SceneList
from kmeans_gui.ui.widgets.builders import literal

LESSONS = RESOURCES / "lessons"


def add_scene_actions(
    actions: Actions, window: QWidget, scene_list: SceneList, document: Document
) -> None:
    def edit() -> None:
        ScenesDialog(window, scene_list, document.log.give_up).open()

    def add_scene() -> None:
        scene_list.add()
        edit()

    add = partial(actions.add, actions.menus["File"])
    add(
        "save",
        "&Save",
        "Ctrl+S",
        "Save what is on screen, and the scenes, as a demo",
        document.save,
    )
    add("save_as", "Save &as…", "Ctrl+Shift+S", "Save the demo under a new name", document.save_as)
    add = partial(actions.add, actions.menus["Scenes"])
    add("add_scene", "&Add as a scene…", "Ctrl+N", "Keep what is on screen as a scene", add_scene)
    with_scenes = [
        add(
            "update_scene",
            "&Update this scene",
            "Ctrl+U",
            "Replace it with what is on screen",
            scene_list.update,
        ),
        add("edit_scenes", "&Edit scenes…", "Ctrl+E", "Rename, reorder and remove scenes", edit),
        add(
            "next_scene",
            "&Next scene",
            "Ctrl+Right",
            "Go to the next scene",
            lambda: scene_list.go(scene_list.index + 1),
        ),
        add(
            "previous_scene",
            "&Previous scene",
            "Ctrl+Left",
            "Go to the scene before",
            lambda: scene_list.go(scene_list.index - 1),
        ),
        add("close_demo", "&Close the demo", "Ctrl+W", "Put the scenes away", document.close_demo),
    ]

    def follow() -> None:
        for action in with_scenes:
            action.setVisible(bool(scene_list.scenes))

    scene_list.changed.connect(follow)
    follow()
    for path in sorted(LESSONS.glob(f"*{SUFFIX}")):
        number, title = path.stem.split(" ", 1)
        opening = partial(document.open, path, lesson=True)
        tip = "Predict, see, and then try it. Save a copy to edit it."
        actions.add(
            actions.menus["Lessons"],
            f"lesson_{int(number)}",
            f"{int(number)}. {literal(title)}",
            "",
            tip,
            opening,
        )

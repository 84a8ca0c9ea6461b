"""`kmeans-gui export`."""

import re
from argparse import Namespace
from dataclasses import replace

from kmeans_gui.cli.inputs import adjusted, demo_from
from kmeans_gui.cli.terminal import data_notes
from kmeans_gui.errors import InputError
from kmeans_gui.export.results import spare_source
from kmeans_gui.graphics.palette import THEMES
from kmeans_gui.model.frame_builder import FrameBuilder
from kmeans_gui.model.timeline import END
from kmeans_gui.ui.launch import application_without_display


def export(options: Namespace) -> str:
    suffix, demo = options.output.suffix.lower(), demo_from(options)
    if suffix not in (".png", ".svg", ".pdf", ".gif"):
        raise InputError(
            f"The output must end in .png, .svg, .pdf or .gif, unlike {options.output}."
        )
    spare_source(demo.screen.settings.data.source, options.output)
    if not (size := re.fullmatch(r"(\d+)[xX×](\d+)", options.size)):
        raise InputError(f"The size {options.size!r} is malformed: write it as 1280x720.")
    application_without_display()
    from kmeans_gui.export.pictures import Export, ExportKind

    kind: ExportKind = (
        "filmstrip" if options.filmstrip else "run" if suffix in (".pdf", ".gif") else "picture"
    )
    chosen = demo.scenes if kind == "run" and options.scene is None else ()
    scenes = [
        replace(
            scene,
            settings=adjusted(scene.settings, options),
            position=END if kind == "picture" else scene.position,
        )
        for scene in chosen or (demo.screen,)
    ]
    sides = int(size[1]), int(size[2])
    Export(scenes, kind, THEMES[options.theme], sides, options.plot_only).write(options.output)
    notes = (
        data_notes(FrameBuilder().prepared(scenes[0].settings), to_stderr=False)
        if options.file
        else []
    )
    return "\n".join((f"Saved {options.output}.", *notes))

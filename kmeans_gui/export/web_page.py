"""One HTML file in which a student steps through the slides, with nothing installed."""

import base64
import io
import json
from collections.abc import Callable, Sequence
from html import escape
from string import Template

from PySide6.QtGui import QPainter

from kmeans_gui.export.formats import as_pillow, counted
from kmeans_gui.export.slide import Slide, SlidePainter
from kmeans_gui.files import RESOURCES
from kmeans_gui.graphics.formulas import Formula, pieces
from kmeans_gui.graphics.palette import Theme
from kmeans_gui.i18n import language, tr

_PLOT, _SIDE = (680, 480), (340, 480)  # as on a slide; the pictures have twice the pixels


def _data(kind: str, data: bytes) -> str:
    return f"data:image/{kind};base64,{base64.b64encode(data).decode()}"


def _note(text: str, theme: Theme) -> list[object]:
    return [
        {"tex": each.tex, "image": _data("svg+xml", each.colored(theme.ink)), "box": each.box}
        if isinstance(each, Formula)
        else each
        for each in pieces(text)
    ]


def web_page(slides: Sequence[Callable[[], Slide]], theme: Theme, plot_only: bool = False) -> str:
    painting, images, records = SlidePainter(theme), dict[str, int](), []

    def image(slide: Slide, sides: tuple[int, int]) -> int:
        size = 2 * sides[0], 2 * sides[1]

        def draw(painter: QPainter) -> None:
            with painting.page(painter, size, sides[0] * sides[1]) as area:
                if sides is _PLOT:
                    painting.draw_plots(painter, area, slide)
                else:
                    painting.side.draw(painter, area, slide.frame, slide.scene.panels)

        as_pillow(draw, size).save(file := io.BytesIO(), "WEBP", quality=70, method=2)
        return images.setdefault(_data("webp", file.getvalue()), len(images))

    scene = None
    for slide in (each() for each in counted(slides)):
        opens, scene = slide.scene is not scene, slide.scene
        side = None if plot_only else image(slide, _SIDE)
        words = {"title": scene.title, "note": _note(scene.note, theme), "caption": slide.caption}
        records.append({"plot": image(slide, _PLOT), "side": side, "opens_scene": opens, **words})
    texts = {
        "back": tr("‹ Back"),
        "next": tr("Next ›"),
        "play": tr("Play"),
        "pause": tr("Pause"),
        "step": tr("Step"),
        "scenes": tr("Scenes"),
    }
    colors = {
        name: f"#{getattr(theme, name):06x}"
        for name in ("card", "ink", "muted", "line", "accent", "on_accent")
    }
    return Template((RESOURCES / "player.html").read_text(encoding="utf-8")).substitute(
        {name: escape(text) for name, text in texts.items()} | colors,
        title=escape(str(records[0]["title"]) or "K-means"),
        language=language(),
        # With no "<" in it, nothing that a user wrote can end the script.
        data=json.dumps({"images": list(images), "slides": records}).replace("<", "\\u003c"),
    )

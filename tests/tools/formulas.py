"""Typesets the objectives into resources/formulas: `python -m tests.tools.formulas`."""

from pathlib import Path

from matplotlib import rc_context
from matplotlib.textpath import TextPath

from kmeans_gui.engine.methods import METHODS

FOLDER = Path(__file__).parents[2] / "resources" / "formulas"
COMMANDS = {1: "M", 2: "L", 3: "Q", 4: "C"}


def as_svg(tex):
    with rc_context({"mathtext.fontset": "cm"}):
        path = TextPath((0, 0), f"$J={tex}$", size=15)
    box = path.get_extents().padded(1)
    outline = "".join(
        COMMANDS[code]
        + " ".join(f"{x - box.x0:.2f} {box.y1 - y:.2f}" for x, y in points.reshape(-1, 2))
        if code in COMMANDS
        else "Z"
        for points, code in path.iter_segments()
    )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {box.width:.0f} {box.height:.0f}">'
        f'<path fill="currentColor" d="{outline}"/></svg>\n'
    )


if __name__ == "__main__":
    for name, method in METHODS.items():
        for number, (_, tex) in enumerate(method.words.formulas, 1):
            (FOLDER / f"{name}-{number}.svg").write_text(as_svg(tex))

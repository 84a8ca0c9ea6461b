"""Typesets the objectives into resources/formulas: `python -m tests.tools.formulas`."""

from pathlib import Path

from matplotlib import rc_context
from matplotlib.textpath import TextPath

FOLDER = Path(__file__).parents[2] / "resources" / "formulas"
FORMULAS = {
    "indicator": r"J=\sum_{i=1}^{N}\;\sum_{k=1}^{K}\,\mathbf{1}[z_i=k]\,\Vert x_i-\mu_k\Vert^2",
    "minimum": r"J=\sum_{i=1}^{N}\,\min_k\,\Vert x_i-\mu_k\Vert^2",
    "matrix": r"J=\Vert X-RM\Vert_F^2,\quad R\in\{0,1\}^{N\times K}",
}
COMMANDS = {1: "M", 2: "L", 3: "Q", 4: "C"}


def as_svg(tex):
    with rc_context({"mathtext.fontset": "cm"}):
        path = TextPath((0, 0), f"${tex}$", size=15.5)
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
    for name, tex in FORMULAS.items():
        (FOLDER / f"{name}.svg").write_text(as_svg(tex))

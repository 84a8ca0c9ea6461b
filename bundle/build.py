"""Builds dist/kmeans-gui-SYSTEM.zip, a folder that needs no Python: `python bundle/build.py`."""

import os
import re
import shutil
import sys
import sysconfig
from importlib import metadata
from pathlib import Path

import PyInstaller.__main__
from packaging.requirements import Requirement
from PIL import ImageQt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

ROOT = Path(__file__).resolve().parents[1]
WORK, FOLDER = ROOT / "build" / "package", ROOT / "dist" / "kmeans-gui"
# What the libraries can use, and this program never does.
UNUSED_MODULES = """
    IPython OpenGL PyQt5 PyQt6 PySide6.QtNetwork PySide6.QtTest colorcet cupy dask h5py jinja2
    kmeans_gui.engine.sklearn_support lxml matplotlib mypy numba odf openpyxl pyarrow pytest
    scipy.integrate scipy.interpolate scipy.ndimage scipy.signal scipy.stats setuptools sklearn
    sqlite3 tkinter xarray
"""
UNUSED_FILES = re.compile(r"opengl32sw|Qt6?(Qml|Quick|Pdf|VirtualKeyboard)|\.qm$|avif|libq?gtk")


def icon() -> Path:
    image = QImage(256, 256, QImage.Format.Format_ARGB32)
    image.fill(0)
    with QPainter(image) as painter:
        QSvgRenderer(str(ROOT / "resources" / "icons" / "app.svg")).render(painter)
    ImageQt.fromqimage(image).save(path := WORK / "app.ico")
    return path


def copy_licenses(name: str, done: set[str]) -> None:
    """Of a distribution, and of all that it needs."""
    found = metadata.distribution(name)
    if found.name in done:
        return
    done.add(found.name)
    (folder := FOLDER / "licenses" / found.name).mkdir(parents=True)
    about = found.read_text("METADATA") or ""  # names the license, and where the source is
    (folder / "METADATA.txt").write_text(about, encoding="utf-8")
    for file in found.files or ():
        if re.match("(?i)licen[cs]e|copying|notice", file.name) and file.locate().is_file():
            shutil.copy(file.locate(), folder / "-".join(file.parts[1:]))
    for needed in map(Requirement, found.requires or ()):
        if not needed.marker or needed.marker.evaluate({"extra": ""}):
            copy_licenses(needed.name, done)


def main() -> None:
    WORK.mkdir(parents=True, exist_ok=True)
    source = ROOT / "kmeans_gui"
    # Methods and commands are imported by name, where PyInstaller cannot see it.
    by_name = [*source.glob("engine/methods/[!_]*.py"), *source.glob("cli/[!_]*.py")]
    hidden = (".".join(path.relative_to(ROOT).with_suffix("").parts) for path in by_name)
    PyInstaller.__main__.run(
        [
            str(ROOT / "bundle" / "start.py"),
            *("--name=kmeans-gui", "--windowed", "--noconfirm", "--log-level=WARN"),
            *(f"--{option}={WORK}" for option in ("workpath", "specpath")),
            f"--distpath={FOLDER.parent}",
            f"--paths={ROOT}",
            *[f"--icon={icon()}"] * (sys.platform != "linux"),
            f"--add-data={ROOT / 'resources'}{os.pathsep}kmeans_gui/resources",
            *(f"--collect-data={name}" for name in ("ziamath", "ziafont", "latex2mathml")),
            *(f"--hidden-import={name}" for name in (*hidden, "kmeans_gui.api", "ziamath.fonts")),
            *(f"--exclude-module={name}" for name in UNUSED_MODULES.split()),
        ]
    )
    for path in [*FOLDER.rglob("*")]:
        # A zip would hold a link as a second copy, and each library is found without it.
        link = path.is_symlink() and sys.platform == "linux"
        if link or (UNUSED_FILES.search(path.name) and not path.is_dir()):
            path.unlink()
    copy_licenses("kmeans-gui", set())
    for python in (Path(sys.base_prefix), Path(sysconfig.get_path("stdlib"))):
        for file in python.glob("LICENSE*"):
            shutil.copy(file, FOLDER / "licenses" / "Python.txt")
    shutil.copy(ROOT / "resources" / "icons" / "app.svg", FOLDER / "kmeans-gui.svg")
    name = FOLDER.with_name(f"kmeans-gui-{sysconfig.get_platform()}")
    made = Path(shutil.make_archive(str(name), "zip", FOLDER.parent, FOLDER.name))
    print(f"{made}: {made.stat().st_size / 1e6:.0f} MB")


if __name__ == "__main__":
    main()

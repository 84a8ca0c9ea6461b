"""Every sentence for users passes through here whole, with named placeholders."""

import gettext
import io
from functools import cache
from importlib import resources
from numbers import Real
from pathlib import Path
from string import Formatter
from typing import TYPE_CHECKING

CATALOGS = Path(str(resources.files("kmeans_gui.resources"))) / "locales"
_catalog: gettext.NullTranslations = gettext.NullTranslations()
_language = "en"


def languages() -> list[str]:
    return ["en", *sorted(path.stem for path in CATALOGS.glob("*.po"))]


def language() -> str:
    return _language


def closest_language(*wanted: str) -> str:
    """For names such as pt-BR or vi_VN.UTF-8, the first that there is a catalog for."""
    names = (name.replace("-", "_").partition(".")[0] for name in wanted)
    tries = (each for name in names for each in (name, name.partition("_")[0]))
    known = languages()
    return next((each for each in tries if each in known), "en")


@cache
def load_catalog(name: str) -> gettext.NullTranslations:
    """Straight from the PO file, so that a translator has nothing to compile."""
    if name == "en":
        return gettext.NullTranslations()
    import polib

    return gettext.GNUTranslations(io.BytesIO(polib.pofile(CATALOGS / f"{name}.po").to_binary()))


def set_language(name: str) -> None:
    global _catalog, _language
    if name != _language:
        _catalog, _language = load_catalog(name), name


def marks() -> str:
    """The thousands mark and the decimal mark, as the catalog writes this number."""
    return tr("1,234.5")[1::4]


def localized(number: str) -> str:
    """From a number that is written in English."""
    return (
        number if _language == "en" else number.translate(dict(zip(b",.", marks(), strict=False)))
    )


def separator() -> str:
    """Between numbers, such as coordinates."""
    return "; " if "," in localized(".") else ", "


class _Formatter(Formatter):
    def format_field(self, value: object, format_spec: str) -> str:
        text = format(value, format_spec)
        return localized(text) if isinstance(value, Real) else text


class _Template(str):
    """A translation whose placeholders are filled in later."""

    def format(self, *unnamed: object, **values: object) -> str:
        if _language == "en":  # several times as fast, and the engine reports each iteration
            return str.format(self, *unnamed, **values)
        return _Formatter().vformat(self, unnamed, values)


def tr(message: str, /, **values: object) -> str:
    translated = str(_catalog.gettext(message)) if message else ""  # "" is the catalog's header
    if values:
        return _Template(translated).format(**values)
    return _Template(translated) if "{" in translated else translated


def trn(singular: str, plural: str, n: int, /, **values: object) -> str:
    """The form that suits the count, which is the placeholder `{n}`."""
    template = _Template(_catalog.ngettext(singular, plural, int(n)))
    return template.format(n=localized(f"{n:,}"), **values)


class Message(str):
    """Text that has yet to be translated."""


def tr_noop(message: str) -> str:
    """Marks a constant for the catalog. It goes through `tr` when it is shown."""
    return Message(message)


class Translated:
    """A record that is made before the language is known. Its messages translate when read."""

    if not TYPE_CHECKING:  # or any name would pass for a field

        def __getattribute__(self, name: str) -> object:
            value = super().__getattribute__(name)
            return tr(value) if isinstance(value, Message) else value

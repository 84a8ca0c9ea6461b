"""Every sentence for users passes through here whole, with named placeholders."""

import gettext
from typing import TYPE_CHECKING

_catalog: gettext.NullTranslations = gettext.NullTranslations()


def language() -> str:
    return _catalog.info().get("language", "en")


def tr(message: str, /, **values: object) -> str:
    translated = str(_catalog.gettext(message)) if message else ""  # "" is the catalog's header
    return translated.format(**values) if values else translated


def trn(singular: str, plural: str, n: int, /, **values: object) -> str:
    """The form that suits the count, which is the placeholder `{n}`."""
    return _catalog.ngettext(singular, plural, int(n)).format(n=f"{n:,}", **values)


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

"""Every sentence for users passes through here whole, with named placeholders."""

import gettext

_catalog: gettext.NullTranslations = gettext.NullTranslations()


def tr(message: str, /, **values: object) -> str:
    translated = _catalog.gettext(message)
    return translated.format(**values) if values else translated


def trn(singular: str, plural: str, n: int, /, **values: object) -> str:
    """The form that suits the count, which is the placeholder `{n}`."""
    return _catalog.ngettext(singular, plural, int(n)).format(n=f"{n:,}", **values)


def tr_noop(message: str) -> str:
    """Marks a constant for the catalog. It goes through `tr` when it is shown."""
    return message

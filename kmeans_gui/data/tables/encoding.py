"""From the bytes of a text file to UTF-8."""

import json
from dataclasses import replace

from kmeans_gui.data.tables.table import Layout
from kmeans_gui.errors import InputError
from kmeans_gui.i18n import tr


def as_utf8(raw: bytes, told: str | None, layout: Layout) -> bytes:
    encoding = told or json.detect_encoding(raw)
    try:
        data = raw if encoding == "utf-8" and raw.isascii() else raw.decode(encoding).encode()
    except LookupError:
        raise InputError(tr("Unknown encoding “{name}”.", name=encoding)) from None
    except UnicodeError:
        if told:
            raise InputError(tr("It is not written in {name}.", name=encoding)) from None
        # No detector is reliable on text that is mostly digits, so the code page is shown instead.
        encoding, layout.assumed_encoding = "cp1252", True
        data = raw.decode("latin-1").translate(WESTERN).encode()
    layout.options = replace(layout.options, encoding=encoding)
    if b"\0" in data:
        raise InputError(tr("It is binary, and no table, array or image that can be read."))
    return data.removeprefix(b"\xef\xbb\xbf").removesuffix(b"\x1a")


# Windows-1252 as Windows reads it, with a character for every byte, so that an export can undo it.
WESTERN = {byte: bytes([byte]).decode("cp1252", "ignore") or chr(byte) for byte in range(128, 160)}

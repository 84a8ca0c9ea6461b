"""How a table's file is read: a control for each guess, beside the file's first lines."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QCheckBox, QFormLayout, QPlainTextEdit, QSpinBox, QWidget

from kmeans_gui.data.tables.table import Layout, ReadOptions
from kmeans_gui.i18n import tr
from kmeans_gui.ui.widgets.builders import describe, row
from kmeans_gui.ui.widgets.choices import combo, offer


def _choices() -> dict[str, tuple[str, str, dict[str, str]]]:
    separators = {
        "comma": tr("Comma"), "semicolon": tr("Semicolon"), "tab": tr("Tab"), "bar": tr("Bar"),
        "space": tr("Spaces"), "aligned": tr("Two spaces or more"), ":": tr("Colon"),
    }  # fmt: skip
    encodings = {
        "utf-8": tr("Unicode"), "cp1252": tr("Western"), "cp1250": tr("Central European"),
        "cp1251": tr("Cyrillic"), "cp1253": tr("Greek"), "cp1254": tr("Turkish"),
        "cp1255": tr("Hebrew"), "cp1256": tr("Arabic"), "cp1257": tr("Baltic"),
        "cp1258": tr("Vietnamese"), "cp874": tr("Thai"), "cp932": tr("Japanese"),
        "gb18030": tr("Simplified Chinese"), "cp950": tr("Traditional Chinese"),
        "cp949": tr("Korean"), "mac_roman": tr("Old Mac"),
    }  # fmt: skip
    marks = {".": tr("Point: 1,234.5"), ",": tr("Comma: 1.234,5")}
    named = {key: f"{text} ({key})" for key, text in encodings.items()}
    return {
        "sheet": (tr("Sheet"), tr("Which sheet to read"), {}),
        "encoding": (tr("Encoding"), tr("Change it if letters look wrong"), named),
        "separator": (tr("Separator"), tr("What stands between the cells"), separators),
        "decimal": (tr("Decimal mark"), tr("What 1,234 means in this file"), marks),
    }


class ReadOptionsPanel(QWidget):
    changed = Signal(ReadOptions)  # with only what the user has said

    def __init__(self) -> None:
        super().__init__()
        self._told, self._choices = ReadOptions(), _choices()
        self._form = QFormLayout(verticalSpacing=4)
        self._boxes = {
            name: combo(title, tip, partial(self._set, name))
            for name, (title, tip, _) in self._choices.items()
        }
        self._counts = {
            "skip_rows": describe(QSpinBox(), tr("Skip at the top"), tr("Lines above the header")),
            "skip_footer": describe(
                QSpinBox(), tr("Skip at the end"), tr("Rows of totals or notes")
            ),
        }
        for name, control in (self._boxes | self._counts).items():
            control.setObjectName(name)
            control.setMinimumWidth(170)
            self._form.addRow(control.accessibleName(), control)
        for name, count in self._counts.items():
            count.setRange(0, 9_999)
            count.setKeyboardTracking(False)
            count.valueChanged.connect(partial(self._set, name))
        text = tr("The first row names the columns")
        self._header = describe(QCheckBox(text), text, tr("Untick if it is data"))
        self._header.clicked.connect(lambda on: self._set("header", on))
        self._form.addRow(self._header)
        self.lines = describe(
            QPlainTextEdit(readOnly=True), tr("First lines"), tr("The file as it is written")
        )
        self.lines.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        self.lines.setTabChangesFocus(True)
        self.lines.setSizePolicy(
            self.lines.sizePolicy().Policy.Expanding, self.lines.sizePolicy().Policy.Ignored
        )
        self.setLayout(row(self._form, self.lines, gap=10))

    def _set(self, name: str, value: Any) -> None:
        self._told = replace(ReadOptions() if name == "sheet" else self._told, **{name: value})
        self.changed.emit(self._told)

    def show_layout(self, layout: Layout) -> None:
        options, lined = layout.options, bool(layout.first_lines)
        is_text = options.encoding is not None
        applies = {
            "sheet": len(layout.sheets) > 1,
            "encoding": is_text,
            "separator": is_text and lined,
        }
        for name, box in self._boxes.items():
            current, known = getattr(options, name), self._choices[name][2]
            known = known or {sheet: sheet for sheet in layout.sheets}
            offer(
                box, known | {current: known.get(current, current)} if current else known, current
            )
            box.setPlaceholderText(tr("Automatic"))
            self._form.setRowVisible(box, applies.get(name, lined))
        for name, count in self._counts.items():
            with QSignalBlocker(count):
                count.setValue(getattr(options, name) or 0)
            self._form.setRowVisible(count, lined)
        self._header.setChecked(bool(options.header))
        self._form.setRowVisible(self._header, lined)
        self.lines.setVisible(lined)
        numbered = enumerate(layout.first_lines, 1)
        self.lines.setPlainText(
            "\n".join(f"{number:\u2007>2}│ {line[:300]}" for number, line in numbered)
        )

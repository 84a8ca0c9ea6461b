"""The Shape menu, with a thumbnail of each shape."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QComboBox, QStyledItemDelegate

from kmeans_gui.data.dataset import Source
from kmeans_gui.data.shapes import SHAPES, Generated
from kmeans_gui.graphics.marks import as_icon
from kmeans_gui.graphics.palette import LIGHT
from kmeans_gui.graphics.thumbnails import thumbnail, thumbnail_view
from kmeans_gui.i18n import tr
from kmeans_gui.ui.widgets.builders import by_tab_only
from kmeans_gui.ui.widgets.choices import ComboBox, select

_THUMBNAIL = QSize(46, 34)


class ShapeMenu(ComboBox):
    def __init__(self, chosen: Callable[[str], object]) -> None:
        super().__init__()
        by_tab_only(self).setObjectName("shape")
        self.setItemDelegate(QStyledItemDelegate(self))
        self.setMaxVisibleItems(len(SHAPES) + 1)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        for name, shape in SHAPES.items():
            self.addItem(shape.title, name)
            self.setItemData(self.count() - 1, shape.watch, Qt.ItemDataRole.ToolTipRole)
        self.activated.connect(lambda index: chosen(self.itemData(index)))

    def show_source(self, source: Source) -> None:
        self.setPlaceholderText(source.title if isinstance(source, Generated) else tr("Your data"))
        select(self, source.shape if isinstance(source, Generated) and not source.name else None)

    def showPopup(self) -> None:
        # The thumbnails are there only while the list is open: the closed box has no room.
        for index, (name, shape) in enumerate(SHAPES.items()):
            xy = Generated(name, 400, 0, shape.blobs).dataset().values[:, :2]
            view = thumbnail_view(xy, *_THUMBNAIL.toTuple(), stretch=name == "mismatched-units")
            colors = np.full(len(xy), LIGHT.unassigned, np.uint32)
            self.setItemIcon(index, as_icon(thumbnail(xy, colors, view, LIGHT)))
        self.setIconSize(QSize(0, 0))
        self.view().setMinimumWidth(210)
        self.view().setIconSize(_THUMBNAIL)
        super().showPopup()

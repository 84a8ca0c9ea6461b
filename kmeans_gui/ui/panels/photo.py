"""Above the plot, when the data is an image."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from kmeans_gui.graphics.colors import is_photo
from kmeans_gui.graphics.photo import draw_photo
from kmeans_gui.ui.state.session import Session


class PhotoView(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.setAccessibleName("The image, and the image in K colors")
        session.shown.connect(lambda: self.update())

    def paintEvent(self, event: QPaintEvent) -> None:
        frame = self._session.frame
        if frame and is_photo(frame):
            with QPainter(self) as painter:
                scale = self._session.scale
                painter.scale(scale, scale)
                draw_photo(
                    painter,
                    QRectF(0, 0, self.width() / scale, self.height() / scale),
                    frame,
                    self._session.theme,
                )

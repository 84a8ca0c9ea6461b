"""Drawing with a QPainter and no widgets, so that the window and the exports share it."""

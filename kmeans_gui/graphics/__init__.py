"""Everything that draws: with a QPainter and no widgets, so that window and exports share it."""

"""Every point's distance to every star, for checking a calculation by hand."""

from kmeans_gui.graphics.paint import font
from kmeans_gui.graphics.palette import Theme
from kmeans_gui.model.explanations import distances_to_centroids
from kmeans_gui.model.frame import Frame
from kmeans_gui.model.numbers import number
from kmeans_gui.ui.widgets.tables import TableWidget

MOST_POINTS = 60


class Worksheet(TableWidget):
    title = "Worksheet"
    tip = "Each point's distance to each star. The tick is on the nearest, which an assign picks"

    def __init__(self) -> None:
        super().__init__(self.title, self.tip, row_height=24)

    def applies(self, frame: Frame) -> bool:
        return (
            0 < frame.prepared.n <= MOST_POINTS and frame.has_centroids and not frame.method.is_soft
        )

    def show_frame(self, frame: Frame, theme: Theme) -> None:
        distances = distances_to_centroids(frame, frame.prepared.values)
        nearest = distances.argmin(axis=1).tolist()
        rows = [
            [
                "("
                + ", ".join(f"{value:.4g}" for value in point[:3])
                + (", …)" if len(point) > 3 else ")"),
                *(
                    "✓ " * (cluster == best) + number(value, 3)
                    for cluster, value in enumerate(to_stars)
                ),
            ]
            for point, to_stars, best in zip(frame.prepared.values, distances, nearest, strict=True)
        ]
        stars = range(len(frame.step.centroids))
        self.fill(["point", *(f"to star {cluster + 1}" for cluster in stars)], rows, left=1)
        for row, best in enumerate(nearest):
            for cluster in stars:
                self.cell(row, cluster + 1).setFont(font(13, bold=cluster == best))
        self.size_to_contents()

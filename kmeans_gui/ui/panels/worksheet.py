"""Every point's distance to every star, for checking a calculation by hand."""

from kmeans_gui.demo.frame import Frame
from kmeans_gui.demo.numbers import number
from kmeans_gui.demo.why import distances_to_stars
from kmeans_gui.render.palette import Theme
from kmeans_gui.ui.style import font
from kmeans_gui.ui.tables import Table

MOST_POINTS = 60


class Worksheet(Table):
    title = "Worksheet"
    tip = "Each point's distance to each star. The tick is on the nearest, which an assign picks"

    def __init__(self) -> None:
        super().__init__(self.title, self.tip, row_height=24)

    def applies(self, frame: Frame) -> bool:
        return (
            0 < frame.space.n <= MOST_POINTS and frame.has_stars and not frame.method.shares_points
        )

    def show_frame(self, frame: Frame, theme: Theme) -> None:
        distances = distances_to_stars(frame, frame.space.values)
        nearest = distances.argmin(axis=1).tolist()
        rows = [
            [
                "("
                + ", ".join(f"{value:.4g}" for value in point[:3])
                + (", …)" if len(point) > 3 else ")"),
                *("✓ " * (star == best) + number(value, 3) for star, value in enumerate(to_stars)),
            ]
            for point, to_stars, best in zip(frame.space.values, distances, nearest, strict=True)
        ]
        stars = range(len(frame.step.centroids))
        self.fill(["point", *(f"to star {star + 1}" for star in stars)], rows, left=1)
        for row, best in enumerate(nearest):
            for star in stars:
                self.cell(row, star + 1).setFont(font(13, bold=star == best))
        self.size_to_contents()

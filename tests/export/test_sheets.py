"""The printed sheets and their key, for an exercise that is worked by hand here."""

import csv
from dataclasses import replace

import numpy as np
import pytest

from kmeans_gui.export import sheets
from kmeans_gui.model.exercises.exercise import Exercise
from tests import reference
from tests.export.test_drawn_plot import COLORS

pytestmark = pytest.mark.usefixtures("qapp")

# B starts with the second centroid, and switches once the centroids are at 0 and 8.
EXERCISE = Exercise(np.array([[0.0], [3], [10], [11]]), np.array([[0.0], [4]]), code="V1")


def only_page(printed, tmp_path, exercise=EXERCISE, *, solved):
    """Return what is drawn on the sheet's one page."""
    sheets.write_sheets([exercise], tmp_path / "sheet.pdf", sheets.SheetOptions(), solved=solved)
    (page,) = printed(tmp_path / "sheet.pdf")
    return page


def test_the_solution_has_each_iterations_distances_and_the_answer(printed, tmp_path):
    page = only_page(printed, tmp_path, solved=True)
    assert "It converges in 3 iterations, at a cost of 5." in page.words
    assert "★ 1 = 1.5:  A, B" in page.words and "★ 2 = 10.5:  C, D" in page.words
    assert "(3 + 10 + 11) / 3 = 8" in page.words
    rows_of_b = [row for row in page.rows() if row[0] == "B  3"]
    assert rows_of_b == [["B  3", "9", "1", "B  3", "9", "25"], ["B  3", "2.25", "56.25"]]


def test_the_blank_sheet_gives_nothing_away(printed, tmp_path):
    page = only_page(printed, tmp_path, solved=False)
    assert "Name:" in page.words and "Iteration 4" in page.words
    assert "converge" not in page.words
    assert not page.find("circle") and not page.find("polygon")
    assert [row for row in page.rows() if row[0] == "B  3"] == [["B  3", "B  3"]] * 2


def test_long_names_stand_beside_their_points_and_on_the_board(printed, tmp_path):
    points = np.array([(0.0, 0), (1, 5), (9, 4), (10, 10)])
    names = ("North Carolina", "South Carolina", "North Dakota", "South Dakota")
    exercise = Exercise(points, points[:1], own_names=names)
    board = only_page(printed, tmp_path, exercise, solved=True).where(lambda x, y: y < 280)
    tags = {each.text: each for each in board.texts}
    for name, dot in zip(names, board.find("circle"), strict=True):
        x, y = dot.middle
        tag = tags[name]
        assert tag.left - 12 < x < tag.right + 12 and abs(tag.baseline - y) < 16
        assert not (tag.left < x < tag.right and 0 < tag.baseline - y < 8)  # nor on top of it
        assert tag.left > 320 and tag.right < 555  # which are the board's edges


def test_a_name_in_the_key_is_no_formula(tmp_path):
    sheets.write_key([replace(EXERCISE, own_names=("=1+1", "b", "@c", "d"))], tmp_path / "key.csv")
    with (tmp_path / "key.csv").open(newline="") as file:
        (row,) = csv.DictReader(file)
    assert (row["cluster_1"], row["cluster_2"]) == ("'=1+1, b", "'@c, d")


def test_the_key_has_the_final_clusters(tmp_path):
    sheets.write_key([EXERCISE], tmp_path / "key.csv")
    with (tmp_path / "key.csv").open(newline="") as file:
        assert list(csv.reader(file)) == [
            ["variant", "iterations", "cost", "cluster_1", "x_1", "cluster_2", "x_2"],
            ["V1", "3", "5.0", "A, B", "1.5", "C, D", "10.5"],
        ]


def test_the_heading_and_the_instructions_take_math(printed, tmp_path):
    options = sheets.SheetOptions(heading="Quiz on $k$-means", instructions=r"Find $\mu_1$ first.")
    sheets.write_sheets([EXERCISE], tmp_path / "sheet.pdf", options, solved=False)
    (page,) = printed(tmp_path / "sheet.pdf")
    assert "Quiz" in page.words and "first." in page.words
    assert "$" not in page.words and "mu_1" not in page.words


def test_the_solutions_board_has_the_final_centroids_and_clusters(printed, tmp_path):
    page = only_page(printed, tmp_path, solved=True)
    a, b = (dot.middle[0] for dot in page.find("circle", fill=COLORS[0]))
    stars = np.array([page.stars(rgb)[0].middle[0] for rgb in COLORS[:2]])
    assert 3 * (stars - a) / (b - a) == pytest.approx([1.5, 10.5], abs=0.01)


@pytest.mark.parametrize(("n", "k"), [(26, 2), (12, 7)])
def test_a_large_solution_has_every_points_row_in_each_iteration(printed, tmp_path, n, k):
    points = np.column_stack((np.arange(n), np.arange(n) * 7 % 11)).astype(float)
    exercise = Exercise(points, points[:k])
    sheets.write_sheets([exercise], tmp_path / "a.pdf", sheets.SheetOptions("letter"), solved=True)
    texts = [text for page in printed(tmp_path / "a.pdf") for text in page.texts]
    assert all(text.right < 612 and text.baseline < 792 for text in texts)
    iterations = [phase for phase, *_ in reference.half_steps(points, points[:k])].count("assign")
    for title in exercise.working.point_titles():
        assert [text.text for text in texts].count(title) == iterations

"""Exercise sheets to print, their worked solutions, and an answer key."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from kmeans_gui.engine.metrics import EUCLIDEAN
from kmeans_gui.engine.step import Step
from kmeans_gui.export import formats
from kmeans_gui.export.csv_file import CsvStyle, write_csv
from kmeans_gui.files import replacing
from kmeans_gui.graphics.board import Board
from kmeans_gui.graphics.page import between_axes, draw_text, text_height
from kmeans_gui.graphics.palette import LIGHT
from kmeans_gui.graphics.table import draw_table
from kmeans_gui.i18n import separator, tr, trn
from kmeans_gui.model.exercises import working
from kmeans_gui.model.exercises.exercise import AXES, Exercise
from kmeans_gui.model.exercises.working import exact, place

PAPERS = {"a4": (595, 842), "letter": (612, 792)}  # in points
_MARGIN, _GAP, _ROW, _TYPE, _BOARD = 42, 20, 15.5, 10, 225
_TABLES = 4  # for every variant, so that a sheet does not tell how long its run is
_MOST_ROWS = 38  # of a table on one page
Part = tuple[float, Sequence[Callable[[QPainter, QRectF], None]]]  # a height; what is side by side


def _labels(step: Step) -> np.typing.NDArray[np.int32]:
    assert step.labels is not None
    return step.labels


def _task(exercise: Exercise) -> list[str]:
    metric = exercise.method.metric
    return [
        *exercise.statement,
        tr(
            "1. Plot the points. Find each one's {distance} to each centroid, and mark the least. "
            "The marked values add up to the cost.",
            distance=working.distance_name(metric),
        ),
        tr("2. Move each centroid to the mean of its points.")
        if metric is EUCLIDEAN
        else tr(
            "2. Move each centroid to the median of its points, in each coordinate. Of an even "
            "number, that is half way between the middle two."
        ),
        tr("3. Repeat until no point switches. You may not need every table."),
    ]


def _answer(exercise: Exercise) -> list[str]:
    last, better = exercise.steps[-1], exercise.better_cost
    lines = [
        trn(
            "It converges in {n} iteration, at a cost of {cost}.",
            "It converges in {n} iterations, at a cost of {cost}.",
            last.iteration,
            cost=exact(last.cost or 0),
        ),
        *(
            f"★ {cluster + 1} = {place(centroid)}:  {working.members_of(_labels(last), cluster)}"
            for cluster, centroid in enumerate(last.centroids)
        ),
    ]
    if better is not None and exercise.better_start is not None:
        text = tr("That is a local minimum: from {start} the run ends at {cost}.")
        start = separator().join(map(place, exercise.better_start))
        lines.append(text.format(start=start, cost=exact(better)))
    return lines


def _words(lines: list[str], width: float, gap: float) -> Part:
    def draw(painter: QPainter, area: QRectF) -> None:
        for line in lines:
            for_line = QRectF(area)
            draw_text(painter, for_line, line, _TYPE, LIGHT.ink)
            area.setTop(for_line.top() + gap - 4)

    return sum(text_height(line, _TYPE, width) + gap for line in lines), [draw]


def _heading(exercise: Exercise, solved: bool) -> Part:
    def draw(painter: QPainter, area: QRectF) -> None:
        text = tr("{method}: solution") if solved else tr("{method} by hand")
        title = f"{text.format(method=exercise.method.words.title)} · {exercise.title}"
        draw_text(painter, area, title, 15, LIGHT.ink, bold=True)
        draw_text(
            painter,
            area.adjusted(0, 4, 0, 0),
            f"{tr('Name:')} {'_' * 50}" * (not solved),
            _TYPE,
            LIGHT.ink,
        )

    return 24 if solved else 44, [draw]


def _board(exercise: Exercise, solved: bool, painter: QPainter, area: QRectF) -> None:
    last = exercise.steps[-1]
    centroids = last.centroids if solved else exercise.start
    board = Board(exercise.points, centroids, _labels(last).astype(np.intp), not solved, small=True)
    with between_axes(
        painter, area.adjusted(0, 0, 0, -8), board.limits, board.axes, LIGHT, equal=True
    ) as view:
        board.draw(painter, view, LIGHT)


def _iteration(exercise: Exercise, number: int, solved: bool, width: float) -> list[Part]:
    points, metric, steps = exercise.points, exercise.method.metric, exercise.steps
    step = steps[2 * number - 1 if solved else 0]
    table = working.assign_table(points, step, metric, blank=not solved)
    lines = [f"{tr('New ★ {number} =', number=i + 1)} {'_' * 30}" for i in range(step.k)]
    if solved and step.ending:
        lines = [tr("No point switched, so the run has converged.")]
    elif solved:
        update = working.update_table(points, steps[2 * number], metric, AXES[: points.shape[1]])
        lines = [": ".join(row) for row in update.rows]

    def draw(rows: slice, painter: QPainter, area: QRectF) -> None:
        draw_text(
            painter, area, tr("Iteration {number}", number=number), _TYPE, LIGHT.ink, bold=True
        )
        part = table._replace(rows=table.rows[rows], marked=table.marked[rows])
        draw_table(painter, area.adjusted(0, -4, 0, -6), part, LIGHT, ruled=True)

    pieces = [slice(start, start + _MOST_ROWS) for start in range(0, len(table.rows), _MOST_ROWS)]
    return [
        *((20 + _ROW * (len(table.rows[rows]) + 1), [partial(draw, rows)]) for rows in pieces),
        _words(lines, width, 1 if solved else 6),
    ]


def _parts(exercise: Exercise, solved: bool, width: float) -> Iterator[Part]:
    lines = exercise.statement + _answer(exercise) if solved else _task(exercise)
    board = partial(_board, exercise, solved)
    if exercise.points.shape[1] == 1:
        yield from (_words(lines, 2 * width + _GAP, 4), (100, [board]))
    else:
        height, words = _words(lines, width, 7)
        yield max(height, _BOARD), [*words, board]
    count = max(exercise.steps[-1].iteration, 0 if solved else _TABLES)
    for number in range(1, count + 1, 2):
        pair = [
            _iteration(exercise, each, solved, width)
            for each in (number, number + 1)
            if each <= count
        ]
        for beside in zip(*pair, strict=True):
            drawn = [draw for _, draws in beside for draw in draws]
            yield max(height for height, _ in beside) + 5, [*drawn, lambda *_: None][:2]


def _pages(exercise: Exercise, solved: bool, size: tuple[int, int]) -> list[formats.DrawPage]:
    across, pages = size[0] - 2 * _MARGIN, list[list[Part]]()
    for part in _parts(exercise, solved, (across - _GAP) / 2):
        if (
            not pages
            or sum(height for height, _ in (*pages[-1], part)) > size[1] - 2 * _MARGIN + 12
        ):
            pages.append([_heading(exercise, solved)])
        pages[-1].append(part)

    def draw(parts: list[Part], painter: QPainter) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        top = _MARGIN - 6.0
        for height, draws in parts:
            stride = (across + _GAP) / len(draws)
            for index, each in enumerate(draws):
                each(painter, QRectF(_MARGIN + index * stride, top, stride - _GAP, height))
            top += height

    return [partial(draw, parts) for parts in pages]


def write_sheets(exercises: Sequence[Exercise], path: Path, paper: str, *, solved: bool) -> None:
    with replacing(path) as scratch:
        pages = [page for each in exercises for page in _pages(each, solved, PAPERS[paper])]
        scratch.write_bytes(formats.pdf(pages, PAPERS[paper]))


def write_key(exercises: Sequence[Exercise], path: Path) -> None:
    """In decimals, since a spreadsheet would take 7/3 for a date."""
    (k, d), header = exercises[0].start.shape, ["variant", "iterations", "cost"]
    header += (f"{what}_{i + 1}" for i in range(k) for what in ("cluster", *AXES[:d]))
    rows = []
    for exercise in exercises:
        last = exercise.steps[-1]
        row: list[object] = [exercise.code, last.iteration, round(last.cost or 0, 9)]
        for cluster, centroid in enumerate(last.centroids.tolist()):
            row += working.members_of(_labels(last), cluster), *centroid
        rows.append(row)
    write_csv(path, header, [rows], CsvStyle())

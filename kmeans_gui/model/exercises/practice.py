"""The student does each step, and this checks it."""

from typing import Literal

import numpy as np

from kmeans_gui.arrays import Floats
from kmeans_gui.engine.step import Assignment, Centroids
from kmeans_gui.i18n import tr, trn
from kmeans_gui.model.exercises import working
from kmeans_gui.model.exercises.exercise import AXES, Exercise
from kmeans_gui.model.exercises.working import exact, point_name

_MOST_REASONS = 2


class Practice:
    """Each check gives the reason for a mistake; or nothing, and then it has moved on.

    It goes on from the student's own labels, since in a tie either answer is right.
    """

    def __init__(self, exercise: Exercise) -> None:
        self.exercise, self.iteration, self.mistakes = exercise, 1, 0
        self.phase: Literal["assign", "update", "decide", "done"] = "assign"
        self.centroids = self.before = self.goal = exercise.start
        self.labels = np.full(len(exercise.points), -1)  # as the student has them
        self.wrong: list[int] = []  # the points that the last check found fault with
        self._metric = exercise.method.metric
        self.tolerance = 0.051 * min(float(np.ptp(exercise.points, axis=0).max()) / 4 or 1, 1)

    @property
    def _costs(self) -> Floats:
        return working.point_costs(self.exercise.points, self.centroids, self._metric)

    @property
    def _own_costs(self) -> Floats:
        return np.asarray(self._costs[np.arange(len(self.labels)), self.labels])

    @property
    def question(self) -> str:
        if self.phase == "done":
            return trn(
                "Right: it has converged, at a cost of {cost}. You made {n} mistake.",
                "Right: it has converged, at a cost of {cost}. You made {n} mistakes.",
                self.mistakes,
                cost=exact(self._own_costs.sum()),
            )
        return {
            "assign": tr(
                "Give each point its nearest centroid, by {distance}. Click the point until it "
                "has the right color, or type the centroid's number in the table.",
                distance=working.distance_name(self._metric),
            ),
            "update": tr(
                "Where does each centroid go? Type it, as in 7/3 or 2.5, or click the plot."
            ),
            "decide": tr("Has the run converged?"),
        }[self.phase]

    def _wrong(self, reasons: list[str]) -> str:
        self.mistakes += 1
        rest = len(reasons) - _MOST_REASONS
        more = [trn("{n} more is wrong.", "{n} more are wrong.", rest)] * (rest > 0)
        return " ".join((*reasons[:_MOST_REASONS], *more, tr("Try again.")))

    def check_labels(self) -> str:
        if (self.labels < 0).any():
            return tr(
                "These have no centroid yet: {names}.", names=working.members_of(self.labels, -1)
            )
        least = self._costs.min(axis=1) * (1 + 1e-9)
        self.wrong = np.flatnonzero(self._own_costs > least).tolist()
        reasons = [
            tr(
                "{name} is {cost} from centroid {given}, but {least} from centroid {nearest}.",
                name=point_name(point),
                cost=exact(costs[given]),
                given=given + 1,
                least=exact(costs.min()),
                nearest=costs.argmin() + 1,
            )
            for point, (costs, given) in enumerate(zip(self._costs, self.labels, strict=True))
            if point in self.wrong
        ]
        if reasons:
            return f"{working.distance_name(self._metric).capitalize()}: {self._wrong(reasons)}"
        labels = self.labels.astype(np.uint8)
        sizes = np.bincount(labels, minlength=len(self.centroids))
        assignment = Assignment(Centroids(self.centroids.copy()), sizes, lambda: labels)
        self.goal, self.phase = self.exercise.method.update_step(assignment).positions, "update"
        return ""

    def check_centroids(self, given: Floats) -> str:
        if len(wrong := np.argwhere(np.abs(given - self.goal) > self.tolerance)):
            return self._wrong([self._reason(i, j, given[i, j]) for i, j in wrong.tolist()])
        self.before, self.centroids, self.phase = self.centroids, self.goal, "decide"
        return ""

    def _reason(self, cluster: int, axis: int, given: float) -> str:
        members = self.exercise.points[self.labels == cluster]
        if not len(members):
            text = tr(
                "Centroid {number} has no points, so it goes to the worst served, at {place}."
            )
            return text.format(number=cluster + 1, place=working.place(self.goal[cluster]))
        return tr(
            "Centroid {number} has {members}, so its {axis} is {sum}, which is not {given}.",
            number=cluster + 1,
            members=working.members_of(self.labels, cluster),
            axis=AXES[axis],
            sum=working.sum_of(members[:, axis], self._metric),
            given=exact(given),
        )

    def check_converged(self, answer: bool) -> str:
        moved = np.flatnonzero(np.abs(self.centroids - self.before).max(1) > self.tolerance * 1e-6)
        if answer and len(moved):
            text = tr("Centroid {number} moved from {old} to {new}, so points may yet switch.")
            old, new = (working.place(each[moved[0]]) for each in (self.before, self.centroids))
            return self._wrong([text.format(number=moved[0] + 1, old=old, new=new)])
        if not answer and not len(moved):
            return self._wrong([tr("No centroid moved, so the next assign would change nothing.")])
        self.phase, self.iteration = "done" if answer else "assign", self.iteration + (not answer)
        return ""

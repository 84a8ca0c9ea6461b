"""The Choose K tab."""

from collections.abc import Iterator

import numpy as np
from PySide6.QtWidgets import QStackedWidget, QWidget

from kmeans_gui.engine.selection.silhouette import silhouettes
from kmeans_gui.graphics.charts.by_k import ByK
from kmeans_gui.limits import MAX_K
from kmeans_gui.model import intents
from kmeans_gui.model.frame import Frame
from kmeans_gui.model.studies.choose_k import SILHOUETTE_SAMPLE, KStudy, sample, study_k
from kmeans_gui.model.timeline import END
from kmeans_gui.ui.canvas.k_chart import KChart
from kmeans_gui.ui.canvas.silhouette_chart import Bars, SilhouetteChart
from kmeans_gui.ui.panels.study import StudyRunner
from kmeans_gui.ui.state.session import Session
from kmeans_gui.ui.widgets.builders import (
    STRETCH,
    Switch,
    button,
    column,
    describe,
    holder,
    label,
    row,
)
from kmeans_gui.ui.widgets.fields import count_field

_MEASURES = {
    "elbow": ("Elbow", "The lowest cost for each K. Where does it level off?"),
    "silhouette": (
        "Silhouette",
        "How much nearer points are to their own cluster than to the next.",
    ),
    "gap": ("Gap", "How much tighter the clusters are than those of uniform noise."),
    "points": (
        "Points",
        "Each point's silhouette in the step on screen. Point at a bar to find it.",
    ),
}


def _bars(frame: Frame) -> Iterator[Bars]:
    assert frame.labels is not None
    points = sample(frame.prepared.n, SILHOUETTE_SAMPLE)
    labels = frame.labels[points]
    (values,) = silhouettes(
        frame.prepared.points_for(frame.method).scaled[points], [labels], frame.method
    )
    if values is not None:
        order = np.lexsort((-values, labels))
        yield Bars(points[order], values[order], labels[order], frame)


class ChooseK(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._measure = Switch(_MEASURES, lambda key: session.set_panels(measure=key))
        max_k = count_field(session, "max_k", "Largest K", "Try every K from 1 to this", MAX_K)
        self.study = StudyRunner[KStudy](
            session,
            lambda frame: (frame.prepared, frame.settings.run.recipe, session.panels.max_k),
            lambda frame: study_k(
                frame.settings.run.runner(frame.prepared), session.panels.max_k, 0
            ),
            self._show_study,
        )
        self.by_point = StudyRunner[Bars](
            session,
            lambda frame: frame.step.assignment,
            _bars,
            self._show_bars,
        )
        self.chart = describe(KChart(), "Measure against K", "Click a K to see its clusters")
        self.bars = describe(SilhouetteChart(), "Silhouette of each point", "")
        self.verdict = label(role="lead", wrap=True)
        self._note, self._bars_note = label(role="note", wrap=True), label(role="note", wrap=True)
        self._use = button(
            "Show it", "Show the suggested clustering", self._use_suggestion, "small"
        )
        footer = row(label("K up to", "note"), max_k, STRETCH, self._use)
        self._pages = QStackedWidget()
        for parts in (
            (self.chart, self._note, self.verdict, self.study, footer),
            (self.bars, self._bars_note, self.by_point),
        ):
            page = column(*parts, gap=4)
            page.setStretch(0, 1)
            self._pages.addWidget(holder(page))
        self.setLayout(column(self._measure, self._pages, gap=4, margins=(10, 7)))
        session.panels_changed.connect(self._choose_measure)
        self.chart.k_requested.connect(self._show_k)
        self.bars.pointed.connect(session.set_pointed)
        session.focus_changed.connect(self._show_bars)
        session.themed(self.chart, self.bars)
        self._choose_measure()

    def _choose_measure(self) -> None:
        measure = self._session.panels.measure
        self._measure.select(measure)
        self._pages.setCurrentIndex(int(measure == "points"))

    def _sample_note(self) -> str:
        frame = self._session.frame
        sampled = frame is not None and frame.prepared.n > SILHOUETTE_SAMPLE
        return " From a sample of the points." if sampled else ""

    def _show_study(self) -> None:
        frame, name = self._session.frame, self._session.panels.measure
        study, note = self.study.result or KStudy(self._session.panels.max_k), _MEASURES[name][1]
        suggestion, gap = study.suggestion, study.gap
        values = {"silhouette": study.silhouettes, "gap": gap.values.tolist() if gap else ()}
        measure = ByK(
            values.get(name, study.costs),
            study.max_k,
            frame.k if frame else 0,
            suggestion.k if suggestion else 0,
            gap.error if gap and name == "gap" else 0,
            from_zero=not (frame and frame.method.is_soft and name == "elbow"),
        )
        self.chart.show_measure(measure)
        self._measure.buttons["gap"].setVisible(
            frame is None or frame.method.chooses_k == "by elbow"
        )
        note = note.replace("cost", frame.method.words.objective) if frame else note
        self._note.setText(note + ("" if name == "elbow" else self._sample_note()))
        self.verdict.setText(suggestion.reason if suggestion else "")
        self._use.setVisible(suggestion is not None)
        self._use.setText(f"Show K = {suggestion.k}" if suggestion else "")

    def _show_bars(self) -> None:
        bars, marked = self.by_point.result, self._session.pointed
        self.bars.marked = marked
        self.bars.show_bars(bars)
        note = "Silhouettes need assigned points in at least two clusters, and fewer than N."
        if bars:
            values = bars.values[bars.points == marked]
            own = (
                f"This point: {values[0]:.2f}."
                if len(values)
                else "Point at a bar to find its point."
            )
            note = f"Mean silhouette {bars.values.mean():.3f} (dashed).{self._sample_note()}\n{own}"
        self._bars_note.setText("" if self.by_point.worker.busy and not bars else note)

    def _show_k(self, k: int) -> None:
        study = self.study.current_result
        if study and 1 <= k <= len(study.solutions):
            start = study.solutions[k - 1].start.centroids
            self._session.change("Choose K", lambda now: intents.starting_at(now, start), END)

    def _use_suggestion(self) -> None:
        if self.study.result and self.study.result.suggestion:
            self._show_k(self.study.result.suggestion.k)

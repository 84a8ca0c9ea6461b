"""The Restarts tab: a gallery of outcomes, and the ways of starting compared."""

from statistics import median

from PySide6.QtCore import QSize
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import (
    QHeaderView,
    QListView,
    QListWidget,
    QListWidgetItem,
    QStackedWidget,
    QWidget,
)

from kmeans_gui.engine.initializers import INITIALIZERS
from kmeans_gui.graphics.marks import as_icon
from kmeans_gui.graphics.thumbnails import outcome_thumbnail
from kmeans_gui.model import intents
from kmeans_gui.model.frame import Frame
from kmeans_gui.model.numbers import count, distinct_numbers
from kmeans_gui.model.studies.restarts import (
    MOST_RUNS,
    Outcome,
    RestartStudy,
    start_to_repeat,
    study_restarts,
)
from kmeans_gui.ui.canvas.starts_chart import StartsChart
from kmeans_gui.ui.commands.actions import Actions
from kmeans_gui.ui.panels.study import StudyRunner
from kmeans_gui.ui.state.session import Session
from kmeans_gui.ui.widgets.builders import (
    STRETCH,
    Switch,
    action_button,
    by_tab_only,
    column,
    describe,
    holder,
    label,
    row,
)
from kmeans_gui.ui.widgets.fields import count_field
from kmeans_gui.ui.widgets.tables import TableWidget

_THUMBNAIL = QSize(88, 70)
_MOST_THUMBNAILS = 30
_PAGES = {
    "outcomes": ("Outcomes", "The different places that runs end, lowest cost first"),
    "starts": ("Compare starts", "How the ways of starting compare"),
}


class Restarts(QWidget):
    def __init__(self, session: Session, actions: Actions) -> None:
        super().__init__()
        self._session = session
        runs = count_field(
            session, "n_starts", "Starts", "How many starts of each kind to run", MOST_RUNS
        )
        self.study = StudyRunner[RestartStudy](
            session,
            self._key,
            lambda frame: study_restarts(
                frame.settings.run.runner(frame.prepared),
                frame.k,
                start_to_repeat(frame.settings.run),
                session.panels.n_starts,
            ),
            self._show,
        )
        self._icons: dict[object, QIcon] = {}
        self.gallery = describe(
            by_tab_only(QListWidget()), "Outcomes", "Click one to load its start"
        )
        self.gallery.setViewMode(QListView.ViewMode.IconMode)
        self.gallery.setMovement(QListView.Movement.Static)
        self.gallery.setResizeMode(QListView.ResizeMode.Adjust)
        self.gallery.setIconSize(_THUMBNAIL)
        self.gallery.setGridSize(_THUMBNAIL + QSize(9, 42))
        self.gallery.setProperty("role", "plain")
        self.gallery.itemClicked.connect(self._load)
        self.gallery.itemActivated.connect(self._load)
        self._note = label(role="note", wrap=True)
        self.chart = describe(StartsChart(), "Final costs", "The final cost of each run")
        self.table = TableWidget(
            "Starts compared", "Best: within 0.1% of the lowest cost", row_height=22
        )
        self.table.setFixedHeight(26 + 22 * len(INITIALIZERS))
        self._pages = QStackedWidget()
        self._pages.addWidget(holder(column(self._note, self.gallery, gap=4)))
        comparison = column(
            label("The final cost of each run", "note"), self.chart, self.table, gap=2
        )
        comparison.setStretch(1, 1)
        self._pages.addWidget(holder(comparison))
        self._switch = Switch(_PAGES, lambda key: session.set_panels(restarts=key))
        footer = row(
            action_button(actions["find_best"], "Find best", "small"),
            action_button(actions["pin"], "Pin this run", "small"),
            STRETCH,
            label("Starts", "note"),
            runs,
            gap=4,
        )
        self.setLayout(
            column(self._switch, self._pages, self.study, footer, gap=4, margins=(10, 7))
        )
        session.panels_changed.connect(self._choose_page)
        session.theme_changed.connect(self._show)
        session.themed(self.chart)
        self._choose_page()

    def _choose_page(self) -> None:
        page = self._session.panels.restarts
        self._switch.select(page)
        self._pages.setCurrentIndex(list(_PAGES).index(page))

    def _key(self, frame: Frame) -> object:
        if frame.k > frame.prepared.n or not frame.method.iterative:
            return None
        run = frame.settings.run
        return (
            frame.prepared,
            run.recipe,
            frame.k,
            start_to_repeat(run),
            self._session.panels.n_starts,
        )

    def _show(self) -> None:
        study, frame = self.study.result, self._session.frame
        self.chart.show_study(study)
        rows = []
        for name, start in INITIALIZERS.items():
            if study and (rounds := [trial.iterations for trial in study.of(name)]):
                spread = f"{median(rounds):.0f} ({min(rounds)}–{max(rounds)})"
                rows.append((start.title, f"{study.share_at_best(name):.0%}", spread))
        self.table.fill(("", "reach best", "iterations"), rows, left=1)
        self.table.horizontalHeader().setSectionResizeMode(
            0, QHeaderView.ResizeMode.ResizeToContents
        )
        if study and frame:
            self._show_outcomes(study, frame)
        else:
            self.gallery.clear()
            self._note.clear()

    def _show_outcomes(self, study: RestartStudy, frame: Frame) -> None:
        outcomes, runs = study.outcomes[:_MOST_THUMBNAILS], len(study.of(study.init))
        lowest = (
            f", the lowest {len(outcomes)} shown" if len(outcomes) < len(study.outcomes) else ""
        )
        self._note.setText(
            f"{count(runs, 'start')} ({INITIALIZERS[study.init].title}) ended in "
            f"{count(len(study.outcomes), 'way')}{lowest}. Click one to load its start."
        )
        while self.gallery.count() < len(outcomes):
            self.gallery.addItem(QListWidgetItem())
        costs, icons = distinct_numbers([outcome.first.cost for outcome in outcomes]), {}
        for index, outcome in enumerate(outcomes):
            key = outcome.first, frame.projection, self._session.theme
            icons[key] = self._icons.get(key) or self._icon(study, outcome, frame)
            self.gallery.item(index).setIcon(icons[key])
            self.gallery.item(index).setText(f"{costs[index]}\n{outcome.times} of {runs}")
        self._icons = dict(icons.items())

    def _icon(self, study: RestartStudy, outcome: Outcome, frame: Frame) -> QIcon:
        size, theme = _THUMBNAIL.toTuple(), self._session.theme
        return as_icon(outcome_thumbnail(study, outcome, frame, size, theme))

    def _load(self, item: QListWidgetItem) -> None:
        if study := self.study.current_result:
            init, seed, *_ = study.outcomes[self.gallery.row(item)].first
            self._session.change(
                "Load a start",
                lambda now: intents.with_run(now, init=init, start_seed=seed, placed=()),
                0,
            )

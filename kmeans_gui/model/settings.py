"""Everything that decides what is on screen. Undo, files and the command line are all settings."""

from dataclasses import dataclass, field
from typing import Any, Literal

from kmeans_gui.arrays import Floats
from kmeans_gui.data.dataset import Source
from kmeans_gui.data.projection import PlotColumns
from kmeans_gui.data.shapes import Generated
from kmeans_gui.data.strokes import Stroke
from kmeans_gui.data.tables.source import Tabular
from kmeans_gui.engine.initializers import INITIALIZERS, initializer_named
from kmeans_gui.engine.loop import IterativeMethod, Stop
from kmeans_gui.engine.method import Method
from kmeans_gui.engine.methods import METHODS, all_parameters, method_named
from kmeans_gui.engine.metrics import Metric
from kmeans_gui.engine.step import GaussianComponents
from kmeans_gui.errors import InputError
from kmeans_gui.i18n import tr, tr_noop
from kmeans_gui.limits import MAX_SEED, check_k, check_whole
from kmeans_gui.model.names import ClusterName
from kmeans_gui.model.prepared import PreparedData

BY_HAND = "by-hand"
LABEL_INITIALIZERS = {
    "random-groups": tr_noop("Random groups"),
    "true-groups": tr_noop("True groups"),
}
LIVELY_SEED = 3  # on the default blobs, two centroids start in one blob and one must travel
MoveKind = Literal["drag", "add", "remove", "swap", "nudge"]
Position = tuple[float, ...]


@dataclass(frozen=True)
class DataSettings:
    source: Source = field(default_factory=Generated)
    strokes: tuple[Stroke, ...] = ()
    standardize: bool = False

    @property
    def on_empty_canvas(self) -> bool:
        return isinstance(self.source, Generated) and self.source.shape == "empty"

    @property
    def is_canvas(self) -> bool:
        """Whether the user is making the points, so that too few of them is no mistake."""
        return bool(self.strokes) or self.on_empty_canvas

    def shares_columns(self, other: "DataSettings") -> bool:
        """Whether a place among these points means the same among the other's."""
        old, new = self.source, other.source
        if isinstance(old, Generated) and isinstance(new, Generated):
            return old.shape == new.shape
        if isinstance(old, Tabular) and isinstance(new, Tabular):
            return (old.table, old.columns) == (new.table, new.columns)
        return old is new

    @property
    def size(self) -> int:
        return self.source.size + sum(stroke.spots.size for stroke in self.strokes)


@dataclass(frozen=True, eq=False)
class Move:
    """Centroids set down somewhere else in the middle of a run."""

    after: int  # the position on the timeline that it follows
    centroids: Floats
    colors: tuple[int, ...]
    kind: MoveKind
    cluster: int


@dataclass(frozen=True)
class Run:
    k: int = 3  # at the start; moves may add and remove centroids
    init: str = "random"
    start_seed: int = 0
    stop: Stop = field(default_factory=Stop)
    seeding: bool = False  # step through the picks of the start
    placed: tuple[Position, ...] = ()  # centroids that start here, whatever `init` would say
    moves: tuple[Move, ...] = ()
    method_name: str = "k-means"
    parameters: tuple[tuple[str, int | float], ...] = ()  # of any method, where not the default
    components: GaussianComponents | None = None  # that a mixture's `placed` centroids start with

    @property
    def method(self) -> type[Method]:
        return METHODS[self.method_name]

    @property
    def values(self) -> dict[str, Any]:
        """Of the method's own parameters."""
        given = dict(self.parameters)
        return {each.name: given.get(each.name, each.default) for each in self.method.parameters}

    def method_on(self, prepared: PreparedData) -> Method:
        if issubclass(self.method, IterativeMethod):
            return self.loop_on(prepared)
        return self.method(prepared.points, self.values)

    def loop_on(self, prepared: PreparedData) -> IterativeMethod:
        assert issubclass(self.method, IterativeMethod)
        return self.method(prepared.points, self.values, self.stop)

    def shares_objective(self, other: "Run") -> bool:
        return (self.method, self.values) == (other.method, other.values)

    @property
    def recipe(self) -> object:
        """All that shapes a run besides its centroids."""
        return self.stop, self.method_name, self.values

    @property
    def least_points(self) -> int:
        return self.k if self.method.takes_k else 1

    @property
    def last_k(self) -> int:
        return len(self.moves[-1].centroids) if self.moves else self.k

    @property
    def from_groups(self) -> bool:
        """Whether the run starts from labels, so that its first half-step is an update."""
        return self.init in LABEL_INITIALIZERS and not self.placed

    @property
    def can_step_through_seeding(self) -> bool:
        return (
            self.init in INITIALIZERS
            and bool(INITIALIZERS[self.init].next_pick)
            and not self.placed
            and self.method.has_start
        )

    @property
    def start_position(self) -> int:
        """The position of the "start" step, which the picks come before."""
        return self.k - 1 if self.seeding and self.can_step_through_seeding else 0

    def next_update(self, position: int) -> int:
        """The position of the first update after `position`, if the run gets that far."""
        if not self.method.has_start:
            return position + 1
        assigns = [
            self.start_position + (0 if self.from_groups else 1),
            *(move.after + 1 for move in self.moves),
        ]
        while True:
            position += 1
            since = [position - first for first in assigns if first <= position]
            if since and min(since) % 2:
                return position

    def check(self) -> None:
        check_k(self.k)
        check_whole(self.start_seed, tr("The start seed"), 0, MAX_SEED)
        self.stop.check()
        for name, value in self.parameters:
            all_parameters()[name].check(value)
        method = method_named(self.method_name)
        if (self.from_groups and not method.starts_from_labels) or (
            self.moves and not method.has_start
        ):
            raise InputError(
                tr("{method} cannot start or move in that way.", method=method.words.title)
            )
        if self.init != BY_HAND and self.init not in LABEL_INITIALIZERS:
            initializer_named(self.init)


@dataclass(frozen=True)
class View:
    regions: bool = True
    trails: bool = True
    distances: bool = False
    true_groups: bool = False
    stars: bool = True
    algorithm: bool = False
    axes: PlotColumns = None
    probe: Position | None = None
    three_d: bool = False
    spin: bool = False


@dataclass(frozen=True)
class Settings:
    data: DataSettings = field(default_factory=DataSettings)
    run: Run = field(default_factory=Run)
    view: View = field(default_factory=View)
    pinned: Run | None = None  # shown beside the run, on the same data
    names: tuple[ClusterName, ...] = ()

    def check(self) -> None:
        """Refuse at once what can be refused without making the data."""
        source = self.data.source
        source.check()
        self.run.check()
        if self.pinned:
            self.pinned.check()
        if isinstance(source, Generated) and not self.data.is_canvas:
            check_k(self.run.least_points, source.n_points)
            self.run.method.check(source.n_points, source.width, self.run.k)

    def same_run(self, other: "Settings") -> bool:
        return (self.data, self.run) == (other.data, other.run)

    def same_plane(self, other: "Settings") -> bool:
        """Whether the plot's axes are the same."""
        mine, its = (
            (each.data.standardize, each.view.axes, each.view.three_d) for each in (self, other)
        )
        return mine == its and self.data.shares_columns(other.data)

    @property
    def metrics(self) -> frozenset[Metric]:
        """Points that one of these cannot measure are skipped."""
        return frozenset(run.method.metric for run in (self.run, self.pinned) if run)


def first_settings(source: Source) -> Settings:
    run = Run(start_seed=LIVELY_SEED if source == Generated() else 0)
    return Settings(DataSettings(source), run, View(three_d=source.width == 3))

"""Everything that decides what is on screen. Undo, files and the command line are all settings."""

from dataclasses import dataclass, field
from typing import Literal

from numpy.typing import ArrayLike

from kmeans_gui.arrays import Floats
from kmeans_gui.data.dataset import ArraySource, Source
from kmeans_gui.data.projection import PlotColumns
from kmeans_gui.data.shapes import Generated
from kmeans_gui.data.strokes import Stroke
from kmeans_gui.data.tables.source import Tabular
from kmeans_gui.data.tables.typed import from_data_frame
from kmeans_gui.engine.initializers import INITIALIZERS, initializer_named
from kmeans_gui.engine.loop import Runner, Stop
from kmeans_gui.engine.method import DEFAULT_STIFFNESS, Method, check_stiffness
from kmeans_gui.engine.methods import METHODS, method_named
from kmeans_gui.errors import InputError
from kmeans_gui.limits import MAX_SEED, check_k, check_whole
from kmeans_gui.model.names import ClusterName
from kmeans_gui.model.prepared import PreparedData

BY_HAND = "by-hand"
LABEL_INITIALIZERS = {
    "random-groups": "Random groups",
    "true-groups": "True groups",
}  # labels, not centroids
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
    stiffness: float = DEFAULT_STIFFNESS

    @property
    def method(self) -> type[Method]:
        return METHODS[self.method_name]

    def runner(self, prepared: PreparedData) -> Runner:
        return Runner(prepared.points_for(self.method), self.method, self.stop, self.stiffness)

    def shares_objective(self, other: "Run") -> bool:
        same_stiffness = self.stiffness == other.stiffness or not self.method.has_stiffness
        return self.method is other.method and same_stiffness

    @property
    def recipe(self) -> object:
        """All that shapes a run besides its centroids."""
        return self.stop, self.method_name, self.stiffness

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
            and self.method.iterative
        )

    @property
    def start_position(self) -> int:
        """The position of the "start" step, which the picks come before."""
        return self.k - 1 if self.seeding and self.can_step_through_seeding else 0

    def next_update(self, position: int) -> int:
        """The position of the first update after `position`, if the run gets that far."""
        if not self.method.iterative:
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
        check_whole(self.start_seed, "The start seed", 0, MAX_SEED)
        self.stop.check()
        check_stiffness(self.stiffness)
        method = method_named(self.method_name)
        if (self.from_groups and not method.starts_from_groups) or (
            self.moves and not method.iterative
        ):
            raise InputError(f"{method.words.title} cannot start or move in that way.")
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
            check_k(self.run.k, source.n_points)
            self.run.method.check(source.n_points, 2, self.run.k)

    def same_run(self, other: "Settings") -> bool:
        return (self.data, self.run) == (other.data, other.run)

    def same_plane(self, other: "Settings") -> bool:
        """Whether the plot's axes are the same."""
        mine, its = ((each.data.standardize, each.view.axes) for each in (self, other))
        return mine == its and self.data.shares_columns(other.data)

    @property
    def needs_directions(self) -> bool:
        return any(run and run.method.metric == "cosine" for run in (self.run, self.pinned))


def settings_for(given: ArrayLike | None, k: int, start_seed: int) -> Settings:
    source: Source = Generated()
    if hasattr(given, "columns"):
        source = Tabular.of(from_data_frame(given))
    elif given is not None:
        source = ArraySource.of(given)
    settings = Settings(DataSettings(source), Run(k, start_seed=start_seed))
    settings.check()
    if given is not None:
        check_k(k, len(source.dataset().values))
    return settings

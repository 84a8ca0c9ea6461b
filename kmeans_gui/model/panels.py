"""Which panels are open beside the plot, and how much they work out."""

from dataclasses import dataclass, replace
from typing import Literal

from kmeans_gui.data.photo import Photo
from kmeans_gui.data.shapes import Generated
from kmeans_gui.engine.method import Method
from kmeans_gui.i18n import tr
from kmeans_gui.limits import MAX_K
from kmeans_gui.model.frame import Frame
from kmeans_gui.model.settings import Settings

MOST_WORKSHEET_POINTS = 60
MOST_LEAF_NAMES = 26
_MOST_GROUP_CELLS = 4_000
Tab = Literal["clusters", "choose-k", "restarts", "algorithm"]


@dataclass(frozen=True)
class Panels:
    tab: Tab = "clusters"
    summary: Literal[
        "table", "tree", "radius", "centroids", "profile", "groups", "members", "worksheet"
    ] = "table"
    measure: Literal["elbow", "silhouette", "gap", "points"] = "elbow"
    restarts: Literal["outcomes", "starts"] = "outcomes"
    max_k: int = 10
    n_starts: int = 30
    cluster: int = 0  # whose members are listed

    def following(self, before: Settings, after: Settings) -> "Panels":
        """A change opens the panel that it is about, and closes one that no longer applies."""
        panels = self
        if after.view.algorithm and not before.view.algorithm:
            panels = replace(panels, tab="algorithm")
        new = set(after.run.method.overlays) - set(before.run.method.overlays)
        if new & {"tree", "radius"}:
            panels = replace(panels, summary="tree" if "tree" in new else "radius")
        return panels if panels.tab in tabs_for(after) else replace(panels, tab="clusters")


def summary_pages(frame: Frame) -> list[str]:
    """Those that apply."""
    dataset, story = frame.prepared.dataset, frame.step.story
    has_groups = dataset.group_names or (
        frame.settings.view.true_groups and dataset.groups is not None
    )
    source, wide = frame.settings.data.source, dataset.rows is not None or frame.prepared.d > 2
    described = wide and 0 < frame.step.k <= MAX_K and not dataset.picture_width
    applies = {
        "table": True,
        "tree": story and story.tree and frame.prepared.n > 1,
        "radius": story and story.radius,
        "centroids": described and not isinstance(source, Generated | Photo),
        "profile": described,
        "groups": has_groups
        and (frame.crosstab is None or frame.crosstab.size <= _MOST_GROUP_CELLS),
        "members": not isinstance(source, Generated | Photo) and frame.step.k,
        "worksheet": story.between is not None
        if story
        else frame.prepared.n <= MOST_WORKSHEET_POINTS
        and frame.method.has_start
        and not (frame.method.is_soft or frame.waiting),
    }
    return [page for page, shown in applies.items() if shown]


def summary_page(frame: Frame, panels: Panels) -> str:
    return panels.summary if panels.summary in summary_pages(frame) else "table"


def top_panel(settings: Settings) -> Literal["cost", "algorithm", ""]:
    """A method with no objective and no chart of its own shows its pseudocode there."""
    method = settings.run.method
    if method.words.objective:
        return "cost"
    return (
        "" if settings.view.algorithm or {"tree", "radius"} & set(method.overlays) else "algorithm"
    )


def open_panel(frame: Frame, panels: Panels) -> str:
    """The one panel that stands under the cost curve, in the window and in exports alike."""
    no_gap = panels.measure == "gap" and frame.method.chooses_k != "by elbow"
    by_tab = {
        "choose-k": "elbow" if no_gap else panels.measure,
        "restarts": panels.restarts,
        "algorithm": "algorithm",
    }
    return (
        by_tab[panels.tab]
        if panels.tab in tabs_for(frame.settings)[1:]
        else summary_page(frame, panels)
    )


def names_points(frame: Frame, panels: Panels) -> bool:
    """Whether the plot is a board: a grid, and a letter for each point."""
    source, panel = frame.settings.data.source, open_panel(frame, panels)
    typed = isinstance(source, Generated) and bool(source.name)
    few = frame.prepared.n <= (MOST_LEAF_NAMES if panel == "tree" else MOST_WORKSHEET_POINTS)
    return few and (typed or panel in ("worksheet", "tree"))


def tabs_for(settings: Settings) -> list[Tab]:
    method = settings.run.method
    applies: dict[Tab, object] = {
        "clusters": True,
        "choose-k": method.chooses_k,
        "restarts": method.has_start,
        "algorithm": settings.view.algorithm,
    }
    return [tab for tab, shown in applies.items() if shown]


def panel_words(method: type[Method]) -> dict[str, tuple[str, str]]:
    """Each panel's name, and what it shows."""
    return {
        "table": (tr("Table"), tr("Each cluster's size, centroid and cost.")),
        "tree": (tr("Tree"), tr("Each bar is a merge, at the height of its distance.")),
        "radius": (
            tr("Radius"),
            tr("The radius that each point needs. Those under the line are core points."),
        ),
        "centroids": (
            tr("Centroids"),
            tr("▲ and ▼ mark values over half a standard deviation from the mean of all."),
        ),
        "members": (tr("Members"), tr("A cluster's points, with their distance to its centroid.")),
        "profile": (
            tr("Profile"),
            tr("Each centroid, in standard deviations from the mean of all."),
        ),
        "groups": (tr("Groups"), tr("How many points of each true group are in each cluster.")),
        "worksheet": (
            tr("Worksheet"),
            tr("The working of this step, as on the board."),
        ),
        "elbow": (
            tr("Elbow"),
            tr(
                "{objective} for each K. Where does it level off?",
                objective=method.words.the_objective,
            ),
        ),
        "silhouette": (
            tr("Silhouette"),
            tr("How much nearer points are to their own cluster than to the next."),
        ),
        "gap": (tr("Gap"), tr("How much tighter the clusters are than those of uniform noise.")),
        "points": (tr("Points"), tr("Each point's silhouette in the step on screen.")),
        "outcomes": (tr("Outcomes"), tr("The different places that runs end, lowest cost first.")),
        "starts": (
            tr("Compare starts"),
            tr("The final cost of each run, for each way of starting."),
        ),
    }

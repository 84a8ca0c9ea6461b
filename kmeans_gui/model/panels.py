"""Which panels are open beside the plot, and how much they work out."""

from dataclasses import dataclass, replace
from typing import Literal

from kmeans_gui.model.settings import Settings

Tab = Literal["clusters", "choose-k", "restarts", "algorithm"]


@dataclass(frozen=True)
class Panels:
    tab: Tab = "clusters"
    summary: Literal["table", "tree", "profile", "groups", "worksheet"] = "table"
    measure: Literal["elbow", "silhouette", "gap", "points"] = "elbow"
    restarts: Literal["outcomes", "starts"] = "outcomes"
    max_k: int = 10
    n_starts: int = 30

    def following(self, before: Settings, after: Settings) -> "Panels":
        """A change opens the panel that it is about, and closes one that no longer applies."""
        panels = self
        if after.view.algorithm and not before.view.algorithm:
            panels = replace(panels, tab="algorithm")
        if before.run.method.iterative and not after.run.method.iterative:
            panels = replace(panels, summary="tree")
        return panels if panels.tab in tabs_for(after) else replace(panels, tab="clusters")


def tabs_for(settings: Settings) -> list[Tab]:
    method = settings.run.method
    applies: dict[Tab, object] = {
        "clusters": True,
        "choose-k": method.chooses_k,
        "restarts": method.iterative,
        "algorithm": settings.view.algorithm,
    }
    return [tab for tab, shown in applies.items() if shown]

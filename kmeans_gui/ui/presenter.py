"""Presenter mode: full screen, large type, and keys that a clicker has."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt

if TYPE_CHECKING:
    from kmeans_gui.ui.window import Window

_LAID_OUT_FOR = 500  # the height at which the ordinary type would be large enough


class Presenter(QObject):
    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._window, self.on = window, False
        self._state = Qt.WindowState.WindowNoState
        self._sizes: list[int] = []
        add = partial(window.commands.add, window.commands.menus["Scenes"])
        window.commands.menus["Scenes"].addSeparator()
        tip = "Full screen, with large type. Escape leaves."
        self._action = add("present", "P&resent", "F5", tip, self.toggle, checkable=True)
        tip = "A step, and after the last one the next scene"
        add("forward", "Forward", "PgDown Down", tip, window.scene_list.forward)
        add(
            "backward",
            "Backward",
            "PgUp Up",
            "A step back, or the scene before",
            window.scene_list.backward,
        )
        window.session.changed.connect(self._show_results)
        window.session.panels_changed.connect(self._show_results)

    @property
    def scale(self) -> float:
        size = self._window.size()
        fitting = round(min(size.height(), size.width() * 0.75) / _LAID_OUT_FOR, 2)
        return max(fitting, 1.3) if self.on else 1.0

    def toggle(self) -> None:
        window, self.on = self._window, not self.on
        self._action.setChecked(self.on)
        for part in (
            window.menuBar(), window.sidebar, window.plots.tools, window.caption_panel.controls,
            window.scene_bar.controls, window.results.tabs.tabBar(), window.results.cost.zoom,
        ):  # fmt: skip
            part.setVisible(not self.on)
        window.apply_theme()
        self._show_results()
        if self.on:
            self._state, self._sizes = window.windowState(), window.across.sizes()
            window.showFullScreen()
            window.across.setSizes([6400, 3600])
            window.commands["move"].trigger()
            window.session.notify("Space goes on · + and − change K · N: new start · Esc leaves")
        else:
            window.setWindowState(self._state)
            window.across.setSizes(self._sizes)
            window.session.notify("")
        window.setFocus()

    def _show_results(self) -> None:
        """A tab is presented only when the scene is about it."""
        results = self._window.results
        has_tree = not self._window.session.settings.run.method.iterative
        wanted = has_tree or self._window.session.panels.tab != "clusters"
        results.tabs_card.setVisible(wanted or not self.on)

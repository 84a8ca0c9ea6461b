"""The loop's hub: intents come in, frames go out. It owns the settings and their undo stack."""

import itertools
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any, Protocol, TypeVar, cast

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack
from PySide6.QtWidgets import QWidget

from kmeans_gui.data.projection import FIRST_CAMERA
from kmeans_gui.errors import InputError
from kmeans_gui.graphics.palette import LIGHT, Theme
from kmeans_gui.i18n import tr
from kmeans_gui.model.frame import Frame
from kmeans_gui.model.frame_builder import FrameBuilder
from kmeans_gui.model.intents import landing, with_names_carried
from kmeans_gui.model.panels import Panels
from kmeans_gui.model.scenes import Limits, Scene
from kmeans_gui.model.settings import Settings
from kmeans_gui.model.timeline import END
from kmeans_gui.model.work import work_of
from kmeans_gui.ui.state.worker import Worker

_INSTANT_WORK = 250_000  # values x stars that take less time than a trip to the worker
_INSTANT_SECONDS = 0.025
_SECONDS_PER_FRAME = 0.1
_UNDO_LIMIT = 200


_Result = TypeVar("_Result")


class Themed(Protocol):
    def set_theme(self, theme: Theme, magnification: float) -> None: ...


@dataclass(frozen=True)
class _State:
    settings: Settings
    position: int


@dataclass
class Notice:
    change: str  # the name of the change that was refused, if that is what this is about
    text: str
    shown: bool = False  # whether a control has taken it on; if not, the plot does


class Session(QObject):
    changed = Signal(Settings)  # at once, for the controls
    shown = Signal(Frame)  # when it is ready, for the views
    noticed = Signal(Notice)
    navigated = Signal()  # the user went to a step
    gesture_ended = Signal()
    panels_changed = Signal()
    work_replaced = Signal(Scene)  # a change took work made by hand off this screen
    focus_changed = Signal()
    turned = Signal()
    theme_changed = Signal()  # or its scale
    presenting_changed = Signal(bool)

    def __init__(self, parent: QObject, settings: Settings) -> None:
        super().__init__(parent)
        self.settings, self._target = settings, 0
        self.panels = Panels().following(Settings(), settings)
        self.limits: Limits | None = None
        self.camera = FIRST_CAMERA  # like the limits, it is saved but not undone
        self.limits_pending = False  # the plot has yet to take a scene's limits
        self.frame: Frame | None = None
        self._deferred: list[Callable[[Frame], object]] = []
        self.theme, self.scale, self.presenting = LIGHT, 1.0, False
        self.focus: int | None = None  # the cluster that stands out
        self.pointed: int | None = None  # the point that stands out
        self.undo_stack = QUndoStack(self)
        self.undo_stack.setUndoLimit(_UNDO_LIMIT)
        self.worker = Worker(self)
        self.worker.failed.connect(self._take_back)
        self._builder = FrameBuilder()
        self._latest_change = ""
        self._job_pending = False
        self.last_previewed: Settings | None = None
        self._gesture: tuple[str, _State] | None = None
        self._gesture_frame: Frame | None = None

    @property
    def position(self) -> int:
        """Where the user is, counting steps that were asked for and are still on their way."""
        return self.frame.reached if self._target == END and self.frame else self._target

    @property
    def screen(self) -> Scene:
        """What is on screen, or will be once it has been worked out."""
        return Scene(
            self.settings, self._target, limits=self.limits, panels=self.panels, camera=self.camera
        )

    @property
    def current_frame(self) -> Frame | None:
        """The frame to build a change on. None while that of another run is on screen."""
        if self.frame is None or not self.frame.settings.same_run(self.settings):
            return None
        return replace(self.frame, settings=self.settings)

    def with_current_frame(self, act: Callable[[Frame], object]) -> None:
        """Now, or when the frame arrives. Another change before then drops it."""
        if frame := self.current_frame:
            act(frame)
        else:
            self._deferred.append(act)

    @property
    def heading_for_end(self) -> bool:
        return self._target == END or bool(self.frame and self.frame.finished)

    @property
    def in_gesture(self) -> bool:
        return self._gesture is not None

    def start(self) -> None:
        self._enter(_State(self.settings, 0))

    def change(
        self, name: str, intent: Callable[[Settings], Settings], position: int | None = None
    ) -> bool:
        """One undoable change. False if it was refused."""
        self.end_gesture()
        try:
            settings = with_names_carried(self.settings, self.frame, intent(self.settings))
            settings.check()
        except InputError as error:
            self.noticed.emit(Notice(name, str(error)))
            return False
        if position is None:
            position = landing(self.settings, self.position, settings)
        self._commit(name, _State(settings, position))
        return self.settings is settings

    def show_scene(self, scene: Scene) -> None:
        self.end_gesture()
        self.navigated.emit()
        self._commit(tr("Go to scene"), _State(scene.settings, scene.position), scene=scene)

    def set_panels(self, **changes: Any) -> None:
        self._set_panels(replace(self.panels, **changes))

    def report_limits(self, frame: Frame, limits: Limits | None) -> None:
        """The plot says where it has been panned and zoomed to."""
        if not self.limits_pending and frame.settings.same_plane(self.settings):
            self.limits = limits

    def turn(self, right: float, down: float) -> None:
        self.camera = self.camera.turned(right, down)
        self.turned.emit()

    def go(self, position: int) -> None:
        self.end_gesture()
        self.navigated.emit()
        self.advance_to(position)

    def advance_to(self, position: int) -> None:
        was_running = self._target == END
        self._target = max(position, 0)
        self._request(interrupt=was_running)

    def undo(self) -> None:
        self.end_gesture()
        self.undo_stack.undo()

    def redo(self) -> None:
        self.end_gesture()
        self.undo_stack.redo()

    def take_history(self, other: "Session") -> None:
        """Its Undo and Redo, to take its place."""
        old = other.undo_stack
        self.undo_stack.clear()
        # They go without their names, which are in the other language.
        changes = [cast(_Change, old.command(index)) for index in range(old.count())]
        copies = [_Change("", self, each.other, each.edits) for each in changes]
        for copy in copies:
            self.undo_stack.push(copy)
        self.undo_stack.setIndex(old.index())
        for copy in copies:
            copy.live = True

    def begin_gesture(self, name: str) -> None:
        """Everything that is previewed until the gesture ends is one Undo."""
        self.end_gesture()
        self._gesture, self._gesture_frame = (name, self._state()), self.frame

    def preview(self, settings: Settings, position: int | None = None) -> None:
        assert self._gesture is not None
        before = self._gesture[1]
        settings = with_names_carried(before.settings, self._gesture_frame, settings)
        self.last_previewed = settings
        if position is None:
            position = landing(before.settings, before.position, settings)
        self._enter(_State(settings, position))

    def end_gesture(self, *, keep: bool = True) -> None:
        if self._gesture is None:
            return
        (name, before), self._gesture, self._gesture_frame = self._gesture, None, None
        if not keep:
            self._enter(before)
        else:
            self._push(name, before, edits=True)
        self.gesture_ended.emit()

    def cancel(self) -> None:
        """Give up what is being worked out, and stay with what is on screen."""
        self.navigated.emit()
        self.worker.cancel()
        shown = _State(self.frame.settings, self.frame.reached) if self.frame else None
        shown = shown or _State(Settings(), 0)
        stack = self.undo_stack
        top = stack.command(stack.index() - 1) if stack.canUndo() else None
        if isinstance(top, _Change) and top.made is self.settings is not shown.settings:
            top.setObsolete(True)  # Qt drops it without calling it
            stack.undo()
        left = self._state()
        self._enter(shown)
        self._report_replaced(left)
        self.end_gesture()

    def set_focus(self, cluster: int | None) -> None:
        if cluster != self.focus:
            self.focus = cluster
            self.focus_changed.emit()

    def set_pointed(self, point: int | None) -> None:
        if point != self.pointed:
            self.pointed = point
            self.focus_changed.emit()

    def notify(self, text: str) -> None:
        self.noticed.emit(Notice("", text))

    def themed(self, *charts: Themed) -> None:
        for chart in charts:
            chart.set_theme(self.theme, self.scale)
            self.theme_changed.connect(lambda chart=chart: chart.set_theme(self.theme, self.scale))

    def hide_while_presenting(self, *widgets: QWidget) -> None:
        """These are for the teacher, and are hidden from an audience."""
        for widget in widgets:
            self.presenting_changed.connect(widget.setHidden)
            if self.presenting:
                widget.hide()

    def run_job(self, work: Callable[[Frame], _Result], deliver: Callable[[_Result], None]) -> None:
        """Long work on the end of the current run. Any other request drops it."""
        self.end_gesture()
        self.navigated.emit()
        settings, self._job_pending = self.settings, True

        def results() -> Iterator[tuple[Frame, _Result]]:
            frame = self._builder.frame(settings, END)
            yield frame, work(frame)

        def arrive(result: tuple[Frame, _Result]) -> None:
            self._set_frame(result[0])  # the change that follows is built on it
            deliver(result[1])

        self.worker.submit(results(), arrive)

    def swap(self, state: _State, *, on_purpose: bool) -> _State:
        """Undo or redo. Work that the user takes back `on_purpose` is not reported."""
        left, self.last_previewed = self._state(), None
        same_run = left.settings.same_run(state.settings)
        self._enter(_State(state.settings, left.position) if same_run else state)
        if not on_purpose:
            self._report_replaced(left)
        return left

    def _state(self) -> _State:
        return _State(self.settings, self.position)

    def _commit(self, name: str, state: _State, scene: Scene | None = None) -> None:
        before, self._latest_change = self._state(), name
        self._enter(state, scene)
        self._push(name, before, edits=scene is None)

    def _push(self, name: str, before: _State, *, edits: bool) -> None:
        # Within one run, an edit can drop work only by renaming a cluster.
        if not (edits and before.settings.same_run(self.settings)):
            self._report_replaced(before)
        if self.settings != before.settings:
            self.undo_stack.push(change := _Change(name, self, before, edits))
            change.live = True

    def _report_replaced(self, left: _State) -> None:
        if work_of(left.settings) - work_of(self.settings):
            self.work_replaced.emit(Scene(left.settings, left.position))

    def _set_panels(self, panels: Panels) -> None:
        if panels != self.panels:
            self.panels = panels
            self.panels_changed.emit()

    def _enter(self, state: _State, scene: Scene | None = None) -> None:
        before, self.settings, self._target = self.settings, state.settings, state.position
        self._deferred = []
        if scene:
            self.limits, self.limits_pending = scene.limits, True
            self.camera = scene.camera
            self._set_panels(scene.panels.following(self.settings, self.settings))
        else:
            self.limits = self.limits if before.same_plane(self.settings) else None
            self._set_panels(self.panels.following(before, self.settings))
        self.changed.emit(self.settings)
        self._request(interrupt=not self.in_gesture)

    def _request(self, *, interrupt: bool) -> None:
        settings, target = self.settings, self._target
        interrupt, self._job_pending = interrupt or self._job_pending, False

        def deliver(frame: Frame) -> None:
            if frame.finished and self.settings is settings and self._target >= frame.reached:
                self._target = frame.reached
            self._set_frame(frame)
            self.shown.emit(frame)
            if self._deferred and self.current_frame:
                deferred, self._deferred = self._deferred, []
                for act in deferred:
                    self.with_current_frame(act)

        slow = settings.pinned or not settings.run.method.has_start  # worked out to the end at once
        work = settings.data.size * max(settings.run.k, 8) * (50 if slow else 1)
        if work <= _INSTANT_WORK and not self.worker.busy:
            try:
                frame = self._builder.frame(settings, target, _INSTANT_SECONDS)
            except InputError as error:
                self._take_back(error)
                return
            deliver(frame)
            if frame.reached == target or frame.finished:
                return
        self.worker.submit(self._frames(settings, target), deliver, interrupt=interrupt)

    def _set_frame(self, frame: Frame) -> None:
        if self.focus is not None and self.focus >= frame.step.k:
            self.focus = None
        if self.frame and self.frame.prepared is not frame.prepared:
            self.pointed = None
        self.frame = frame

    def _frames(self, settings: Settings, target: int) -> Iterator[Frame]:
        """A long way is shown as it goes, ever less often: each picture holds the run up."""
        for count in itertools.count(1):
            frame = self._builder.frame(settings, target, _SECONDS_PER_FRAME * min(count, 10))
            yield frame
            if frame.reached == target or frame.finished:
                return

    def _take_back(self, error: InputError) -> None:
        self.cancel()
        self.noticed.emit(Notice(self._latest_change, str(error)))


class _Change(QUndoCommand):
    """Holds the state that is not current; undoing and redoing both swap it in."""

    def __init__(self, name: str, session: Session, before: _State, edits: bool) -> None:
        super().__init__(name)
        self._session, self.other, self.made = session, before, session.settings
        self.edits, self.live = edits, False  # Qt calls `redo` as it is pushed, when it is done

    def undo(self) -> None:
        if self.live:
            self.other = self._session.swap(self.other, on_purpose=self.edits)

    def redo(self) -> None:
        if self.live:  # what it replaces was reported the first time
            self.other = self._session.swap(self.other, on_purpose=True)

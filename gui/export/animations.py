"""Figures that move: what each frame shows, and for how long."""

import functools
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QEasingCurve, QRectF

from core.experiments.chart import Chart
from core.experiments.charts.estimates import unfolding
from core.experiments.charts.team import TeamChart
from core.experiments.drawables import Drawable, Picture
from core.experiments.style import Style
from gui.common.theme import Look
from gui.diagrams.team import TeamDiagram
from gui.export.figures import (
    PIXELS_PER_INCH,
    ChartFigure,
    DiagramFigure,
    Figure,
    MovingPicture,
    Page,
    PictureFigure,
    question_of,
    view_of,
)
from gui.scenes.catalog import scene_of
from gui.scenes.scene import Moment, Scene

SCREEN_WIDTH, SCREEN_HEIGHT = 1920, 1080
MOST_FRAMES = 200
MOVE_FRAMES = 24  # For things to go from one place to another.

# In milliseconds.
OPENING, CLOSING = 1500, 3500  # The first frame, and the last before it all begins again.
MOVE_FRAME = 50
CURVE_FRAME = 100
SHORTEST_STEP = 100
GIF_TICK = 10
SHORTEST_FRAME = 20  # Browsers slow a shorter one down.
ALL_STEPS = 20_000  # A long playback goes faster, to be over in about this.


class Frame(NamedTuple):
    figure: Figure  # It is drawn only when its turn comes, so many cost little memory.
    milliseconds: int
    is_step: bool = True  # Otherwise it only smooths a movement, and gets no page of its own.


class Animation:
    def __init__(self, frames: Sequence[Frame], steps: int = 0) -> None:
        """Frames in order. `steps` is how many there were, if only some have a frame."""
        first, *middle, last = frames
        self.frames = [first._replace(milliseconds=OPENING), *middle, last._replace(milliseconds=CLOSING)]
        self.style = Style()
        self.skipping = f"Shows {len(frames)} of {steps:,} steps, evenly spaced." if steps > len(frames) else ""
        for frame in self.frames:
            frame.figure.caption = f"{frame.figure.caption} {self.skipping}".strip()

    @property
    def title(self) -> str:
        return "" if self.style.bare else self.frames[-1].figure.title

    @property
    def page(self) -> Page:
        """The frames' page. Unless the style says otherwise it has a projector's pixels, as a GIF needs no more."""
        page = self.frames[0].figure.page
        fitted = PIXELS_PER_INCH * min(SCREEN_WIDTH / page.width, SCREEN_HEIGHT / page.height)
        return page if self.style.width or self.style.dpi else page._replace(dpi=fitted)

    def restyle(self, style: Style) -> None:
        self.style = style
        for frame in self.frames:
            frame.figure.restyle(replace(style, title=""))
        self.frames = _at_speed(self.frames, style.speed)

    def body(self, page: Page) -> QRectF:
        """The room that every frame's words leave, so that a longer caption does not make the picture jump."""
        return functools.reduce(QRectF.intersected, (frame.figure.body(page) for frame in self.frames))


def _at_speed(frames: Sequence[Frame], speed: float) -> list[Frame]:
    """The frames at another speed. One that would be too short gives its time to the next, and keeps any page."""
    timed, owed = [], 0.0
    for frame in frames:
        owed += frame.milliseconds / speed
        milliseconds = GIF_TICK * round(owed / GIF_TICK) if owed >= SHORTEST_FRAME else 0
        timed.append(frame._replace(milliseconds=milliseconds))
        owed -= milliseconds
    return timed


def animation_of(drawable: Drawable, look: Look, title: str = "", style: Style | None = None) -> Animation:
    """The animation of a drawable. Any title stands above each frame's own, which tells what is happening."""
    style = style or Style()
    animation = _unstyled(drawable, look._replace(team=style.team), style.title.strip() or title)
    animation.restyle(style)
    return animation


def _unstyled(drawable: Drawable, look: Look, title: str) -> Animation:
    """Animate a curve, the team sorting, or a trial. Boxes turn into cycles, unless a search is asked for."""
    if isinstance(drawable, Chart):
        return Animation([Frame(ChartFigure(so_far, title), CURVE_FRAME) for so_far in unfolding(drawable)])
    if isinstance(drawable, TeamChart):
        return _sorting(drawable, look, title)
    assert isinstance(drawable, Picture)
    scene = scene_of(drawable.trial)
    if not scene.turns_have_steps:
        return _calls(scene, drawable, look, title)
    if drawable.turn is None and view_of(scene, drawable.shown.view) != scene.plain_view:
        return _into_cycles(scene, look, title)
    return _search(scene, drawable, look, title)


def _search(scene: Scene, picture: Picture, look: Look, title: str) -> Animation:
    """Animate any swap by the spy, and then one box after another."""
    turn = picture.turn or picture.trial.turn(0)
    view = view_of(scene, picture.shown.view)

    def frame(step: int, milliseconds: int) -> Frame:
        if step < scene.prelude:
            return Frame(PictureFigure(scene, look, title, Moment(None, step + 1, view)), OPENING)
        return Frame(PictureFigure(scene, look, title, Moment(turn, step - scene.prelude, view)), milliseconds)

    return _stepping(scene, scene.prelude + 1 + scene.last_step(turn), frame)


def _calls(scene: Scene, picture: Picture, look: Look, title: str) -> Animation:
    """Animate the hats, each prisoner's turn or that of the one who is followed, and the verdict."""
    order = [picture.turn.prisoner] if picture.turn else scene.order()
    view = view_of(scene, picture.shown.view)

    def frame(step: int, milliseconds: int) -> Frame:
        if step == 0:
            return Frame(question_of(scene, look, title, picture.turn), milliseconds)
        turn = picture.trial.turn(order[step - 1]) if step <= len(order) else None
        return Frame(PictureFigure(scene, look, title, Moment(turn, view=view)), milliseconds)

    return _stepping(scene, len(order) + 2, frame)


def _stepping(scene: Scene, steps: int, frame: Callable[[int, int], Frame]) -> Animation:
    """An animation of evenly spaced steps. `frame` is given a step, and how long one lasts."""
    shown = np.linspace(0, steps - 1, min(max(2, steps), MOST_FRAMES)).round().astype(int).tolist()
    milliseconds = round(min(1000 / scene.steps_a_second, max(SHORTEST_STEP, ALL_STEPS / len(shown))))
    return Animation([frame(step, milliseconds) for step in shown], steps)


def _into_cycles(scene: Scene, look: Look, title: str) -> Animation:
    """Animate the arrows being drawn on the boxes, and then untangling."""
    before, drawing, untangling = scene.unveiling
    room = PictureFigure(scene, look, title, Moment(view=scene.plain_view))
    room.set_titles(title, before)

    def on_the_way(heading: str, done: float, drawn: float = 1) -> Figure:
        figure = MovingPicture(scene, look, title, scene.plain_view, done, drawn)
        figure.set_titles(title, heading)
        return figure

    return Animation(
        [
            Frame(room, OPENING),
            *_movement(functools.partial(on_the_way, drawing, 0), pages=0, frames=MOVE_FRAMES // 2),
            Frame(on_the_way(drawing, 0), OPENING),
            *_movement(functools.partial(on_the_way, untangling), pages=2),
            Frame(PictureFigure(scene, look, title), CLOSING),
        ]
    )


def _sorting(chart: TeamChart, look: Look, title: str) -> Animation:
    def grid(is_sorted: bool, done: float = 1) -> Figure:
        diagram = TeamDiagram(replace(chart, sorted=is_sorted))
        diagram.settled = done
        return DiagramFigure(diagram, look, title)

    # On a page of their own, columns that are passing each other would read as other deals.
    sorting = _movement(functools.partial(grid, True), pages=0)
    return Animation([Frame(grid(False), OPENING), *sorting, Frame(grid(True), CLOSING)])


def _movement(on_the_way: Callable[[float], Figure], pages: int, frames: int = MOVE_FRAMES) -> list[Frame]:
    """The frames between the two ends of a movement, of which so many have pages of their own."""
    frames_a_page = frames // (pages + 1)
    easing = QEasingCurve(QEasingCurve.Type.InOutQuad)
    return [
        Frame(on_the_way(easing.valueForProgress(count / frames)), MOVE_FRAME, count % frames_a_page == 0)
        for count in range(1, frames)
    ]

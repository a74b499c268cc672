"""The picture of a trial as a figure: whole, at one moment, or as a question."""

import math
from typing import Any

from core.experiments.experiment import Experiment
from core.experiments.figures import Shot
from core.model.trial import Trial
from gui.common.canvas import Canvas
from gui.common.theme import Look
from gui.export.figures import Figure, Page, at_least
from gui.scenes.catalog import scene_of
from gui.scenes.scene import Moment, Motion, Scene

LEAST_WIDTH, LEAST_HEIGHT = 620, 500
MOST_LEGIBLE = 140  # How many slips or hats can be read at that size.


class PictureFigure(Figure):
    """It lays its scene out again, so that must not be one that a window shows."""

    page = Page(800, 720)

    def __init__(self, scene: Scene, look: Look, title: str = "", moment: Moment | None = None) -> None:
        self.look = look
        self.moment = (moment or Moment())._replace(pointed=None, held=None)
        self._scene = scene
        self.set_titles(title, scene.heading(self.moment, look))
        self.caption = f"{scene.caption(self.moment, look)} {_provenance(scene.trial, look)}"

    def paint_body(self, canvas: Canvas) -> None:
        scene = self._scene
        growth = max(1, math.sqrt(scene.count / MOST_LEGIBLE)) if self.moment.uncovered else 1
        with at_least(canvas, LEAST_WIDTH * growth, LEAST_HEIGHT * growth, largest_text=16) as roomy:
            size = roomy.window.width(), roomy.window.height()
            if size != (scene.width, scene.height):  # The frames of an animation share one layout.
                scene.lay_out(*size)
            scene.paint(roomy, self._once_laid_out())

    def _once_laid_out(self) -> Moment:
        return self.moment


class MovingPicture(PictureFigure):
    """Part of the way to the first view from another."""

    def __init__(self, scene: Scene, look: Look, title: str, from_view: int, done: float) -> None:
        super().__init__(scene, look, title)
        self._from_view = from_view
        self._done = done

    def _once_laid_out(self) -> Moment:
        scene, view = self._scene, self._from_view
        return self.moment._replace(motion=Motion(scene.places(view), scene.pitch(view), view, self._done))


def _provenance(trial: Trial, look: Look) -> str:
    """What it takes to see the same again."""
    puzzle = trial.game.puzzle
    experiment = Experiment(puzzle.key, puzzle.applied(trial.rules), seed=trial.game.seed)
    # With the strategy concealed, nothing that its luck decided is drawn.
    uses_seed = not trial.hand_made if look.hidden else trial.uses_seed
    settings = experiment.caption(without="" if uses_seed else "seed")
    if look.hidden:
        return f"{settings}." if trial.hand_made else f"{settings}. {trial.name}."
    luck = f", with the luck of trial {trial.number:,}" if trial.hand_made and uses_seed else ""
    return f"{settings}. {trial.name}{luck}, {trial.strategy.label}."


def view_of(scene: Scene, key: str) -> int:
    return [view.key for view in scene.views].index(key) if key else 0


def picture_of(shot: Shot, look: Look, title: str = "") -> PictureFigure:
    """At the end of the turn, if a prisoner is followed."""
    scene = scene_of(shot.trial)
    step = scene.last_step(shot.turn) if shot.turn else 0
    return PictureFigure(scene, look, title, Moment(shot.turn, step, view_of(scene, shot.view)))


def question_of(scene: Scene, look: Look, title: str = "", turn: Any = None) -> PictureFigure:
    """The deal and nothing that follows from it. With a turn among hats, only what that prisoner knows."""
    figure = PictureFigure(scene, look._replace(hidden=True), title, Moment(turn, uncovered=True))
    if turn and scene.playback_tells:  # Nothing in the picture then says whose turn is meant.
        figure.set_titles(title, f"What does prisoner {turn.prisoner + look.base} do?")
    return figure

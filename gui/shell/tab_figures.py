"""The figures that can be made of what a tab holds, still and moving."""

from typing import Literal

from core.experiments.chart import Chart
from core.experiments.charts.catalog import RUN_CHARTS, AnyChart
from core.experiments.charts.team import TeamChart
from core.experiments.experiment import Plot
from core.experiments.figures import MOST_IN_A_QUESTION, Shot
from gui.export import animations
from gui.export.animations import Animation
from gui.export.figures import Figure, figure_of_chart
from gui.export.pictures import PictureFigure, picture_of, question_of
from gui.models.tab_state import TabState
from gui.panels.pages import pages_of
from gui.panels.secret import with_secret_names
from gui.scenes.catalog import scene_of
from gui.scenes.scene import Scene

Subject = Literal["picture", "question", "key"] | Plot
MovingSubject = Literal["search", "into-cycles", "playback", "converging", "sorting"]
OF_THE_TRIAL = ("picture", "question", "key", "search", "into-cycles", "playback")


def _scene(state: TabState) -> Scene | None:
    return None if state.playback.overdue else state.playback.scene


def subjects(state: TabState) -> dict[Subject, str]:
    """With their names."""
    scene, hidden = _scene(state), state.preferences.hidden
    found: dict[Subject, str] = {"picture": "Picture of the trial"} if scene else {}
    if scene and scene.count <= MOST_IN_A_QUESTION:
        found["question"] = "Question: the deal alone"
        if not hidden:
            found["key"] = "Key to the question"
    found["convergence"] = "Convergence plot"
    if hidden:
        return found
    for plot, words in pages_of(state.puzzle).items():
        if plot in RUN_CHARTS or _found_by_a_task(state, plot):
            found[plot] = words.title
    return found


def moving_subjects(state: TabState) -> dict[MovingSubject, str]:
    scene, hidden = _scene(state), state.preferences.hidden
    found: dict[MovingSubject, str] = {}
    if scene and not hidden and scene.turns_have_steps:
        found |= {"search": "Animation: a prisoner's search", "into-cycles": "Animation: Room into Cycles"}
    elif scene and not hidden:
        found["playback"] = "Animation: turn by turn"
    if state.run.trials:
        found["converging"] = "Animation: the curve converging"
    if state.team.grid and not hidden:
        found["sorting"] = "Animation: the team sorting"
    return found


def _found_by_a_task(state: TabState, plot: Plot) -> bool:
    return bool(state.sweep.findings if plot == "sweep" else _diagram(state, plot))


def _diagram(state: TabState, plot: Plot) -> AnyChart | None:
    return {"team": state.team_chart(), "proof": state.proof.count}.get(plot)


def _chart(state: TabState, plot: Plot, table: bool = False) -> AnyChart:
    chart = _diagram(state, plot) or state.chart(plot, table)
    if state.preferences.hidden and isinstance(chart, Chart) and plot == "convergence":
        return with_secret_names(chart)
    return chart


def _discreet(state: TabState, subject: str, title: str) -> str:
    """An example's title may well name the trick, and with the answer hidden so may any experiment's."""
    may_tell = state.preferences.hidden or (subject == "question" and state.has_example_s_title)
    return "" if may_tell and title == state.experiment.title else title


def figure_of(state: TabState, subject: Subject, title: str, table: bool = False) -> Figure:
    look, title = state.preferences.look, _discreet(state, subject, title)
    if subject not in ("picture", "question", "key"):
        return figure_of_chart(_chart(state, subject, table), look, title)
    assert state.playback.scene
    trial, moment = state.playback.scene.trial, state.playback.moment
    if subject == "question":
        return question_of(scene_of(trial), look, title, moment.turn)
    if subject == "key":
        return picture_of(Shot(trial, turn=moment.turn), look, title)
    return PictureFigure(scene_of(trial), state.playback.look, title, moment)


def animation_of(state: TabState, subject: MovingSubject, title: str, prisoner: int = 0, view: str = "") -> Animation:
    look, title = state.preferences.look, _discreet(state, subject, title)
    if subject not in OF_THE_TRIAL:
        chart = _chart(state, "team" if subject == "sorting" else "convergence")
        assert isinstance(chart, Chart | TeamChart)
        return animations.of_chart(chart, look, title)
    assert state.playback.scene
    trial = state.playback.scene.trial
    if subject == "into-cycles":
        return animations.of_shot(Shot(trial), look, title)
    return animations.of_shot(Shot(trial, view, trial.turn(prisoner) if subject == "search" else None), look, title)

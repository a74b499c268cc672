"""The figures that can be made of what a tab holds."""

from typing import Literal

from core.experiments.chart import Chart
from core.experiments.charts.catalog import RUN_CHARTS, AnyChart
from core.experiments.experiment import Plot
from gui.export.figures import Figure, PictureFigure, figure_of_chart
from gui.models.tab_state import TabState
from gui.panels.pages import pages_of
from gui.panels.secret import with_secret_names

Subject = Literal["picture"] | Plot


def subjects(state: TabState) -> dict[Subject, str]:
    """With their names."""
    pictured = state.playback.scene and not state.playback.overdue
    found: dict[Subject, str] = {"picture": "Picture of the trial"} if pictured else {}
    found["convergence"] = "Convergence plot"
    if state.preferences.hidden:
        return found
    for plot, words in pages_of(state.puzzle).items():
        if plot in RUN_CHARTS or _found_by_a_task(state, plot):
            found[plot] = words.title
    return found


def _found_by_a_task(state: TabState, plot: Plot) -> bool:
    return bool(state.sweep.findings if plot == "sweep" else _diagram(state, plot))


def _diagram(state: TabState, plot: Plot) -> AnyChart | None:
    return {"team": state.team_chart(), "proof": state.proof.count}.get(plot)


def figure_of(state: TabState, subject: Subject, title: str, table: bool = False) -> Figure:
    if subject != "picture":
        chart = _diagram(state, subject) or state.chart(subject, table)
        if state.preferences.hidden and isinstance(chart, Chart) and subject == "convergence":
            chart = with_secret_names(chart)
        return figure_of_chart(chart, state.preferences.look, title)
    scene = state.playback.scene
    assert scene
    if state.preferences.hidden and title == state.experiment.title:  # It may well name the trick.
        title = ""
    return PictureFigure(scene.trial, state.preferences.look, title, state.playback.moment)

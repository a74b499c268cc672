"""The figures that can be made of what a tab holds."""

from typing import Literal

from core.experiments.charts.catalog import RUN_CHARTS
from core.experiments.experiment import Plot
from gui.export.figures import ChartFigure, Figure, PictureFigure
from gui.models.tab_state import TabState
from gui.panels.pages import pages_of

Subject = Literal["picture"] | Plot


def subjects(state: TabState) -> dict[Subject, str]:
    """With their names."""
    pictured = state.playback.scene and not state.playback.overdue
    found: dict[Subject, str] = {"picture": "Picture of the trial"} if pictured else {}
    found["convergence"] = "Convergence plot"
    for plot, words in pages_of(state.puzzle).items():
        if plot in RUN_CHARTS or (plot == "sweep" and state.sweep.findings):
            found[plot] = words.title
    return found


def figure_of(state: TabState, subject: Subject, title: str, table: bool = False) -> Figure:
    if subject != "picture":
        return ChartFigure(state.chart(subject, table), title)
    scene = state.playback.scene
    assert scene
    return PictureFigure(scene.trial, state.preferences.look, title, state.playback.moment)

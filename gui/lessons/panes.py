"""What a step can show, each with none of the simulator's controls: the picture, a plot, or a diagram."""

from dataclasses import replace

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from core.experiments.chart import Chart
from core.experiments.charts.counted import CountChart
from core.experiments.charts.lengths import LengthsChart
from core.experiments.drawables import Source
from gui.common.theme import Look
from gui.common.widgets import column, label, row, scroll_area, set_role, set_sheet
from gui.diagrams.view import DiagramView, LengthsView
from gui.models.commands import Commands
from gui.models.tab_state import TabState
from gui.panels.attempt_bar import AttemptBar
from gui.panels.deal_pages import TeamPage
from gui.panels.figure_tools import FigureTools, keep_zoom
from gui.panels.headline import HeadlineView
from gui.panels.scene_view import SceneView
from gui.panels.table_panel import TablePanel
from gui.panels.verdict import VerdictBanner
from gui.plots.view import ChartView
from gui.scenes.scene import Moment, Scene

# In sizes of type. In a narrow pane, the verdict makes way for the link in the stage's corner.
NARROW = 50
LINK_WIDTH = 6
PRESENTED_SCORE = 1.6
ANSWER_IS_HIDDEN = "The answer is hidden."


class Pane(QWidget):
    """One thing that a step shows. It draws its state only while in sight, and once for many changes."""

    def __init__(self, state: TabState) -> None:
        super().__init__()
        self.state = state
        FigureTools(self, state, lambda: state.shown.subject)
        self._due = QTimer(self, singleShot=True, interval=0)
        self._due.timeout.connect(self._draw_if_seen)
        sources = (state.document, state.playback, state.run, state.sweep, state.proof, state.team, state.preferences)
        for signal in (state.arranged, *(source.changed for source in sources)):
            signal.connect(self._due.start)

    @property
    def ready(self) -> bool:
        """Whether it has something of this step to show."""
        return True

    def draw(self) -> None:
        """Draw anything that does not follow the state by itself."""

    def _draw_if_seen(self) -> None:
        if self.isVisible():
            self.draw()

    def showEvent(self, event: QShowEvent) -> None:
        self._due.start()


def told_in_a_step(scene: Scene, moment: Moment, look: Look) -> tuple[bool, str]:
    """Whether a step gives the verdict, and its sentence. It has words of its own, so tells only what changes."""
    is_whole = not (moment.turn or moment.attempt or moment.in_prelude)
    changes = scene.turns_have_steps if moment.turn else not is_whole or moment.held is not None
    gives_verdict = is_whole and not look.hidden
    if changes:
        return gives_verdict or bool(moment.attempt and moment.attempt.finished), scene.sentence(moment, look)
    return gives_verdict, scene.remark(scene.trial.story(look.base), moment) if gives_verdict else ""


class PicturePane(Pane):
    def __init__(self, state: TabState) -> None:
        super().__init__(state)
        commands = Commands(state)
        self.verdict = VerdictBanner()
        self.view = SceneView(state, commands)
        self.sentence = label()
        self.sentence.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.attempt_bar = AttemptBar(state.playback, commands, answers_only=True)
        for words in (self.verdict, self.sentence):
            words.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setLayout(column(self.verdict, self.view, self.sentence, row(None, self.attempt_bar, None), spacing=2))
        self.setFocusProxy(self.view)

    @property
    def ready(self) -> bool:
        playback = self.state.playback
        return playback.ready and not playback.busy

    def _restyle(self, look: Look) -> None:
        verdict = round(1.3 * look.text)
        sheet = f"* {{ font-size: {look.text + 1}px; }} QLabel[role=verdict] {{ font-size: {verdict}px; }}"
        set_sheet(self, sheet)

    def lay_out(self) -> None:
        layout = self.layout()
        assert layout
        layout.activate()
        self.state.playback.resize((self.view.width(), self.view.height()))

    def draw(self) -> None:
        playback, look = self.state.playback, self.state.preferences.look
        scene, moment = playback.scene, playback.shown
        self._restyle(look)
        self.verdict.refresh(playback, look)
        self.verdict.setFixedHeight(round(2.4 * look.text))
        is_narrow = self.width() < NARROW * look.text
        self.verdict.setContentsMargins(0, 0, LINK_WIDTH * look.text if is_narrow else 0, 0)
        gives_verdict, sentence = told_in_a_step(scene, moment, look) if scene else (not look.hidden, "")
        if not gives_verdict or playback.corrected:  # A turn that had to be corrected earns no praise.
            self.verdict.clear()
        self.sentence.setText(playback.correction or sentence)
        set_role(self.sentence, "problem" if playback.correction else "")
        self.sentence.setFixedHeight(2 * self.sentence.fontMetrics().lineSpacing() + 4)
        self.attempt_bar.setVisible(bool(playback.choices))
        self.view.setAccessibleDescription(scene.caption(moment, look) if scene else "")


class PlotPane(Pane):
    def __init__(self, state: TabState) -> None:
        super().__init__(state)
        self.headline = HeadlineView(state.run, state.preferences, as_a_reveal=True)
        self.view = ChartView("Plot")
        keep_zoom(self.view, state, lambda: state.experiment.plot)
        self._draw_chart("convergence")  # The first drawing is the slow one.
        self.setLayout(column(self.headline, self.view))
        self.setFocusProxy(self.view)

    def draw(self) -> None:
        plot = self.state.experiment.plot
        self.headline.setVisible(plot == "convergence")
        self.headline.refresh()
        self._draw_chart(plot)

    def _draw_chart(self, plot: str) -> None:
        state = self.state
        if isinstance(chart := state.drawable(plot), Chart):
            if plot == "convergence" and not state.run.finished:  # The exact level would say where it will settle.
                chart = replace(chart, series=[one for one in chart.series if one.kind != "level"])
            is_busy = (state.run.running and not state.run.trials) or state.sweep.worker.busy
            if state.preferences.presenting and not is_busy:  # It would name a button of the simulator's.
                chart = replace(chart, empty="")
            self.view.draw(chart, state.preferences.look, legend=plot != "convergence", busy=is_busy)


class TeamPane(Pane):
    def __init__(self, state: TabState) -> None:
        super().__init__(state)
        self.page = TeamPage(state)
        self.view = self.page.view
        self.setLayout(column(self.page))
        self.setFocusProxy(self.view)

    @property
    def ready(self) -> bool:
        return self.state.team.grid is not None

    def draw(self) -> None:
        self.page.draw(self.state.preferences.look)


class ProofPane(Pane):
    def __init__(self, state: TabState) -> None:
        super().__init__(state)
        self.view = DiagramView("Every deal, counted")
        self.view.chosen.connect(state.show_counted_deal)
        scroller = scroll_area()
        scroller.setWidget(self.view)
        self.setLayout(column(scroller))
        self.setFocusProxy(self.view)

    @property
    def ready(self) -> bool:
        return self.state.proof.count is not None

    def draw(self) -> None:
        state, look = self.state, self.state.preferences.look
        chart = state.drawable(state.experiment.plot if state.shows_proof else "proof")
        assert isinstance(chart, CountChart | None)
        waiting = "Playing every deal…" if state.proof.worker.busy else ""
        self.view.draw(chart, look, ANSWER_IS_HIDDEN if look.hidden else waiting)


class LengthsPane(Pane):
    def __init__(self, state: TabState) -> None:
        super().__init__(state)
        self.view = LengthsView("Grid of lengths")
        self.view.picked.connect(state.light)
        self.setLayout(column(self.view))
        self.setFocusProxy(self.view)

    def draw(self) -> None:
        if self.state.filled == "lengths" and isinstance(chart := self.state.drawable("lengths"), LengthsChart):
            self.view.show_chart(chart, self.state.preferences.look)


class TablePane(Pane):
    def __init__(self, state: TabState) -> None:
        super().__init__(state)
        self.panel = TablePanel(state)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)  # A table makes no figure.
        self.setLayout(column(self.panel))
        self.setFocusProxy(self.panel.cells)

    def draw(self) -> None:
        preferences = self.state.preferences
        size = round(PRESENTED_SCORE * preferences.look.text)
        sheet = f"QLabel[role=verdict] {{ font-size: {size}px; }}" if preferences.presenting else ""
        set_sheet(self, sheet)


PANES: dict[Source, type[Pane]] = {
    "trial": PicturePane,
    "table": TablePane,
    "run": PlotPane,
    "sweep": PlotPane,
    "team": TeamPane,
    "proof": ProofPane,
    "lengths": LengthsPane,
}

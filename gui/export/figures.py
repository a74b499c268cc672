"""A plot or picture as a figure of its own: light, with a title above and a caption below."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from PySide6.QtCore import QEvent, QRectF, Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QApplication

from core.experiments.chart import Chart
from core.experiments.charts.catalog import AnyChart
from core.experiments.experiment import Experiment
from core.model.trial import Trial
from gui.common.canvas import Canvas, wrapped
from gui.common.theme import LIGHT, Look
from gui.diagrams.catalog import diagram_of
from gui.diagrams.diagram import Diagram
from gui.export.vectors import replay
from gui.plots.legend import draw_legend, legend_height
from gui.plots.plot import Plot
from gui.scenes.catalog import scene_of
from gui.scenes.scene import Moment


class Page(NamedTuple):
    """In pixels of a 96th of an inch. `dpi` matters only to a PNG."""

    width: int = 800
    height: int = 540
    text: int = 14
    dpi: float = 240


def _draw_heading(canvas: Canvas, area: QRectF, text: str, size: float, colour: str, bold: bool) -> None:
    """Takes its room from the top of `area`."""
    for line in wrapped(text, size, area.width(), bold)[:3]:
        canvas.text(area.left(), area.top() + 0.65 * size, line, size, colour, bold, anchor=0)
        area.setTop(area.top() + 1.35 * size)


def _draw_caption(canvas: Canvas, area: QRectF, text: str, size: float) -> None:
    """Takes its room from the bottom of `area`."""
    lines = wrapped(text, size, area.width())
    area.setBottom(area.bottom() - 1.35 * size * len(lines))
    for place, line in enumerate(lines):
        canvas.text(area.left(), area.bottom() + (0.7 + 1.35 * place) * size, line, size, LIGHT.muted, anchor=0)


@contextmanager
def _at_least(canvas: Canvas, width: float, height: float, largest_text: int) -> Iterator[Canvas]:
    """A narrow figure is laid out larger and scaled down, which keeps text that would be dropped on screen."""
    area = canvas.window
    scale = min(1, area.width() / width, area.height() / height)
    inside = QRectF(0, 0, area.width() / scale, area.height() / scale)
    with canvas.placed(area.left(), area.top(), scale) as painter:
        look = canvas.look._replace(text=min(largest_text, round(canvas.look.text / scale)))
        yield Canvas(painter, look, inside)


class Figure(ABC):
    page = Page()
    look = Look()
    title: str
    subtitle: str
    caption: str

    def set_titles(self, chosen: str, own: str) -> None:
        """The figure's own title goes below any that the user chose."""
        self.title = chosen or own
        self.subtitle = own if chosen else ""

    def paint(self, painter: QPainter, page: Page) -> None:
        size = page.text
        look = self.look._replace(theme=LIGHT, text=size)
        whole = QRectF(0, 0, page.width, page.height)
        canvas = Canvas(painter, look, whole)
        painter.fillRect(whole, QColor(LIGHT.paper))
        area = whole.adjusted(size, 0.7 * size, -size, -0.6 * size)
        _draw_heading(canvas, area, self.title, 1.25 * size, LIGHT.ink, bold=True)
        _draw_heading(canvas, area, self.subtitle, size, LIGHT.muted, bold=False)
        _draw_caption(canvas, area, self.caption, max(8, round(0.82 * size)))
        self.paint_body(Canvas(painter, look, area.adjusted(0, 0.3 * size, 0, -0.3 * size)))

    @abstractmethod
    def paint_body(self, canvas: Canvas) -> None: ...


class ChartFigure(Figure):
    def __init__(self, chart: Chart, title: str = "") -> None:
        self.chart = chart
        self.caption = chart.caption
        self.set_titles(title, chart.title)

    def paint_body(self, canvas: Canvas) -> None:
        area = QRectF(canvas.window)
        size = canvas.look.text - 1
        draw_legend(canvas, self.chart, area, size)
        area.setTop(area.top() + legend_height(self.chart, size, area.width()))
        plot = Plot()
        # A widget that was never shown has the wrong layout.
        plot.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
        plot.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        plot.resize(round(area.width()), max(80, round(area.height())))
        plot.draw(self.chart, canvas.look)
        plot.show()
        QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        plot.scene().prepareForPaint()
        try:
            replay(plot, canvas.painter, area.topLeft())
        finally:
            plot.hide()
            plot.deleteLater()


class DiagramFigure(Figure):
    def __init__(self, diagram: Diagram, look: Look, title: str = "") -> None:
        self.chart = diagram.chart
        self.look = look
        self.caption = self.chart.caption
        self._diagram = diagram
        self.set_titles(title, self.chart.title)

    def paint_body(self, canvas: Canvas) -> None:
        with _at_least(canvas, *self._diagram.least_size(), largest_text=20) as roomy:
            self._diagram.lay_out(roomy.window, roomy.look)
            self._diagram.paint(roomy)


def figure_of_chart(chart: AnyChart, look: Look, title: str = "") -> ChartFigure | DiagramFigure:
    if isinstance(chart, Chart):
        return ChartFigure(chart, title)
    return DiagramFigure(diagram_of(chart), look, title)


class PictureFigure(Figure):
    page = Page(800, 720)

    def __init__(self, trial: Trial, look: Look, title: str = "", moment: Moment | None = None) -> None:
        self.look = look
        self.moment = (moment or Moment())._replace(pointed=None, held=None)
        self._scene = scene_of(trial)
        puzzle = trial.game.puzzle
        rules = trial.rules
        verdict = self._scene.verdict(self.moment, look)
        self.set_titles(title, str(verdict or puzzle.words.heading(rules)))
        settings_and_seed = Experiment(puzzle.key, puzzle.applied(rules), seed=trial.game.seed).caption()
        what = trial.name if look.hidden else f"{trial.name}, {trial.strategy.label}"
        self.caption = f"{self._scene.caption(self.moment, look)} {settings_and_seed}. {what}."

    def paint_body(self, canvas: Canvas) -> None:
        with _at_least(canvas, 620, 500, largest_text=16) as roomy:
            self._scene.lay_out(roomy.window.width(), roomy.window.height())
            self._scene.paint(roomy, self.moment)

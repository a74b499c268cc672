"""A picture, plot or diagram as a figure of its own: light, with a title above and a caption below."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from PySide6.QtCore import QEvent, QRectF, Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QApplication

from core.experiments.chart import Chart
from core.experiments.drawables import Drawable, Picture
from core.experiments.experiment import Experiment
from core.experiments.shown import LAST
from core.experiments.style import MILLIMETRES_PER_INCH, POINTS_PER_INCH, Paper, Style
from core.experiments.tables import TableChart
from core.model.trial import Trial
from gui.common.canvas import SMALLEST_TEXT, Canvas
from gui.common.maths_text import Line, lines_of
from gui.common.theme import LIGHT, PRINT, Look, using_face
from gui.diagrams.counted import CountDiagram
from gui.diagrams.view import Diagram, diagram_of
from gui.export.vectors import replay
from gui.plots.legend import draw_legend, legend_height, legend_size
from gui.plots.plot import Plot
from gui.scenes.catalog import scene_of
from gui.scenes.scene import Moment, Motion, Scene

PIXELS_PER_INCH = 96
MILLIMETRE = PIXELS_PER_INCH / MILLIMETRES_PER_INCH
POINT = PIXELS_PER_INCH / POINTS_PER_INCH
MOST_HEADING_LINES = 3
WORDS_HEIGHT = 90  # Enough for a title and a caption.
LEAST_BODY = 0.55  # Of the page's height. Longer words are set smaller.

# A figure is laid out in units of which its type has so many, and then scaled. So type has exactly the size
# that is asked for, and lines and marks are in proportion to it.
TEXT = 14
GAP = 4  # Above and below the body.


class Page(NamedTuple):
    """A figure's size, in pixels of a 96th of an inch. `dpi` matters only to a PNG or a GIF."""

    width: float = 800
    height: float = 540
    text: float = TEXT
    dpi: float = 240

    @property
    def pixels(self) -> tuple[int, int]:
        return round(self.width * self.dpi / PIXELS_PER_INCH), round(self.height * self.dpi / PIXELS_PER_INCH)

    @property
    def millimetres(self) -> tuple[float, float]:
        return self.width / MILLIMETRE, self.height / MILLIMETRE

    def styled(self, style: Style, square: bool) -> "Page":
        """The page that a style asks for, with this one's size if it names none."""
        paper = style.paper(Paper(*self.millimetres, self.text / POINT, self.dpi), square)
        return Page(paper.width * MILLIMETRE, paper.height * MILLIMETRE, paper.points * POINT, paper.dpi)


class _Words(NamedTuple):
    lines: list[Line]
    colour: str

    @property
    def height(self) -> float:
        return sum(line.height for line in self.lines)

    def draw(self, canvas: Canvas, left: float, top: float) -> None:
        for line in self.lines:
            line.draw(canvas, left, top + line.height / 2, self.colour)
            top += line.height


def _within_margins(page: Page, bare: bool = False) -> QRectF:
    """Returns the room on a page, in a figure's units. A bare figure goes into a text that has margins of its own."""
    unit, margin = page.text / TEXT, 2 if bare else 8
    return QRectF(0, 0, page.width / unit, page.height / unit).adjusted(margin, margin, -margin, -margin)


@contextmanager
def at_least(canvas: Canvas, width: float, height: float, largest_text: int) -> Iterator[Canvas]:
    """A canvas of at least this size, scaled down to fit, which keeps text that would be dropped on screen."""
    area = canvas.window
    scale = min(1, area.width() / width, area.height() / height)
    inside = QRectF(0, 0, area.width() / scale, area.height() / scale)
    with canvas.placed(area.left(), area.top(), scale) as painter:
        look = canvas.look._replace(text=min(largest_text, round(canvas.look.text / scale)))
        yield Canvas(painter, look, inside)


class Figure(ABC):
    """Something drawable, with its words and its style."""

    usual_page = Page()
    style = Style()
    look = Look()
    title: str
    subtitle: str
    caption: str

    @property
    def page(self) -> Page:
        return self.usual_page.styled(self.style, square=isinstance(self, PictureFigure))

    def set_titles(self, heading: str, own: str) -> None:
        """Use a heading, such as the experiment's title, with the figure's own below it. Or else its own alone."""
        self.title = heading or own
        self.subtitle = own if heading else ""

    def restyle(self, style: Style) -> None:
        self.style = style
        if style.title.strip():
            self.set_titles("", style.title)

    def body(self, page: Page) -> QRectF:
        """The room that the words leave, in the figure's units."""
        with using_face(self.style.face):
            title, subtitle, caption = self._words(page)
        gap = 0 if self.style.bare else GAP
        room = _within_margins(page, self.style.bare)
        return room.adjusted(0, title.height + subtitle.height + gap, 0, -caption.height - gap)

    def paint(self, painter: QPainter, page: Page, body: QRectF | None = None) -> None:
        """Paint the whole page. A `body` that is given must lie within the figure's own."""
        body = body or self.body(page)
        painter.fillRect(QRectF(0, 0, page.width, page.height), QColor(LIGHT.paper))
        canvas = Canvas(painter, self.look._replace(theme=PRINT, text=TEXT), body)
        with using_face(self.style.face), canvas.placed(0, 0, page.text / TEXT):
            title, subtitle, caption = self._words(page)
            top = _within_margins(page).top()
            title.draw(canvas, body.left(), top)
            subtitle.draw(canvas, body.left(), top + title.height)
            caption.draw(canvas, body.left(), body.bottom() + GAP)
            self.paint_body(canvas)

    def _words(self, page: Page) -> tuple[_Words, _Words, _Words]:
        """The title, the subtitle and the caption, as large as leaves room for the body."""
        room = _within_margins(page)
        texts = ("", "", "") if self.style.bare else (self.title, self.subtitle, self.caption)
        for size in range(TEXT, SMALLEST_TEXT + 1, -1):
            title = lines_of(texts[0], round(1.15 * size), room.width(), bold=True)[:MOST_HEADING_LINES]
            subtitle = lines_of(texts[1], size, room.width())[:MOST_HEADING_LINES]
            caption = lines_of(texts[2], round(0.78 * size), room.width())
            words = _Words(title, PRINT.ink), _Words(subtitle, PRINT.muted), _Words(caption, PRINT.muted)
            if sum(one.height for one in words) <= (1 - LEAST_BODY) * room.height():
                break
        return words

    @abstractmethod
    def paint_body(self, canvas: Canvas) -> None: ...


class ChartFigure(Figure):
    def __init__(self, chart: Chart, title: str = "") -> None:
        self.chart = chart
        self.caption = chart.caption
        self.set_titles(title, chart.title)

    def paint_body(self, canvas: Canvas) -> None:
        area, chart = QRectF(canvas.window), self.style.applied_to(self.chart)
        if self.style.legend:
            size = legend_size(chart, canvas.look.text - 1, area)
            draw_legend(canvas, chart, area, size)
            area.setTop(area.top() + legend_height(chart, size, area.width()))
        plot = Plot()
        # A widget that was never shown has the wrong layout.
        plot.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
        plot.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        plot.resize(round(area.width()), max(40, round(area.height())))
        plot.draw(chart, canvas.look._replace(text=canvas.look.text + 1))  # Its labels are a size below that.
        plot.show()
        QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        plot.scene().prepareForPaint()
        try:
            replay(plot, canvas.painter, area.topLeft())
        finally:
            plot.hide()
            plot.deleteLater()
            QApplication.sendPostedEvents(plot, QEvent.Type.DeferredDelete)  # The command line has no event loop.
        if chart.empty:
            canvas.pill(area.center().x(), area.center().y(), chart.empty, canvas.look.text - 2, canvas.theme.muted)


class DiagramFigure(Figure):
    def __init__(self, diagram: Diagram, look: Look, title: str = "") -> None:
        self.chart = diagram.chart
        self.look = look
        self.caption = self.chart.caption
        self._diagram = diagram
        if isinstance(diagram, CountDiagram):  # The page grows until every deal or group can be read.
            needed = diagram.readable_height(_within_margins(Page()).width(), TEXT)
            self.usual_page = Page(height=max(Page().height, math.ceil(needed) + WORDS_HEIGHT))
        self.set_titles(title, self.chart.title)

    def paint_body(self, canvas: Canvas) -> None:
        with at_least(canvas, *self._diagram.least_size(), largest_text=20) as roomy:
            self._diagram.lay_out(roomy.window, roomy.look)
            self._diagram.paint(roomy)


LEAST_WIDTH, LEAST_HEIGHT = 620, 500
MOST_LEGIBLE = 140  # How many slips or hats can be read at that size.


class PictureFigure(Figure):
    """The picture of a trial. It lays its scene out again, so that must not be one that a window shows."""

    usual_page = Page(800, 720)

    def __init__(self, scene: Scene, look: Look, title: str = "", moment: Moment | None = None) -> None:
        self.look = look
        self.moment = (moment or Moment())._replace(pointed=None, held=None)
        self.scene = scene
        scene.shows_team = scene.shows_team and look.team
        self.set_titles(title, scene.heading(self.moment, look))
        self._is_whole = not (look.hidden or self.moment.in_playback or self.moment.attempt)
        facts = scene.story.facts_sentence() if self._is_whole else ""
        provenance = _provenance(scene.trial, conceals_strategy=look.hidden or self.moment.first_look)
        self.caption = " ".join(filter(None, [scene.caption(self.moment, look), facts, provenance]))

    @property
    def may_omit_verdict(self) -> bool:
        """Whether it is of a whole trial, which can be drawn with its outcome or without."""
        return self.moment.first_look or self._is_whole

    def paint_body(self, canvas: Canvas) -> None:
        scene = self.scene
        growth = max(1, math.sqrt(scene.count / MOST_LEGIBLE)) if self.moment.uncovered else 1
        with at_least(canvas, LEAST_WIDTH * growth, LEAST_HEIGHT * growth, largest_text=16) as roomy:
            size = roomy.window.width(), roomy.window.height()
            if size != (scene.width, scene.height):  # The frames of an animation share one layout.
                scene.lay_out(*size)
            scene.paint(roomy, self._once_laid_out())

    def _once_laid_out(self) -> Moment:
        return self.moment


class MovingPicture(PictureFigure):
    """A picture that is part of the way to the first view from another."""

    def __init__(self, scene: Scene, look: Look, title: str, from_view: int, done: float, drawn: float) -> None:
        super().__init__(scene, look, title)
        self._from_view = from_view
        self._progress = done, drawn

    def _once_laid_out(self) -> Moment:
        scene, view = self.scene, self._from_view
        return self.moment._replace(motion=Motion(scene.places(view), scene.pitch(view), view, *self._progress))


def _provenance(trial: Trial, conceals_strategy: bool) -> str:
    """The settings, trial and strategy that it takes to see the same again."""
    puzzle = trial.game.puzzle
    experiment = Experiment(puzzle.key, puzzle.applied(trial.rules), seed=trial.game.seed)
    # With the strategy concealed, nothing that its luck decided is drawn.
    uses_seed = not trial.hand_made if conceals_strategy else trial.uses_seed
    settings = experiment.caption(without="" if uses_seed else "seed")
    if conceals_strategy:
        return f"{settings}." if trial.hand_made else f"{settings}. {trial.name}."
    luck = f", with the luck of trial {trial.number:,}" if trial.hand_made and uses_seed else ""
    return f"{settings}. {trial.name}{luck}, {trial.strategy.label}."


def view_of(scene: Scene, key: str) -> int:
    return [view.key for view in scene.views].index(key) if key else 0


def moment_of(scene: Scene, picture: Picture) -> Moment:
    """The moment that a picture asks for, kept within its turn or the prelude."""
    wanted, view = picture.shown.step, view_of(scene, picture.shown.view)
    if attempt := picture.attempt:
        return Moment(view=view if attempt.finished else scene.view_to_play_in(view), attempt=attempt)
    if picture.turn:
        last = scene.last_step(picture.turn)
        return Moment(picture.turn, last if wanted == LAST else min(wanted, last), view)
    return Moment(None, wanted if 0 < wanted <= scene.prelude else 0, view)


def question_of(scene: Scene, look: Look, title: str = "", turn: Any = None) -> PictureFigure:
    """The deal and nothing that follows from it. With a turn among hats, only what that prisoner knows."""
    figure = PictureFigure(scene, look._replace(hidden=True), title, Moment(turn, uncovered=True))
    if turn and scene.playback_tells:  # Nothing in the picture then says whose turn is meant.
        figure.set_titles(title, f"What does prisoner {turn.prisoner + look.base} do?")
    return figure


def figure_of(drawable: Drawable, look: Look, title: str = "", style: Style | None = None) -> Figure:
    """The figure of anything drawable, under the experiment's `title` unless the style has one of its own."""
    style = style or Style()
    figure = _unstyled(drawable, look._replace(team=style.team), title, style.verdict)
    figure.restyle(style)
    return figure


def _unstyled(drawable: Drawable, look: Look, title: str, with_verdict: bool) -> Figure:
    if isinstance(drawable, Chart):
        return ChartFigure(drawable, title)
    if not isinstance(drawable, Picture):
        return DiagramFigure(diagram_of(drawable.team if isinstance(drawable, TableChart) else drawable), look, title)
    scene = scene_of(drawable.trial)
    if drawable.question:
        return question_of(scene, look, title, drawable.turn)
    if not with_verdict:
        first_look = Moment(view=view_of(scene, drawable.shown.view), first_look=True)
        hidden = drawable.shown.hidden or scene.first_look_hides
        return PictureFigure(scene, look._replace(hidden=hidden), title, first_look)
    figure = PictureFigure(scene, look._replace(hidden=drawable.shown.hidden), title, moment_of(scene, drawable))
    if drawable.doubted:
        figure.caption += " The strategy is flagged."
    return figure

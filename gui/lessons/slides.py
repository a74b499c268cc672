"""A lesson as a PDF: a page for each step, with its words at the left and what it shows at the right."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from core.experiments.chart import Chart
from core.experiments.drawables import Drawable
from core.experiments.lessons.lesson import Bet, Lesson, Step, answers_given_at
from core.experiments.tables import TableChart
from core.files.disk import Writing
from gui.common.canvas import Canvas, wrapped
from gui.common.prose import Prose, draw_formula
from gui.common.theme import LIGHT, Look
from gui.export.figures import Page, PictureFigure, figure_of
from gui.export.files import write_pages
from gui.lessons.cards import ANSWER_INDENT, ANSWER_PADDING, CARD_PADDING
from gui.lessons.panes import ANSWER_IS_HIDDEN, told_in_a_step
from gui.panels.headline import paint_headline
from gui.panels.table_view import layout_of
from gui.panels.verdict import verdict_colour, verdict_of

# In pixels of a 96th of an inch, which makes the page as large as PowerPoint's.
PAGE = Page(1280, 720, text=16)
PANEL_WIDTH = 430
MARGIN = 32
FOOT = 28  # For the page's number.
FORMULA_HEIGHT = 96
STAGE = QRectF(0, 0, PAGE.width, PAGE.height).adjusted(PANEL_WIDTH + 24, 22, -24, -18)

# Sizes of type, before any shrinking.
TITLE = 28
TEXT = 20
CARD = 18
SMALL = 14
ALONE = 1.6  # Times as large, with no picture.
SHRINKING = 0.96  # At each try.

# In sizes of type.
GAP = 0.7
LINE = 1.35

TABLE_SHARE = 0.55  # Of the height, at most. Its grid has the rest.


def write_slides(lesson: Lesson, drawables: Sequence[Drawable | None], path: Path) -> Writing:
    """Write a page for each step, from what `play_steps` made of it."""
    paints = [partial(_paint_slide, lesson, place, drawable) for place, drawable in enumerate(drawables)]
    return write_pages(path, PAGE, lesson.title, paints)


def _paint_slide(lesson: Lesson, place: int, drawable: Drawable | None, painter: QPainter) -> None:
    paint_panel(painter, lesson, place)
    if lesson.steps[place].shown.filled != "words":
        paint_subject(painter, lesson.steps[place], lesson.base, drawable)


def paint_panel(painter: QPainter, lesson: Lesson, place: int) -> None:
    """Paint all of a slide that is quick to paint: its ground, its words and its formula."""
    step = lesson.steps[place]
    canvas = Canvas(painter, Look(LIGHT), QRectF(0, 0, PAGE.width, PAGE.height))
    is_words_alone = step.shown.filled == "words"
    panel = QRectF(0, 0, PAGE.width if is_words_alone else PANEL_WIDTH, PAGE.height)
    painter.fillRect(canvas.window, QColor(LIGHT.paper))
    painter.fillRect(panel, QColor(LIGHT.panel))
    canvas.text(MARGIN, PAGE.height - MARGIN, f"{place + 1} / {len(lesson.steps)}", SMALL, LIGHT.muted, anchor=0)
    if is_words_alone:
        _paint_words_alone(canvas, lesson, place)
    else:
        _paint_words(canvas, lesson, place, panel.adjusted(MARGIN, MARGIN, -MARGIN, -MARGIN - FOOT))
        below = STAGE.adjusted(0, STAGE.height() - FORMULA_HEIGHT + 6, 0, 0)
        draw_formula(canvas, step.mathematics, below, 0.3 * FORMULA_HEIGHT)


def paint_subject(painter: QPainter, step: Step, base: int, drawable: Drawable | None) -> None:
    """Paint what a step shows, in its place on the slide."""
    look = Look(LIGHT, base, step.shown.hidden, round(PAGE.text))
    painter.save()
    _paint_stage(Canvas(painter, look, STAGE.adjusted(0, 0, 0, -FORMULA_HEIGHT if step.formula else 0)), drawable)
    painter.restore()


def _paint_words_alone(canvas: Canvas, lesson: Lesson, place: int) -> None:
    """Paint the words across the page, and any formula in large type in the room below them."""
    formula, is_huge = lesson.steps[place].mathematics, lesson.steps[place].is_one_figure
    area = canvas.window.adjusted(3 * MARGIN, 2 * MARGIN, -3 * MARGIN, -MARGIN - FOOT)
    formula_height = PAGE.height / 3 if is_huge else 1.5 * FORMULA_HEIGHT
    kept = formula_height if formula.text else 0
    height = _paint_words(canvas, lesson, place, area.adjusted(0, 0, 0, -kept), scale=ALONE)
    draw_formula(canvas, formula, area.adjusted(0, height + TEXT, 0, 0), PAGE.height / 2 if is_huge else 2 * TITLE)


def _paint_stage(canvas: Canvas, drawable: Drawable | None) -> None:
    """Paint the figure that an export would have, between the words that the lesson's pane gives it."""
    size, height = canvas.look.text, canvas.window.height()
    if drawable is None:
        _write_centred(canvas, ANSWER_IS_HIDDEN, 1.2 * size, LIGHT.muted)
        return
    figure = figure_of(drawable, canvas.look)
    above = below = 0.0
    if isinstance(figure, PictureFigure):
        above, below = 2.8 * size, 2 * LINE * size + 4
    elif isinstance(drawable, Chart):
        below = 2 * size
        _write_centred(_part(canvas, height - below, 0), drawable.caption, 0.75 * size, LIGHT.muted)
        if drawable.headline:
            above = 3.9 * size
            paint_headline(canvas, *drawable.headline)
    elif isinstance(drawable, TableChart):
        table_height = paint_whole_table(canvas, drawable)
        above = table_height + 3 * size
        _write_centred(_part(canvas, table_height, height - above), drawable.score, 1.2 * size, LIGHT.ink, bold=True)
    figure.paint_body(_part(canvas, above, below))
    if isinstance(figure, PictureFigure):  # Only now, since its sentence may depend on its layout.
        _write_about(figure, _part(canvas, 0, height - above), _part(canvas, height - below, 0))


def _write_about(figure: PictureFigure, top: Canvas, bottom: Canvas) -> None:
    scene, look = figure.scene, top.look
    moment = scene.as_shown(figure.moment, look.hidden)
    gives_verdict, sentence = told_in_a_step(scene, moment, look)
    if gives_verdict and (verdict := verdict_of(scene, moment, look)):
        _write_centred(top, str(verdict), 1.2 * look.text, verdict_colour(verdict, look), bold=True)
    tells_to_click = moment.attempt and not scene.choices()
    if not tells_to_click:
        _write_centred(bottom, sentence, look.text, LIGHT.ink)


def paint_whole_table(canvas: Canvas, chart: TableChart) -> float:
    """Paint the table and return its height. One that the window would scroll is laid out wider, and scaled down."""
    if not chart.table.size.can_be_drawn:
        return 0
    look, area = canvas.look, canvas.window
    most, scale = TABLE_SHARE * area.height(), 1.0
    while True:
        layout = layout_of(chart.team.experiment.table_size, area.width() / scale, most / scale, look.text)
        if layout.height * scale <= most:
            break
        scale *= 0.95
    with canvas.placed(area.left(), area.top(), scale) as painter:
        whole = Canvas(painter, look, QRectF(0, 0, layout.width, layout.height))
        layout.paint(whole, chart.team.experiment.puzzle, chart.table)
    return layout.height * scale


def _part(canvas: Canvas, top: float, bottom: float) -> Canvas:
    """The canvas without so much of its top and its bottom."""
    return Canvas(canvas.painter, canvas.look, canvas.window.adjusted(0, top, 0, -bottom))


def _write_centred(canvas: Canvas, text: str, size: float, colour: str, bold: bool = False) -> None:
    """Write in the middle of the canvas, in smaller type if it would not fit."""
    area = canvas.window
    while len(lines := wrapped(text, size, area.width(), bold)) * LINE * size > area.height():
        size -= 1
    for place, line in enumerate(lines):
        y = area.center().y() + (place - (len(lines) - 1) / 2) * LINE * size
        canvas.text(area.center().x(), y, line, size, colour, bold)


def _paint_words(canvas: Canvas, lesson: Lesson, place: int, area: QRectF, scale: float = 1) -> float:
    """Paint a step's words, and return their height. Too many are set in longer lines, and then scaled down."""
    while (words := _Words(lesson, place, area.width() / scale)).height * scale > area.height():
        scale *= SHRINKING
    with canvas.placed(area.left(), area.top(), scale):
        words.paint(canvas)
    return words.height * scale


class _Words:
    def __init__(self, lesson: Lesson, place: int, width: float) -> None:
        step = lesson.steps[place].finished
        self.height = 0.0
        self._width = width
        self._texts: list[tuple[Prose, QPointF, str]] = []
        self._digits = step.digits
        self._card: QRectF | None = None
        self._answers: list[QRectF] = []
        self._write((step.chapter or lesson.title).replace("$", r"\$"), SMALL, LIGHT.muted, bold=True)
        self._write(step.title, TITLE, LIGHT.ink, bold=True)
        self._write(step.text, TEXT, LIGHT.ink)
        self._write(answers_given_at(lesson, place), CARD, LIGHT.good)
        if step.bet:
            self._write_bet(step.bet)

    def _write(
        self, text: str, size: float, colour: str, bold: bool = False, inset: float = 0, gap: float = GAP * TEXT
    ) -> None:
        if text:
            prose = Prose(text, size, self._width - 2 * inset, bold)
            self._texts.append((prose, QPointF(inset, self.height), colour))
            self.height += prose.height + gap

    def _write_bet(self, bet: Bet) -> None:
        top = self.height
        padding, gap = CARD_PADDING * CARD, 0.3 * CARD
        inside = self._width - 2 * padding
        self.height += padding
        self._write("Your guess", 0.85 * CARD, LIGHT.muted, bold=True, inset=padding, gap=gap)
        self._write(bet.question, CARD, LIGHT.ink, inset=padding, gap=gap)
        for answer in bet.answers:
            prose = Prose(answer, CARD, inside - (ANSWER_INDENT + ANSWER_PADDING) * CARD)
            box = QRectF(padding, self.height, inside, prose.height + 1.5 * ANSWER_PADDING * CARD)
            self._texts.append((prose, box.topLeft() + QPointF(ANSWER_INDENT, ANSWER_PADDING) * CARD, LIGHT.ink))
            self._answers.append(box)
            self.height += box.height() + gap
        self.height += padding - gap
        self._card = QRectF(0, top, self._width, self.height - top)

    def paint(self, canvas: Canvas) -> None:
        if self._card:
            canvas.style(LIGHT.paper, LIGHT.rule)
            canvas.painter.drawRoundedRect(self._card, 9, 9)
        for prose, corner, colour in self._texts:
            prose.paint(canvas.painter, corner, colour)
        for number, box in zip(self._digits, self._answers, strict=True):
            x, y = box.left() + ANSWER_INDENT * CARD / 2, box.center().y()
            canvas.style(None, LIGHT.rule)
            canvas.painter.drawRoundedRect(box, 6, 6)
            canvas.style(LIGHT.panel)
            canvas.circle(x, y, 0.62 * CARD)
            canvas.text(x, y, str(number), 0.75 * CARD, LIGHT.muted)

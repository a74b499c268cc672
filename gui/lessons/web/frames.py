"""What a step shows, as frames that are drawn for a phone. A search has one for each box, and a trial for each call."""

import base64
import io
import math
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from PIL import Image, ImageChops
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QImage, QPainter

from core.experiments.chart import Chart
from core.experiments.drawables import Picture
from core.experiments.lessons.lesson import Step
from core.experiments.lessons.worked import Stage
from core.experiments.tables import TableChart
from gui.common.canvas import Canvas
from gui.common.theme import Look
from gui.export.figures import DiagramFigure, figure_of, moment_of
from gui.lessons.panes import told_in_a_step
from gui.lessons.slides import paint_whole_table
from gui.panels.verdict import verdict_of
from gui.scenes.catalog import scene_of
from gui.scenes.scene import Moment, Scene

WIDTH, HEIGHT = 374, 374  # Of a picture on a phone, in the page's pixels.
FEW, MANY = 12, 40  # Boxes or prisoners.
MOST_LEGIBLE = 140  # Boxes. More are drawn smaller, to be enlarged.
SMALLEST_SCALE = 0.5  # Beyond this, the scene leaves out what could not be read.
MOST_MOMENTS = 150
COLOURS = 128
NEARLY_WHITE = 247  # Choosing the colours averages the paper with its neighbours, which would grey it.

T = TypeVar("T")


class Frame(NamedTuple):
    paint: Callable[[Canvas], object]
    description: str  # For one who cannot see it.
    heading: str = ""
    sentence: str = ""
    good: bool | None = None  # Of the heading.
    succeeded: bool | None = None  # At the step's task.
    height: float = HEIGHT
    choice: str = ""


def evenly(things: list[T], most: int) -> list[T]:
    """At most so many, evenly spaced from the first to the last."""
    if len(things) <= most:
        return things
    return [things[place * (len(things) - 1) // (most - 1)] for place in range(most)]


def frames_of(step: Step, stages: list[Stage], look: Look) -> list[Frame]:
    frames = []
    for shown, change, succeeded, choice in stages:
        if isinstance(shown, Picture):
            frames += _pictures(step, shown, look)
        elif shown:
            frames.append(_chart(shown, look)._replace(choice=choice))
        if change:
            frames[-1] = frames[-1]._replace(sentence=f"{change} {frames[-1].sentence}", succeeded=succeeded)
    return frames


def _chart(chart: Any, look: Look) -> Frame:
    figure = figure_of(chart, look)
    if isinstance(chart, Chart):
        heading = f"{chart.headline[0].value} {chart.headline[0].meaning}" if chart.headline else ""
        return Frame(figure.paint_body, chart.description, heading)
    assert isinstance(figure, DiagramFigure)
    if not isinstance(chart, TableChart):
        return Frame(figure.paint_body, chart.description, height=figure.usual_page.height)

    def paint(canvas: Canvas) -> None:
        below = canvas.window.adjusted(0, paint_whole_table(canvas, chart) + look.text, 0, 0)
        figure.paint_body(Canvas(canvas.painter, look, below))

    description = " ".join([*chart.table.plan(look.base), chart.team.description])
    return Frame(paint, description, chart.score, height=1.4 * HEIGHT)


def _pictures(step: Step, picture: Picture, look: Look) -> list[Frame]:
    scene = scene_of(picture.trial)
    moments = evenly(_moments(step, scene, picture), MOST_MOMENTS)
    is_plain = all(scene.as_shown(moment, look.hidden).view == scene.plain_view for moment in moments)
    height = HEIGHT * _tallness(scene, is_plain)
    if scene.count > MANY and look.hidden:  # The team would only wait, and the boxes need its room.
        scene.shows_team = False
    scale = min(1, max(SMALLEST_SCALE, math.sqrt(MOST_LEGIBLE / scene.count)))
    scene.lay_out(WIDTH / scale, height / scale)
    return [_picture(step, scene, moment, look, scale)._replace(height=height) for moment in moments]


def _tallness(scene: Scene, is_plain: bool) -> float:
    """A picture's height, in widths."""
    if not scene.shows_team:
        return 1 if is_plain else 1.5  # A diagram's working then fits below it.
    if is_plain:
        return 0.7 if scene.count <= FEW else 1  # A few boxes then stand in rows, and their arrows stay apart.
    return 1.25 if scene.count > MANY else 1


def _moments(step: Step, scene: Scene, picture: Picture) -> list[Moment]:
    """The moments of a step's playback. The strategy takes any turn that would be the reader's."""
    first, trial = moment_of(scene, picture), picture.trial
    if picture.attempt:
        prisoner = picture.attempt.turn.prisoner
        moves = scene.story.moves(trial.turn(prisoner))
        counts = evenly(list(range(len(moves) + 1)), MOST_MOMENTS)
        attempts = (trial.attempt(prisoner, moves[:count]) for count in counts)
        return [moment_of(scene, picture._replace(attempt=attempt)) for attempt in attempts]
    if step.task.action != "watch":
        return [first]
    if picture.turn:
        return [first._replace(step=count) for count in range(scene.last_step(picture.turn) + 1)]
    turns = [trial.record.turns[prisoner] for prisoner in scene.order() if prisoner in trial.record.turns]
    prelude = [first._replace(step=count + 1) for count in range(scene.prelude)]
    moves = [
        Moment(turn, count, first.view)
        for turn in turns
        for count in range(1 if scene.last_step(turn) and turn is not turns[0] else 0, scene.last_step(turn) + 1)
    ]
    return [*prelude, *moves, first._replace(step=0)]


def _picture(step: Step, scene: Scene, moment: Moment, look: Look, scale: float) -> Frame:
    def paint(canvas: Canvas) -> None:
        with canvas.placed(0, 0, scale) as painter:
            scene.paint(Canvas(painter, look, QRectF(0, 0, scene.width, scene.height)), moment)

    shown, attempt = scene.as_shown(moment, look.hidden), moment.attempt
    gives_verdict, sentence = told_in_a_step(scene, shown, look)
    if shown.turn:  # A picture's own words about a turn are small on a phone.
        sentence = scene.sentence(shown, look)
    description = scene.caption(shown, look)
    if attempt and not attempt.moves and not scene.choices():  # Its words would say what to click.
        sentence, description = "", scene.key(shown, look)
    frame = Frame(paint, description, sentence=sentence)
    if attempt and attempt.finished:
        return frame._replace(succeeded=step.task.action == "follow" or attempt.turn.succeeded)
    if gives_verdict and (verdict := verdict_of(scene, shown, look)):
        return frame._replace(heading=str(verdict), good=None if verdict.neutral else verdict.good)
    return frame


def painted(paint: Callable[[QPainter], object], width: float, height: float, scale: float) -> Image.Image:
    """An image with `scale` pixels to a unit, which is clear wherever it was not painted."""
    image = QImage(math.ceil(width * scale), math.ceil(height * scale), QImage.Format.Format_RGBA8888)
    image.fill(0)
    with QPainter(image) as painter:
        painter.scale(scale, scale)
        paint(painter)
    return Image.frombytes("RGBA", (image.width(), image.height()), bytes(image.constBits()))


def address_of(image: Image.Image) -> str:
    file = io.BytesIO()
    image.save(file, "WEBP", lossless=True, method=1, quality=30)
    return f"data:image/webp;base64,{base64.b64encode(file.getvalue()).decode()}"


def image_of(frame: Frame, look: Look, scale: float, trimmed: bool = False) -> Image.Image:
    """A frame in few colours, which makes a small file. If `trimmed`, it has no empty room above or below."""

    def paint(painter: QPainter) -> None:
        painter.fillRect(QRectF(0, 0, WIDTH + 1, frame.height + 1), QColor(look.theme.paper))
        frame.paint(Canvas(painter, look, QRectF(0, 0, WIDTH, frame.height)))

    image = painted(paint, WIDTH, frame.height, scale).convert("RGB")
    if trimmed and (inked := ImageChops.invert(image).getbbox()):
        image = image.crop((0, inked[1], image.width, inked[3]))
    image = image.quantize(COLOURS, Image.Quantize.FASTOCTREE)
    image.putpalette([255 if level > NEARLY_WHITE else level for level in image.getpalette() or ()])
    return image

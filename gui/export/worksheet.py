"""A worksheet and its key as PDFs: words at the top, and then a numbered row for each deal."""

from collections.abc import Sequence
from contextlib import ExitStack, closing
from pathlib import Path

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QPainter

from core.experiments.drawables import Picture
from core.experiments.shown import Shown
from core.experiments.style import Style
from core.experiments.worksheet import Worksheet
from core.files import disk
from core.model.errors import Refusal
from core.model.numerals import listed
from core.model.trial import Trial
from gui.common.canvas import Canvas, text_width
from gui.common.maths_text import lines_of
from gui.common.prose import ITEM, Prose
from gui.common.theme import PRINT, Look
from gui.export.figures import Page, PictureFigure, figure_of, question_of
from gui.export.files import open_buffer, pdf_writer
from gui.scenes.catalog import scene_of

# In pixels of a 96th of an inch.
PAGES = {"a4": Page(794, 1123), "letter": Page(816, 1056)}
MARGIN = 54
TITLE = 21
HEADING = 15
TEXT = 13
SMALL = 11
GAP = 10
NUMBER_WIDTH = 36
RULED = 30  # From one line for the answer to the next.
TICK_BOX = 13

# A picture's share of the row's width, and its height. The first that is roomy enough is used.
PICTURE_SIZES = ((0.56, 190), (0.68, 290), (1, 260), (1, 380), (1, 520), (1, 660))
ROOMY_PITCH = 45  # Between boxes or prisoners.


def write_worksheet(sheet: Worksheet, paper: str, paths: Sequence[Path]) -> disk.Writing:
    """Write the questions to the first path, and the key to any second. It yields after each deal."""
    files, drawn = [], 0
    for kind in (_Questions, _Key)[: len(paths)]:
        with closing(kind(sheet, PAGES[paper])) as pages:
            pages.write_top()
            for number, trial in enumerate(sheet.trials, 1):
                pages.add(number, trial)
                drawn += 1
                yield drawn / (len(paths) * len(sheet.trials))
            files.append(pages.finish())
    with ExitStack() as drafts:  # So that a full disk does not leave new questions beside an old key.
        for path, data in zip(paths, files, strict=True):
            draft = drafts.enter_context(disk.replacing(path))
            draft.write(data)
            draft.flush()


def _picture_size(question: PictureFigure, width: float) -> QSizeF:
    """The room for each picture. It depends on the game alone, so it tells nothing of a deal."""
    scene = question.scene
    for share, height in PICTURE_SIZES:
        scene.lay_out(share * width, height)
        if scene.pitch(scene.plain_view) >= ROOMY_PITCH:
            break
    return QSizeF(scene.width, scene.height)


class _Pages:
    """A PDF in memory, filled from the top down."""

    suffix = ""  # Of the title.

    def __init__(self, sheet: Worksheet, page: Page) -> None:
        self.sheet = sheet
        self.words = sheet.experiment.puzzle.words
        self.look = Look(PRINT, sheet.base, text=TEXT, team=False)
        self.body = QRectF(0, 0, page.width, page.height).adjusted(MARGIN, MARGIN, -MARGIN, -MARGIN)
        self.first_question = question_of(scene_of(sheet.trials[0]), self.look)
        self._size = _picture_size(self.first_question, self.body.width() - NUMBER_WIDTH)
        game = f"{sheet.experiment.puzzle.title}: {self.words.heading(sheet.experiment.rules)}"
        self.title = (sheet.title.strip() or game) + self.suffix
        self.y = self.body.top()
        self._count = 1
        self._buffer = open_buffer()
        self._pdf = pdf_writer(self._buffer, page, self.title)
        self._painter = QPainter(self._pdf)
        self.canvas = Canvas(self._painter, self.look, self.body)

    def close(self) -> None:
        """End the painting, even if the file is not wanted, since Qt may crash if a file goes before its painter."""
        if self._painter.isActive():
            self._painter.end()

    def finish(self) -> bytes:
        self._write_foot()
        self.close()
        return bytes(self._buffer.data().data())

    def _write_foot(self) -> None:
        body, y = self.body, self.body.bottom() + 1.5 * SMALL
        lines_of(self.title, SMALL, 0.8 * body.width())[0].draw(self.canvas, body.left(), y, PRINT.muted)
        self.canvas.text(body.right(), y, f"Page {self._count}", SMALL, PRINT.muted, anchor=1)

    def write_heading(self, text: str, size: float = HEADING) -> None:
        for line in lines_of(text, size, self.body.width(), bold=True):
            line.draw(self.canvas, self.body.left(), self.y + size / 2, PRINT.ink)
            self.y += line.height

    def write(self, text: str) -> None:
        prose = Prose(text, TEXT, self.body.width())
        if self.y + prose.height > self.body.bottom():
            raise Refusal("The title, the rules and the plan do not fit on one page. Shorten the title or the plan.")
        prose.paint(self._painter, QPointF(self.body.left(), self.y), PRINT.ink)
        self.y += prose.height + GAP

    @property
    def _is_stacked(self) -> bool:
        """Whether the picture is so wide that the words go under it."""
        return self._size.width() + NUMBER_WIDTH > 0.9 * self.body.width()

    @property
    def words_width(self) -> float:
        beside = 0 if self._is_stacked else self._size.width() + 2 * GAP
        return self.body.width() - NUMBER_WIDTH - beside

    def add_row(self, number: int, figure: PictureFigure, words_height: float) -> QRectF:
        """Draw a deal's number and picture, on a new page if need be. Returns the room for its words."""
        body, size = self.body, self._size
        drop = size.height() + GAP if self._is_stacked else 0
        height = max(size.height(), drop + words_height)
        if self.y + GAP + height > body.bottom():
            self._write_foot()
            self._pdf.newPage()
            self._count += 1
            self.y = body.top()
        self.canvas.style(None, PRINT.ink, 0.8)
        self.canvas.line(body.left(), self.y, body.right(), self.y)
        top = self.y + GAP
        self.y = top + height + GAP
        self.canvas.text(body.left(), top + 0.6 * HEADING, f"{number}.", HEADING, PRINT.ink, bold=True, anchor=0)
        # Not `paint_body`, which would shrink the type of so small a picture.
        area = QRectF(QPointF(body.left() + NUMBER_WIDTH, top), size)
        figure.scene.lay_out(size.width(), size.height())
        self._painter.save()
        figure.scene.paint(Canvas(self._painter, figure.look, area), figure.moment)
        self._painter.restore()
        return QRectF(body.right() - self.words_width, top + drop, self.words_width, height - drop)


def _items(sentences: list[str]) -> str:
    return "\n".join(ITEM + sentence for sentence in sentences)


def _how_to_read(figure: PictureFigure) -> str:
    return figure.scene.key(figure.moment, figure.look)


class _Questions(_Pages):
    def write_top(self) -> None:
        body = self.body
        self.canvas.text(body.center().x(), self.y - GAP, "Name", TEXT, PRINT.ink, anchor=0)
        self._rule(body.center().x() + text_width("Name ", TEXT), body.right(), self.y - GAP / 2)
        self.y += GAP
        self.write_heading(self.title, TITLE)
        self.y += GAP
        self.write_heading("The rules")
        self.write(_items(self.sheet.rules))
        self.write_heading("The plan")
        self.write(_items(self.sheet.plan))
        self.write(_how_to_read(self.first_question))

    def add(self, number: int, trial: Trial) -> None:
        canvas, question = self.canvas, Prose(self.words.exercise, TEXT, self.words_width)
        room = self.add_row(number, question_of(scene_of(trial), self.look), question.height + 4 * RULED)
        question.paint(canvas.painter, room.topLeft(), PRINT.ink)
        y = room.top() + question.height + RULED / 2
        for place, answer in enumerate(("Yes", "No")):
            x = room.left() + 6 * TICK_BOX * place
            canvas.style(None, PRINT.ink)
            canvas.painter.drawRect(QRectF(x, y - TICK_BOX / 2, TICK_BOX, TICK_BOX))
            canvas.text(x + 1.5 * TICK_BOX, y, answer, TEXT, PRINT.ink, anchor=0)
        for line in range(round(y) + RULED + GAP, round(room.bottom()), RULED):
            self._rule(room.left(), room.right(), line)

    def _rule(self, left: float, right: float, y: float) -> None:
        self.canvas.style(None, PRINT.muted, 0.5)
        self.canvas.line(left, y, right, y)


class _Key(_Pages):
    suffix = " (key)"

    def write_top(self) -> None:
        sheet = self.sheet
        self.write_heading(self.title, TITLE)
        picked = "The deals were picked, so they do not show how often the plan wins."
        about = f"{sheet.experiment.caption()}. {sheet.strategy.label}."
        captions = {_how_to_read(self._figure(trial)) for trial in sheet.trials}
        self._shared_caption = captions.pop() if len(captions) == 1 else ""
        self.write("\n".join([about, " ".join([sheet.summary, picked, *sheet.notes]), self._shared_caption]))

    def _figure(self, trial: Trial) -> PictureFigure:
        figure = figure_of(Picture(trial, Shown()), self.look, style=Style(team=False))
        assert isinstance(figure, PictureFigure)
        return figure

    def add(self, number: int, trial: Trial) -> None:
        figure = self._figure(trial)
        base, width = self.sheet.base, self.words_width
        verdict, who = trial.story(base).team_verdict(), self._who_succeeded(trial)
        caption = "" if self._shared_caption else _how_to_read(figure)
        dealt = trial.game.puzzle.dealer.forms[0].write(trial.deal, base)
        texts = [
            (Prose(f"{verdict}.", TEXT, width, bold=True), PRINT.ink),
            (Prose("" if who.lower() in verdict.reason else f"{who}.", TEXT, width), PRINT.ink),
            (Prose(f"{caption}\n{trial.name}: {dealt}", SMALL, width), PRINT.muted),
        ]
        corner = self.add_row(number, figure, sum(prose.height + GAP for prose, _ in texts)).topLeft()
        for prose, colour in texts:
            prose.paint(self.canvas.painter, corner, colour)
            corner += QPointF(0, prose.height + GAP)

    def _who_succeeded(self, trial: Trial) -> str:
        if all(trial.succeeded):
            return f"Everyone {self.words.succeeded}"
        numbers = [self.canvas.number(prisoner) for prisoner, did in enumerate(trial.succeeded) if did]
        noun = "Prisoners" if len(numbers) > 1 else "Prisoner"
        who = f"{noun} {listed(numbers)}" if numbers else "Nobody"
        return f"{who} {self.words.succeeded}"

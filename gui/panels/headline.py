"""The numbers above the plots: the watched strategy's in large type, then a row for each strategy."""

import math

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QMouseEvent, QPainter

from core.experiments.chart import NEUTRAL, Series
from core.experiments.charts.colours import colour_of
from core.experiments.drawables import secret_results
from core.experiments.experiment import Experiment
from core.experiments.results import Headline, Result
from core.model.exact import Exact
from core.model.numerals import plural, rate_interval
from core.model.tally import Tally
from gui.common.canvas import Canvas, text_width, wrapped
from gui.common.preferences import Preferences
from gui.common.widgets import Painted, named
from gui.models.run import Run
from gui.plots.legend import KEY, ROW, draw_key

TOP = 3.7  # The height of the large number and the line under it, in sizes of type.
MOST_IN_ONE_COLUMN = 10  # A class of files in one would push the plots out of sight.
MOST_TOLD_BY_COLOUR = 4
REVEALED_SIZE = 1.5  # Against the usual. With no line of details, the figure has their room.


def _short(experiment: Experiment, result: Result, with_interval: bool) -> str:
    if not result.tally.trials:
        return ""
    figure = result.estimate_text(experiment.shown_statistic, experiment.band)
    if experiment.shown_statistic == "mean":
        figure += f" (worst {result.tally.fewest:,})"
    elif not result.tally.wins:
        bound = rate_interval(*result.interval("wins", experiment.band))
        return f"no wins, so {bound}" if with_interval else "no wins"
    return f"{result.how_found} {figure}"


def _fitted(text: str, size: float, width: float) -> float:
    """The size of type in which a line fits: a little smaller, rather than cut."""
    return next((one for one in range(round(size), 9, -1) if text_width(text, one) <= width), 9)


def paint_headline(canvas: Canvas, words: Headline, colour: int) -> None:
    """Paint the figure in large type with its meaning, above a line of details."""
    theme, size = canvas.theme, canvas.look.text
    left, right = canvas.window.left() + 2, canvas.window.right()
    top = canvas.window.top()
    details = " · ".join(words.details())
    canvas.text(left, top + 2.85 * size, details, _fitted(details, size - 1, right - left - 2), theme.muted, anchor=0)
    canvas.text(left, top + 1.15 * size, words.value, 1.9 * size, theme.colour(colour), bold=True, anchor=0)
    left += text_width(words.value, 1.9 * size, bold=True) + 0.6 * size
    fitted = max(size - 2, _fitted(words.meaning, size, right - left))
    for above, line in enumerate(reversed(wrapped(words.meaning, fitted, right - left))):
        canvas.text(left, top + (1.45 - above) * size, line, fitted, theme.ink, anchor=0)


class HeadlineView(Painted):
    """The watched strategy's figure, above the convergence plot's legend. Clicking a row watches that strategy."""

    def __init__(self, run: Run, preferences: Preferences, as_a_reveal: bool = False) -> None:
        """Make the view. `as_a_reveal`, it gives no figure until the run is over, and then no interval."""
        super().__init__(self._draw)
        self._as_a_reveal = as_a_reveal
        self._in_suspense = False
        self.run, self.document = run, run.document
        self.preferences = preferences
        # As of the last `refresh`, so that one painting never shows two moments.
        self.words: Headline | None = None
        self._results: list[Result] = []
        self._colours: list[int] = []
        self._watched = 0
        named(self, "Results", "Click a strategy to watch it")

    def refresh(self) -> None:
        document, look = self.document, self.preferences.look
        game, strategies = document.experiment.game, document.fitting
        found = {result.strategy: result for result in self.run.results}
        self._results = [found.get(one) or Result(game, one, Tally.empty(game), Exact()) for one in strategies]
        if look.hidden:
            self._results = secret_results(self._results)
        self._colours = [colour_of(document.experiment, result.strategy) for result in self._results]
        self._watched = strategies.index(document.watched) if strategies else 0
        self._in_suspense = self._as_a_reveal and not self.run.finished
        self.words = None if self._in_suspense else self._words()
        lines = (self.words.value, self.words.meaning, " · ".join(self.words.details())) if self.words else self._asking
        self.setAccessibleDescription(" ".join(lines))
        self.setFixedHeight(round(TOP * look.text + self._rows * ROW * (look.text - 1)))
        self.update()

    @property
    def _columns(self) -> int:
        return 1 if len(self._results) <= MOST_IN_ONE_COLUMN else 2

    @property
    def _rows(self) -> int:
        return math.ceil(len(self._results) / self._columns)

    @property
    def _asking(self) -> tuple[str, str]:
        """The question that stands in place of a figure, and why there is none."""
        wins = self.document.experiment.shown_statistic == "wins"
        question = "How often does the team win?" if wins else "How many get it right?"
        if self._results and (trials := self._results[0].tally.trials):
            return question, f"{plural(trials, 'trial')} so far"
        return question, "No trials yet" if self._results else "No strategy is ticked"

    def _words(self) -> Headline | None:
        if not self._results or not (result := self._results[self._watched]).tally.trials:
            return None
        experiment = self.document.experiment
        words = result.headline(experiment.shown_statistic, experiment.band)
        if self._as_a_reveal:
            worst = f", and {words.worst} at worst" if words.worst else ""
            words = Headline(words.value, words.meaning + worst, "", "")
        if len(self.document.files) > 1 or len(self._results) > (1 if self._as_a_reveal else MOST_TOLD_BY_COLOUR):
            return words._replace(meaning=f"{words.meaning}, with {result.strategy.title}")
        return words

    def _draw(self, painter: QPainter, area: QRectF) -> None:
        canvas = Canvas(painter, self.preferences.look, area)
        if self.words:
            look = canvas.look._replace(text=round(canvas.look.text * (REVEALED_SIZE if self._as_a_reveal else 1)))
            paint_headline(Canvas(painter, look, area), self.words, self._colours[self._watched])
        else:
            (question, why), size = self._asking, canvas.look.text
            fitted = _fitted(question, 1.2 * size, area.width() - 2)
            canvas.text(2, 1.2 * size, question, fitted, canvas.theme.ink, anchor=0)
            canvas.text(2, 2.85 * size, why, size - 1, canvas.theme.muted, anchor=0)
        for place, result in enumerate(self._results):
            self._draw_row(canvas, place, result)

    def _draw_row(self, canvas: Canvas, place: int, result: Result) -> None:
        experiment, size = self.document.experiment, canvas.look.text - 1
        column, row = divmod(place, self._rows)
        width = canvas.window.width() / self._columns
        x = column * width + 2
        y = TOP * canvas.look.text + (row + 0.5) * ROW * size
        colour = self._colours[place]
        draw_key(canvas, Series("curve", "", colour, np.empty(0), np.empty(0)), x, y, size)

        is_told = place != self._watched and not self._in_suspense
        short = _short(experiment, result, with_interval=not self._as_a_reveal) if is_told else ""
        title = result.strategy.label
        name = f"{title}: {short}" if short else title
        left = x + KEY * size

        right = (column + 1) * width - size
        exact = "" if self._in_suspense else result.exact_text(experiment.shown_statistic, experiment.band)
        key_left = right - text_width(f"exact {exact}", size) - (KEY - 0.2) * size
        if exact and left + text_width(name, size - 3) + 0.6 * size <= key_left:  # Or else the name has the room.
            canvas.text(right, y, f"exact {exact}", size, canvas.theme.muted, anchor=1)
            dashes = colour if len(self._results) > 1 else NEUTRAL
            draw_key(canvas, Series("level", "", dashes, np.empty(0), np.empty(0)), key_left, y, size)
            right = key_left - 0.6 * size

        fitted = _fitted(name, size, right - left)
        figure = name.removeprefix(title)  # It is the title that gives way.
        if text_width(name, fitted) > right - left:
            room = right - left - text_width(f"…{figure}", fitted)
            beginning = wrapped(title, fitted, max(room, size))[0].removesuffix("…")
            name = f"{beginning}…{figure}"
        canvas.text(left, y, name, fitted, canvas.theme.ink, anchor=0)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        size = self.preferences.look.text
        row = (event.position().y() - TOP * size) // (ROW * (size - 1))
        column = event.position().x() * self._columns // self.width()
        place = column * self._rows + row
        if 0 <= row < self._rows and 0 <= place < len(self.document.fitting):
            self.document.watch(self.document.fitting[int(place)].key)

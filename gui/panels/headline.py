"""The numbers above the plots: the watched strategy's in large type, then a row for each strategy."""

import math
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QMouseEvent, QPainter

from core.experiments.chart import NEUTRAL, Series
from core.experiments.experiment import Experiment
from core.experiments.results import Result
from core.model.numerals import percent, rate_interval
from core.model.strategy import Strategy
from gui.common.canvas import Canvas, text_width, wrapped
from gui.common.preferences import Preferences
from gui.common.widgets import Painted, named
from gui.models.run import Run
from gui.panels.secret import secret_name
from gui.plots.legend import KEY, ROW, draw_key

TOP = 3.7  # The height of the large number and the line under it, in sizes of type.
MOST_IN_ONE_COLUMN = 10  # A class of files in one would push the plots out of sight.


class _Lines(NamedTuple):
    value: str = ""
    meaning: str = ""
    details: str = ""


def _short(experiment: Experiment, result: Result) -> str:
    if not result.tally.trials:
        return ""
    if experiment.shown_statistic == "mean":
        return f"{result.tally.mean:,.2f} (worst {result.tally.fewest:,})"
    if result.tally.wins:
        return percent(result.tally.rate)
    return rate_interval(*result.interval("wins", experiment.band))


def _fitted(text: str, size: float, width: float) -> float:
    """Shrinks a line a little, rather than cut it."""
    return next((one for one in range(round(size), 9, -1) if text_width(text, one) <= width), 9)


class Headline(Painted):
    """Its rows are the convergence plot's legend. Clicking one watches that strategy."""

    def __init__(self, run: Run, preferences: Preferences) -> None:
        super().__init__(self._draw)
        self.run, self.document = run, run.document
        self.preferences = preferences
        self.lines = _Lines()
        self._results: list[Result] = []  # As of `lines`, so that one painting never shows two moments.
        named(self, "Results", "Click a strategy to watch it")

    def refresh(self) -> None:
        self._results = self.run.results
        self.lines = self._lines()
        size = self.preferences.look.text
        self.setAccessibleDescription(" ".join(self.lines))
        self.setFixedHeight(round(TOP * size + self._rows * ROW * (size - 1)))
        self.update()

    @property
    def _columns(self) -> int:
        return 1 if len(self.document.fitting) <= MOST_IN_ONE_COLUMN else 2

    @property
    def _rows(self) -> int:
        return math.ceil(len(self.document.fitting) / self._columns)

    def _lines(self) -> _Lines:
        experiment, result = self.document.experiment, self.run.watched
        if not result or not result.tally.trials:
            asks = "How often does the team win?" if experiment.shown_statistic == "wins" else "How many get it right?"
            return _Lines("", asks, "No trials yet" if self.document.fitting else "No strategy is ticked")
        words = result.headline(experiment.shown_statistic, experiment.band)
        if self.preferences.hidden:
            words = words._replace(exact="")
        among_files = len(self.document.files) > 1 and not self.preferences.hidden  # Too many to tell by colour.
        meaning = f"{words.meaning}, with {result.strategy.title}" if among_files else words.meaning
        return _Lines(words.value, meaning, " · ".join(words.details()))

    def _draw(self, painter: QPainter, area: QRectF) -> None:
        canvas = Canvas(painter, self.preferences.look, area)
        strategies = self.document.fitting
        self._draw_lines(canvas, strategies.index(self.document.watched) if strategies else 0)
        for place, strategy in enumerate(strategies):
            self._draw_row(canvas, place, strategy)

    def _draw_lines(self, canvas: Canvas, place: int) -> None:
        theme, size = canvas.theme, canvas.look.text
        width = canvas.window.width()
        value, meaning, details = self.lines
        if value:
            canvas.text(2, 1.15 * size, value, 1.9 * size, theme.colour(place), bold=True, anchor=0)
            left = 2 + text_width(value, 1.9 * size, bold=True) + 0.6 * size
            fitted = max(size - 2, _fitted(meaning, size, width - left))
            for above, line in enumerate(reversed(wrapped(meaning, fitted, width - left))):
                canvas.text(left, (1.45 - above) * size, line, fitted, theme.ink, anchor=0)
        else:
            canvas.text(2, 1.2 * size, meaning, _fitted(meaning, 1.2 * size, width - 2), theme.ink, anchor=0)
        canvas.text(2, 2.85 * size, details, _fitted(details, size - 1, width - 4), theme.muted, anchor=0)

    def _draw_row(self, canvas: Canvas, place: int, strategy: Strategy) -> None:
        experiment, size = self.document.experiment, canvas.look.text - 1
        result = next((one for one in self._results if one.strategy is strategy), None)
        column, row = divmod(place, self._rows)
        width = canvas.window.width() / self._columns
        x = column * width + 2
        y = TOP * canvas.look.text + (row + 0.5) * ROW * size
        draw_key(canvas, Series("curve", "", place, np.empty(0), np.empty(0)), x, y, size)

        short = _short(experiment, result) if result and strategy is not self.document.watched else ""
        title = secret_name(place, len(self.document.fitting)) if canvas.look.hidden else strategy.label
        name = f"{title}: {short}" if short else title
        left = x + KEY * size

        right = (column + 1) * width - size
        exact = result.exact_text(experiment.shown_statistic) if result and not canvas.look.hidden else ""
        key_left = right - text_width(f"exact {exact}", size) - (KEY - 0.2) * size
        if exact and left + text_width(name, size - 3) + 0.6 * size <= key_left:  # Or else the name has the room.
            canvas.text(right, y, f"exact {exact}", size, canvas.theme.muted, anchor=1)
            draw_key(canvas, Series("level", "", place or NEUTRAL, np.empty(0), np.empty(0)), key_left, y, size)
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

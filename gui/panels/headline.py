"""The figures above the plots: the watched strategy's in large type, then a row for each strategy."""

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QMouseEvent, QPainter

from core.experiments.chart import Series
from core.experiments.experiment import Experiment
from core.experiments.results import Result
from core.model.numerals import percent, rate_interval
from gui.common.canvas import Canvas, text_width, wrapped
from gui.common.preferences import Preferences
from gui.common.widgets import Painted, named
from gui.models.run import Run
from gui.plots.legend import KEY, ROW, draw_key

TOP = 3.7  # The height of the large figure and the line under it, in sizes of type.


def _short(experiment: Experiment, result: Result) -> str:
    if not result.tally.trials:
        return ""
    if experiment.shown_figure == "mean":
        return f"{result.tally.mean:,.2f} (worst {result.tally.fewest:,})"
    return percent(result.tally.rate) if result.tally.wins else rate_interval(*result.interval("wins", experiment.band))


def _fitted(text: str, size: float, width: float) -> float:
    """Shrinks a line a little, rather than cut it."""
    return next((one for one in range(round(size), 9, -1) if text_width(text, one) <= width), 9)


class Headline(Painted):
    """Its rows are the convergence plot's legend. Clicking one watches that strategy."""

    def __init__(self, run: Run, preferences: Preferences) -> None:
        super().__init__(self._draw)
        self.run, self.document, self.preferences = run, run.document, preferences
        self.lines = ("", "", "")
        self._results: list[Result] = []  # As of `lines`, so that one painting never shows two moments.
        named(self, "Results", "Click a strategy to watch it")

    def refresh(self) -> None:
        experiment, result, look = self.document.experiment, self.run.watched, self.preferences.look
        self._results = self.run.results
        if result and result.tally.trials:
            words = result.headline(experiment.shown_figure, experiment.band)
            details = [words.interval, "" if look.hidden else words.exact, words.worst]
            self.lines = (words.figure, words.meaning, " · ".join(filter(None, details)))
        else:
            what = "How often does the team win?" if experiment.shown_figure == "wins" else "How many get it right?"
            self.lines = ("", what, "No trials yet" if self.document.fitting else "No strategy is ticked")
        self.setAccessibleDescription(" ".join(self.lines))
        self.setFixedHeight(round(TOP * look.text + len(self.document.fitting) * ROW * (look.text - 1)))
        self.update()

    def _draw(self, painter: QPainter, area: QRectF) -> None:
        look, experiment, watched = self.preferences.look, self.document.experiment, self.document.watched
        canvas, theme, size, (figure, meaning, details) = Canvas(painter, look, area), look.theme, look.text, self.lines
        playing, results = self.document.fitting, {result.strategy: result for result in self._results}
        colour = theme.colour(playing.index(watched) if playing else 0)
        canvas.text(2, 1.15 * size, figure, 1.9 * size, colour, bold=True, anchor=0)
        left = 2 + (text_width(figure, 1.9 * size, bold=True) + 0.6 * size if figure else 0)
        fitted = _fitted(meaning, size if figure else 1.2 * size, area.width() - left)
        canvas.text(left, 1.45 * size if figure else 1.2 * size, meaning, fitted, theme.ink, anchor=0)
        canvas.text(2, 2.85 * size, details, _fitted(details, size - 1, area.width() - 4), theme.muted, anchor=0)
        size -= 1
        for place, strategy in enumerate(playing):
            y, result = TOP * look.text + (place + 0.5) * ROW * size, results.get(strategy)
            draw_key(canvas, Series("curve", "", place, np.empty(0), np.empty(0)), 2, y, size)
            right = area.width() - size
            if exact := result.exact_text(experiment.shown_figure) if result and not look.hidden else "":
                canvas.text(right, y, f"exact {exact}", size, theme.muted, anchor=1)
                right -= text_width(f"exact {exact}", size) + (KEY - 0.2) * size
                draw_key(canvas, Series("level", "", place or -1, np.empty(0), np.empty(0)), right, y, size)
                right -= 0.6 * size
            short = _short(experiment, result) if result and strategy is not watched else ""
            name = strategy.label + (f": {short}" if short else "")
            room = right - KEY * size - 2
            fitted = _fitted(name, size, room)
            lines = wrapped(name, fitted, room)
            canvas.text(KEY * size + 2, y, lines[0] + "…" * (len(lines) > 1), fitted, theme.ink, anchor=0)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        size = self.preferences.look.text
        place = (event.position().y() - TOP * size) // (ROW * (size - 1))
        if 0 <= place < len(self.document.fitting):
            self.document.watch(self.document.fitting[int(place)].key)

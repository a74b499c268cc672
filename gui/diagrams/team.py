"""The team grid: a row for each prisoner, a column for each deal, and a panel for each strategy."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from core.experiments.charts.team import TeamChart
from core.experiments.team import Team
from core.model.batch import Numbers
from gui.common.canvas import Canvas, text_width, wrapped
from gui.common.theme import Look
from gui.diagrams.cells import draw_marks, fill_runs, has_crosses
from gui.diagrams.diagram import Diagram
from gui.diagrams.team_layout import LINE, Panel, panels_of

SMALLEST_NUMBERED_ROW = 9  # Pixels.


def _places(team: Team, is_sorted: bool) -> Numbers:
    """Where each deal's column stands."""
    return np.argsort(team.sorted_columns()) if is_sorted else np.arange(len(team.won))


class TeamDiagram(Diagram):
    chart: TeamChart

    def __init__(self, chart: TeamChart) -> None:
        self.chart = chart
        self.settled = 1.0  # How far the columns have come from the other order.
        self.panels: list[Panel] = []

    def lay_out(self, area: QRectF, look: Look) -> None:
        self._area = QRectF(area)
        size = look.text
        key_width = text_width(self._key, size - 1)
        self._legend_beside = key_width + self._legend_width(size - 1) + size <= area.width()
        self._key_lines = wrapped(self._key, size - 1, area.width())
        lines = len(self._key_lines) + (0 if self._legend_beside else 1)
        self.panels = panels_of(self.chart, area.adjusted(0, (lines * LINE + 0.4) * size, 0, 0), size)

    @property
    def _key(self) -> str:
        return f"{self.chart.key} {self.chart.extent}"

    def _legend_width(self, size: float) -> float:
        return sum(text_width(words, size) + 2.3 * size for words in self.chart.legend.values())

    def places(self, team: Team) -> Numbers:
        """Of each deal's column, counted in columns from the left."""
        now, before = _places(team, self.chart.sorted), _places(team, not self.chart.sorted)
        return np.asarray(before + (now - before) * self.settled)

    # Painting.

    def paint(self, canvas: Canvas) -> None:
        self._draw_key(canvas)
        for team, panel in zip(self.chart.grid.teams, self.panels, strict=True):
            lefts = panel.cells.left() + self.places(team) * self._column_width(panel)
            self._draw_words(canvas, team, panel)
            draw_marks(canvas, panel.cells, team.marks, lefts, self._column_width(panel), self._crossed)
            self._draw_wins(canvas, team, panel, lefts)
            self._draw_totals(canvas, team, panel)
            self._number_rows(canvas, panel)
            if panel.deals:
                self._draw_deals(canvas, panel.deals, lefts)

    def _column_width(self, panel: Panel) -> float:
        return panel.cells.width() / self.chart.grid.columns

    @property
    def _crossed(self) -> bool:
        """The key's sample is large, but must look like the cells."""
        rows = self.chart.grid.rows
        return all(has_crosses(self._column_width(panel), panel.cells.height() / rows) for panel in self.panels)

    def _draw_key(self, canvas: Canvas) -> None:
        size, area = canvas.look.text - 1, self._area
        line = LINE * canvas.look.text
        y = area.top() - line / 2
        for words in self._key_lines:
            y += line
            canvas.text(area.left(), y, words, size, canvas.theme.muted, anchor=0)
        x = area.left()
        if self._legend_beside:
            x += text_width(self._key, size) + size
        else:
            y += line
        for mark, words in self.chart.legend.items():
            sample = QRectF(x, y - size / 2, size, size)
            draw_marks(canvas, sample, np.array([[mark]]), np.array([x]), size, self._crossed)
            canvas.text(x + 1.3 * size, y, words, size, canvas.theme.ink, anchor=0)
            x += text_width(words, size) + 2.3 * size

    def _draw_words(self, canvas: Canvas, team: Team, panel: Panel) -> None:
        size, whole = canvas.look.text, panel.whole
        name, *cut_off = wrapped(self.chart.name(team), size, whole.width(), bold=True)
        y = whole.top() + LINE * size / 2
        canvas.text(whole.left(), y, f"{name}…" if cut_off else name, size, canvas.theme.ink, bold=True, anchor=0)
        for line in wrapped(self.chart.summary(team), size - 1, whole.width())[: panel.summary_lines]:
            y += LINE * size
            canvas.text(whole.left(), y, line, size - 1, canvas.theme.ink, anchor=0)

    def _draw_wins(self, canvas: Canvas, team: Team, panel: Panel, lefts: Numbers) -> None:
        size, strip = canvas.look.text - 1, panel.won
        fill_runs(canvas, strip, team.won[np.newaxis], lefts, self._column_width(panel), canvas.theme.ink)
        y = strip.center().y()
        canvas.text(strip.right() + size / 2, y, f"{team.wins} won", size, canvas.theme.ink, bold=True, anchor=0)

    def _draw_totals(self, canvas: Canvas, team: Team, panel: Panel) -> None:
        """Rows that are too thin for a number get a bar, whose full length would be every deal."""
        cells, theme = panel.cells, canvas.theme
        size = canvas.look.text - 1
        height = cells.height() / self.chart.grid.rows
        left = cells.right() + size / 2
        if height >= SMALLEST_NUMBERED_ROW:
            for row, total in enumerate(team.totals()):
                y = cells.top() + (row + 0.5) * height
                canvas.text(left, y, f"{total}", min(size, height), theme.good, anchor=0)
            return
        bars = QRectF(left, cells.top(), 2 * size, cells.height())
        lengths = team.totals() / self.chart.grid.played * bars.width()
        tops = bars.top() + height * np.arange(len(lengths) + 1)
        canvas.style(None, theme.rule)
        canvas.painter.drawRect(bars)
        outline = zip(np.repeat(left + lengths, 2), np.repeat(tops, 2)[1:-1], strict=True)
        canvas.style(theme.tint(theme.good, 0.6))
        canvas.polygon((left, bars.top()), *outline, (left, bars.bottom()))

    def _number_rows(self, canvas: Canvas, panel: Panel) -> None:
        cells, rows = panel.cells, self.chart.grid.rows
        size: float = canvas.look.text - 1
        height = cells.height() / rows
        if height >= SMALLEST_NUMBERED_ROW:
            size = min(size, height)
            labelled = {row: cells.top() + (row + 0.5) * height for row in range(rows)}
        elif cells.height() >= 2.2 * size:
            labelled = {0: cells.top() + size / 2, rows - 1: cells.bottom() - size / 2}
        else:
            return
        for row, y in labelled.items():
            canvas.text(cells.left() - size / 2, y, f"{row + canvas.look.base}", size, canvas.theme.muted, anchor=1)

    def _draw_deals(self, canvas: Canvas, area: QRectF, lefts: Numbers) -> None:
        grid, size = self.chart.grid, canvas.look.text - 1
        width, height = area.width() / grid.columns, area.height() / grid.rows
        first = grid.game.puzzle.dealer.first_value(canvas.look.base)
        canvas.text(area.left() - size / 2, area.center().y(), "deal", size, canvas.theme.muted, anchor=1)
        for left, deal in zip(lefts, grid.deals, strict=True):
            for row, value in enumerate(deal):
                x, y = left + width / 2, area.top() + (row + 0.5) * height
                canvas.text(x, y, f"{value + first}", min(size, 0.8 * height), canvas.theme.muted)

    # Pointing.

    def rows(self) -> list[list[int]]:
        return [np.argsort(_places(self.chart.grid.teams[0], self.chart.sorted)).tolist()]

    def outlines(self, item: int) -> list[QRectF]:
        found = []
        for team, panel in zip(self.chart.grid.teams, self.panels, strict=True):
            width = self._column_width(panel)
            left = panel.cells.left() + self.places(team)[item] * width
            found.append(QRectF(left, panel.cells.top(), width, panel.columns.height()))
        return found

    def _at(self, point: QPointF) -> list[tuple[Team, Panel]]:
        pairs = zip(self.chart.grid.teams, self.panels, strict=True)
        return [(team, panel) for team, panel in pairs if panel.columns.contains(point)]

    def strategy_at(self, point: QPointF) -> str:
        team, _ = self._at(point)[0]
        return team.strategy.key

    def item_at(self, point: QPointF) -> int | None:
        if not (under := self._at(point)):
            return None
        team, panel = under[0]
        place = int((point.x() - panel.cells.left()) / self._column_width(panel))
        found = np.flatnonzero(_places(team, self.chart.sorted) == place)
        return int(found[0]) if len(found) else None

    def readout(self, item: int, base: int) -> list[str]:
        return self.chart.readout(item, base)

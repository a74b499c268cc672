"""The team grid: a row for each prisoner, a column for each deal, and a panel for each strategy."""

import math
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPaintEngine, QPainter, QPainterPath

from core.experiments.charts.team import Mark, Team, TeamChart
from core.model.batch import Numbers
from gui.common.canvas import Canvas, first_line, text_width, wrapped
from gui.common.theme import Look

# In pixels.
SMALLEST_NUMBERED_ROW = 9
SMALLEST_PARTED = 7  # Smaller cells touch.
SMALLEST_CROSSED = 10

# In sizes of type.
LINE = 1.35
GAP_ACROSS = 1.6
GAP_DOWN = 0.9
LARGEST_CELL = 6.5
TALLEST_THIN_CELL = 3  # However narrow a column is, its cells may be this tall.
LEAST_HEIGHT_FOR_SUMMARY = 10
LEAST_WIDTH_FOR_SUMMARY = 16

# Of a column, and of one value in it, in pixels.
LEAST_WIDTH_FOR_DEALS = 11
LEAST_HEIGHT_FOR_DEALS = 13


class Panel(NamedTuple):
    whole: QRectF
    summary_lines: int
    cells: QRectF
    won: QRectF  # The strip under the cells.
    deals: QRectF | None  # Under that, if there is room to write each deal out.

    @property
    def columns(self) -> QRectF:
        return self.cells.united(self.deals or self.won)

    def translated(self, x: float, y: float) -> "Panel":
        deals = None if self.deals is None else self.deals.translated(x, y)
        whole, cells, won = (part.translated(x, y) for part in (self.whole, self.cells, self.won))
        return Panel(whole, self.summary_lines, cells, won, deals)


def _places(team: Team, is_sorted: bool) -> Numbers:
    """Returns where each deal's column stands."""
    return np.argsort(team.sorted_columns()) if is_sorted else np.arange(len(team.won))


class TeamDiagram:
    def __init__(self, chart: TeamChart) -> None:
        self.chart = chart
        self.settled = 1.0  # How far the columns have come from the other order.
        self.panels: list[Panel] = []

    def least_size(self) -> tuple[float, float]:
        """Returns the size in pixels at which nothing is left out."""
        return 400, 240

    def lay_out(self, area: QRectF, look: Look) -> None:
        self._area = QRectF(area)
        size = look.text
        key_width = text_width(self._key, size - 1)
        self._legend_beside = key_width + self._legend_width(size - 1) + size <= area.width()
        self._key_lines = wrapped(self._key, size - 1, area.width())
        lines = len(self._key_lines) + (0 if self._legend_beside else 1)
        self.panels = _panels_of(self.chart, area.adjusted(0, (lines * LINE + 0.4) * size, 0, 0), size)

    @property
    def _key(self) -> str:
        return f"{self.chart.key} {self.chart.extent}"

    def _legend_width(self, size: float) -> float:
        return sum(text_width(words, size) + 2.3 * size for words in self.chart.legend.values())

    def places(self, team: Team) -> Numbers:
        """Returns where each deal's column is now, in columns from the left. It may be on its way."""
        now, before = _places(team, self.chart.sorted), _places(team, not self.chart.sorted)
        return np.asarray(before + (now - before) * self.settled)

    # Painting.

    def paint(self, canvas: Canvas) -> None:
        self._draw_key(canvas)
        for team, panel in zip(self.chart.grid.teams, self.panels, strict=True):
            lefts = panel.cells.left() + self.places(team) * self._column_width
            self._draw_words(canvas, team, panel)
            _draw_marks(canvas, panel.cells, team.marks, lefts, self._column_width, self._crossed)
            self._draw_wins(canvas, team, panel, lefts)
            self._draw_totals(canvas, team, panel)
            self._number_rows(canvas, panel)
            if panel.deals:
                self._draw_deals(canvas, panel.deals, lefts)

    @property
    def _column_width(self) -> float:
        return self.panels[0].cells.width() / self.chart.grid.columns

    @property
    def _crossed(self) -> bool:
        """Whether cells have room for crosses. The key's sample is large, but must look like the cells."""
        return min(self._column_width, self.panels[0].cells.height() / self.chart.grid.rows) >= SMALLEST_CROSSED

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
            _draw_marks(canvas, sample, np.array([[mark]]), np.array([x]), size, self._crossed)
            canvas.text(x + 1.3 * size, y, words, size, canvas.theme.ink, anchor=0)
            x += text_width(words, size) + 2.3 * size

    def _draw_words(self, canvas: Canvas, team: Team, panel: Panel) -> None:
        size, whole = canvas.look.text, panel.whole
        name = first_line(self.chart.name(team), size, whole.width(), bold=True)
        y = whole.top() + LINE * size / 2
        canvas.text(whole.left(), y, name, size, canvas.theme.colour(self.chart.colour(team)), bold=True, anchor=0)
        for line in wrapped(self.chart.summary(team), size - 1, whole.width())[: panel.summary_lines]:
            y += LINE * size
            canvas.text(whole.left(), y, line, size - 1, canvas.theme.ink, anchor=0)

    def _draw_wins(self, canvas: Canvas, team: Team, panel: Panel, lefts: Numbers) -> None:
        size, strip = canvas.look.text - 1, panel.won
        _fill_runs(canvas, strip, team.won[np.newaxis], lefts, self._column_width, canvas.theme.ink)
        y = strip.center().y()
        canvas.text(strip.right() + size / 2, y, f"{team.wins} won", size, canvas.theme.ink, bold=True, anchor=0)

    def _draw_totals(self, canvas: Canvas, team: Team, panel: Panel) -> None:
        """Writes each row's successes. A row too thin for a number gets a bar, whose full length is every deal."""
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
            canvas.text(cells.left() - size / 2, y, canvas.number(row), size, canvas.theme.muted, anchor=1)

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
        """Returns the items as they stand, for the arrow keys."""
        return [np.argsort(_places(self.chart.grid.teams[0], self.chart.sorted)).tolist()]

    def outlines(self, item: int) -> list[QRectF]:
        """Returns each place where an item is drawn."""
        found, width = [], self._column_width
        for team, panel in zip(self.chart.grid.teams, self.panels, strict=True):
            left = panel.cells.left() + self.places(team)[item] * width
            found.append(QRectF(left, panel.cells.top(), width, panel.columns.height()))
        return found

    def _at(self, point: QPointF) -> list[tuple[Team, Panel]]:
        pairs = zip(self.chart.grid.teams, self.panels, strict=True)
        return [(team, panel) for team, panel in pairs if panel.columns.contains(point)]

    def strategy_at(self, point: QPointF) -> str:
        """Returns the key of the strategy under a point where there is an item."""
        team, _ = self._at(point)[0]
        return team.strategy.key

    def item_at(self, point: QPointF) -> int | None:
        if not (under := self._at(point)):
            return None
        team, panel = under[0]
        place = int((point.x() - panel.cells.left()) / self._column_width)
        found = np.flatnonzero(_places(team, self.chart.sorted) == place)
        return int(found[0]) if len(found) else None

    def readout(self, item: int, base: int) -> list[str]:
        return self.chart.readout(item, base)


# Each strategy has a panel, and all panels are alike.


def _panels_of(chart: TeamChart, area: QRectF, size: float) -> list[Panel]:
    """Places the panels, in whichever number of columns gives the cells the most room."""
    count = len(chart.grid.teams)
    choices = {across: _panel(chart, *_share(area, count, across, size), size) for across in range(count, 0, -1)}
    across = max(choices, key=lambda across: _legibility(chart, choices[across]))
    panel = choices[across]
    down = math.ceil(count / across)
    step_across = panel.whole.width() + GAP_ACROSS * size
    step_down = panel.whole.height() + GAP_DOWN * size
    spare_across = area.width() + GAP_ACROSS * size - across * step_across
    spare_down = area.height() + GAP_DOWN * size - down * step_down
    left = area.left() + spare_across / 2
    top = area.top() + max(0, spare_down) / 3
    return [
        panel.translated(left + place % across * step_across, top + place // across * step_down)
        for place in range(count)
    ]


def _share(area: QRectF, count: int, across: int, size: float) -> tuple[float, float]:
    down = math.ceil(count / across)
    width = (area.width() - (across - 1) * GAP_ACROSS * size) / across
    height = (area.height() - (down - 1) * GAP_DOWN * size) / down
    return width, height


def _legibility(chart: TeamChart, panel: Panel) -> float:
    """Returns a cell's area, counted for less the further it is from a square."""
    width = panel.cells.width() / chart.grid.columns
    height = panel.cells.height() / chart.grid.rows
    squareness = min(width / height, height / width)
    return width * height * math.pow(squareness, 0.1)


def _panel(chart: TeamChart, width: float, height: float, size: float) -> Panel:
    """Returns a panel with its corner at the origin, and no larger than it needs to be."""
    grid = chart.grid
    left = text_width("deal", size - 1) + 0.7 * size
    right = text_width(f"{grid.columns} won", size - 1, bold=True) + 0.5 * size
    cell_width = min(max(1, width - left - right) / grid.columns, LARGEST_CELL * size)
    cells_width = cell_width * grid.columns
    words_width = max(text_width(chart.summary(team), size - 1) for team in grid.teams) + 1
    whole_width = min(width, max(left + cells_width + right, words_width))

    summary_lines = 0
    if height >= LEAST_HEIGHT_FOR_SUMMARY * size and width >= LEAST_WIDTH_FOR_SUMMARY * size:
        summary_lines = max(len(wrapped(chart.summary(team), size - 1, whole_width)) for team in grid.teams)
    top = (1 + summary_lines) * LINE * size + 0.2 * size
    strip = 0.7 * size
    gap = 0.35 * size
    room = max(1, height - top - 2 * gap - strip)

    deals_height = 0.0
    if grid.deals and cell_width >= LEAST_WIDTH_FOR_DEALS:
        wanted = grid.rows * min(1.25 * cell_width, 1.6 * size)
        can_be_read = room / 2 >= grid.rows * LEAST_HEIGHT_FOR_DEALS
        deals_height = min(wanted, room / 2) if can_be_read else 0
    tallest = max(cell_width, TALLEST_THIN_CELL * size)
    cells = QRectF(left, top, cells_width, min(room - deals_height, tallest * grid.rows))
    won = QRectF(left, cells.bottom() + gap, cells_width, strip)
    deals = QRectF(left, won.bottom() + gap, cells_width, deals_height) if deals_height else None
    return Panel(QRectF(0, 0, whole_width, won.bottom() + gap + deals_height), summary_lines, cells, won, deals)


# Cells are filled tens of thousands at a time.


def _draw_marks(canvas: Canvas, area: QRectF, marks: Numbers, lefts: Numbers, width: float, crossed: bool) -> None:
    """Draws a grid of outcomes. `marks` has a row for each of the area's, and a column for each of `lefts`."""
    theme = canvas.theme
    _fill_runs(canvas, area, np.ones_like(marks, bool), lefts, width, theme.tint(theme.rule, 0.5))
    _fill_runs(canvas, area, marks == Mark.SUCCEEDED, lefts, width, theme.good)
    blunders = marks == Mark.BLUNDERED
    height = area.height() / len(marks)
    _fill_runs(canvas, area, blunders, lefts, width, theme.tint(theme.bad, 0.55))  # Paler than a success, for grey.
    if crossed:
        for row, column in np.argwhere(blunders):
            x, y = lefts[column] + width / 2, area.top() + (row + 0.5) * height
            canvas.mark(x, y, 0.42 * min(width, height), good=False)
    if (gap := _gap(height)) and len(marks) > 1:
        borders = area.top() + height * np.arange(1, len(marks)) - gap / 2
        canvas.style(theme.paper)
        _fill_without_seams(canvas.painter, [QRectF(area.left(), y, area.width(), gap) for y in borders])


def _fill_runs(canvas: Canvas, area: QRectF, filled: Numbers, lefts: Numbers, width: float, colour: str) -> None:
    """Fills the chosen cells, with one rectangle for those that touch down a column."""
    height = area.height() / len(filled)
    gap = _gap(width)
    if not gap and len(lefts) and canvas.painter.paintEngine().type() == QPaintEngine.Type.Raster:
        _fill_pixels(canvas.painter, area, filled, lefts, width, colour)
        return
    edges = np.diff(filled.T.astype(np.int8), prepend=0, append=0)
    columns, starts = np.nonzero(edges == 1)
    _, ends = np.nonzero(edges == -1)
    xs = lefts[columns] + gap / 2
    ys = area.top() + starts * height
    heights = (ends - starts) * height
    runs = [QRectF(x, y, width - gap, tall) for x, y, tall in np.column_stack([xs, ys, heights]).tolist()]
    if runs:
        canvas.style(colour)
        _fill_without_seams(canvas.painter, runs)


def _fill_pixels(painter: QPainter, area: QRectF, filled: Numbers, lefts: Numbers, width: float, colour: str) -> None:
    """Fills thin cells as one image, which is far quicker than making a rectangle for each."""
    pixels = math.ceil(area.width() * painter.deviceTransform().m11())
    xs = area.left() + (np.arange(pixels) + 0.5) * area.width() / pixels
    order = np.argsort(lefts)
    columns = order[np.searchsorted(lefts[order], xs) - 1]
    is_covered = (xs > lefts[columns]) & (xs <= lefts[columns] + width)
    cells = (filled[:, columns] & is_covered).tobytes()
    image = QImage(cells, pixels, len(filled), pixels, QImage.Format.Format_Indexed8)
    image.setColorTable([0, QColor(colour).rgba()])
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    painter.drawImage(area, image)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)


def _fill_without_seams(painter: QPainter, rectangles: list[QRectF]) -> None:
    """Fills rectangles with no seams. A file cannot switch smoothing off, so there they are one shape."""
    if painter.paintEngine().type() == QPaintEngine.Type.Raster:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.drawRects(rectangles)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        return
    shape = QPainterPath()
    shape.setFillRule(Qt.FillRule.WindingFill)
    for rectangle in rectangles:
        shape.addRect(rectangle)
    painter.drawPath(shape)


def _gap(side: float) -> float:
    if side < SMALLEST_PARTED:
        return 0
    return 1 if side < 20 else 2

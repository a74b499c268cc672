"""Where the parts of the team grid stand. Each strategy has a panel, and all panels are alike."""

import math
from typing import NamedTuple

from PySide6.QtCore import QRectF

from core.experiments.charts.team import TeamChart
from gui.common.canvas import text_width, wrapped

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


def panels_of(chart: TeamChart, area: QRectF, size: float) -> list[Panel]:
    """In whichever number of columns gives the cells the most room."""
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
    """A cell's area, counted for less the further it is from a square."""
    width = panel.cells.width() / chart.grid.columns
    height = panel.cells.height() / chart.grid.rows
    squareness = min(width / height, height / width)
    return width * height * math.pow(squareness, 0.1)


def _panel(chart: TeamChart, width: float, height: float, size: float) -> Panel:
    """With its corner at the origin, and no larger than it needs to be."""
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

"""Reading a chart's values at one of its points or bars."""

import numpy as np

from core.experiments.chart import Chart, Series
from core.model.numerals import percent

MEASURED = ("curve", "bars", "points")  # The kinds of series that can be read.


def stops(chart: Chart) -> list[float]:
    """The x of every point or bar."""
    measured = [series.x for series in chart.series if series.kind in MEASURED]
    return np.unique(np.concatenate([[], *measured])).tolist()  # type: ignore[no-any-return]


def nearest_stop(chart: Chart, x: float) -> float | None:
    """Nearest as the chart is drawn, which on a log axis is by ratio."""
    candidates = stops(chart)
    if not candidates:
        return None
    offsets = np.log(np.divide(candidates, x)) if chart.log_x else np.subtract(candidates, x)
    return candidates[int(np.abs(offsets).argmin())]


def readout(chart: Chart, x: float) -> list[str]:
    """Each series' value at this x."""
    lines = []
    for series in chart.series:
        if series.kind in MEASURED and (index := _index_at(series, x)) is not None:
            lines.append(_line(chart, series, index))
            if series.notes and series.notes[index]:
                lines.append(f"    {series.notes[index]}")
    if not lines:
        return []
    shown_x = round(x) if chart.whole_x else x
    return [f"{chart.x_label}: {shown_x:,}", *lines]


def _index_at(series: Series, x: float) -> int | None:
    reach = 0.5 * max(1, series.width) if series.kind == "bars" else 1e-9
    near = np.flatnonzero(np.abs(series.x - x) < reach)
    return int(near[0]) if len(near) else None


def _line(chart: Chart, series: Series, index: int) -> str:
    def written(value: float) -> str:
        return percent(value) if chart.percent_y else f"{value:,.2f}"

    line = written(series.y[index])
    if series.low is not None and series.high is not None:
        line += f" ({written(series.low[index])} to {written(series.high[index])})"
    is_a_strategy = series.colour >= 0
    return f"{series.name}: {line}" if is_a_strategy else line

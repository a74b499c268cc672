"""A plot as data. The window draws it, exports replay it, and its numbers go to CSV."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple

from core.experiments.results import Headline
from core.model.batch import Numbers

Row = Mapping[str, Any]  # Of a CSV file.
Range = tuple[float, float]  # The ends of an axis.
Kind = Literal["curve", "bars", "points", "exact", "exact-bars", "level", "upright"]
# A series' colour is one of these, or else its strategy's, from `colour_of`.
NEUTRAL = -1
GOOD = -2
BAD = -3


@dataclass(frozen=True, eq=False)
class Series:
    """One curve, or one set of bars or points. A `level` is a line at `y[0]`, and an `upright` at `x[0]`."""

    kind: Kind
    name: str  # For the legend, which leaves it out if this is empty.
    colour: int
    x: Numbers
    y: Numbers
    low: Numbers | None = None
    high: Numbers | None = None
    width: float = 1
    remark: str = ""  # Follows the name in the legend.
    notes: Sequence[str] = ()  # For the readout, one for each point or bar.

    @property
    def label(self) -> str:
        return f"{self.name}, {self.remark}" if self.remark else self.name


class Area(NamedTuple):
    """A stretch of the x axis, with a label above the plot."""

    left: float
    right: float
    colour: int
    label: str
    remark: str = ""


@dataclass(frozen=True, eq=False)
class Chart:
    name: str  # Stays the same while its numbers change.
    title: str
    x_label: str
    y_label: str
    caption: str
    series: Sequence[Series]
    x_range: Range
    y_range: Range
    log_x: bool = False
    log_y: bool = False
    whole_x: bool = True
    percent_y: bool = True
    empty: str = ""  # What to say in place of missing results.
    areas: Sequence[Area] = ()  # None, or two that share the axis.
    headline: tuple[Headline, int] | None = None  # The figure to give in large type, and its colour.
    rows: Callable[[], Iterable[Row]] = tuple  # They are many, so are made only when asked for.

    @property
    def description(self) -> str:
        areas = [f"{area.label}, {area.remark}." if area.remark else f"{area.label}." for area in self.areas]
        return " ".join([f"{self.title}: {self.y_label.lower()} against {self.x_label.lower()}.", *areas, self.caption])

    def within(self, x_range: Range | None, y_range: Range | None) -> "Chart":
        """The chart with other ranges. None keeps its own, as does a range that a log axis could not have."""

        def chosen(wanted: Range | None, own: Range, is_log: bool) -> Range:
            return own if wanted is None or (is_log and wanted[0] <= 0) else wanted

        x_range = chosen(x_range, self.x_range, self.log_x)
        return replace(self, x_range=x_range, y_range=chosen(y_range, self.y_range, self.log_y))

    def rows_for_csv(self, base: int) -> list[Row]:
        return list(self.rows())

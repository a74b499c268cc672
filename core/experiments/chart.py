"""A plot as data. The window draws it, exports replay it, and its numbers go to CSV."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from core.model.batch import Numbers

Kind = Literal["curve", "bars", "points", "exact", "exact-bars", "level"]
# A series' colour is one of these, or else its strategy's place among those ticked.
NEUTRAL = -1
GOOD = -2
BAD = -3


@dataclass(frozen=True, eq=False)
class Series:
    """A `level` is a horizontal line at `y[0]`. Bars are centred on `x`."""

    kind: Kind
    name: str  # For the legend, which leaves it out if this is empty.
    colour: int
    x: Numbers
    y: Numbers
    low: Numbers | None = None
    high: Numbers | None = None
    width: float = 1
    remark: str = ""  # Follows the name in the legend.

    @property
    def label(self) -> str:
        return f"{self.name}, {self.remark}" if self.remark else self.name


@dataclass(frozen=True, eq=False)
class Chart:
    name: str  # Stays the same while its numbers change.
    title: str
    x_label: str
    y_label: str
    caption: str
    series: Sequence[Series]
    x_range: tuple[float, float]
    y_range: tuple[float, float]
    log_x: bool = False
    whole_x: bool = True
    percent_y: bool = True
    empty: str = ""  # What to say in place of missing results.
    table: Sequence[Mapping[str, Any]] = field(default=())  # Tidy rows, made only when asked for.

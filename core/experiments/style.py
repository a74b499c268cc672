"""What a person may choose about a figure: its words, axes, size and parts. The dialog and the flags both make one."""

import math
import re
from dataclasses import dataclass, replace
from typing import NamedTuple

from core.experiments.chart import Chart, Range
from core.model.errors import BadSetting, Refusal
from core.model.settings import Setting, quoted, suggestion

MILLIMETRES_PER_INCH = 25.4
POINTS_PER_INCH = 72
MOST_PIXELS = 100_000_000
LEAST_WIDTH, LEAST_HEIGHT = 18, 13  # Of a figure, in sizes of its type.
MOST_SHARE = 1.25  # An axis may leave room above 100%. A higher end was surely meant in per cent.

WIDTH = Setting("width", "Width", "The figure's width", float, 0, 40, 1200, why_high="millimetres")
HEIGHT = Setting("height", "Height", "The figure's height", float, 0, 30, 1200, why_high="millimetres")
FONT_SIZE = Setting("font-size", "Type", "The size of the figure's ordinary type", float, 0, 4, 72, why_high="points")
DPI = Setting("dpi", "Resolution", "For a PNG. SVG and PDF are sharp at any size.", int, 0, 72, 1200)
PIXELS = Setting("width", "", "", int, 0, 400, 10_000, why_high="pixels")
SPEED = Setting("speed", "Speed", "How many times its usual speed an animation plays at", float, 1, 0.1, 10)
FACE = Setting("face", "Face", "The typeface", str, "sans", choices={"sans": "Sans", "serif": "Serif"})


class Paper(NamedTuple):
    width: float  # Millimetres.
    height: float
    points: float  # Of the type.
    dpi: float

    @property
    def largest_points(self) -> float:
        """The largest type that leaves room for a plot, to half a point."""
        millimetres = min(self.width / LEAST_WIDTH, self.height / LEAST_HEIGHT)
        return math.floor(2 * millimetres / MILLIMETRES_PER_INCH * POINTS_PER_INCH) / 2

    @property
    def pixels(self) -> tuple[int, int]:
        scale = self.dpi / MILLIMETRES_PER_INCH
        return round(self.width * scale), round(self.height * scale)


SIZES = {
    "column": Paper(86, 76, 8, 600),
    "page": Paper(170, 115, 9, 300),
    "slide": Paper(339, 191, 16, 192),
}
USUAL = Paper(800 * MILLIMETRES_PER_INCH / 96, 540 * MILLIMETRES_PER_INCH / 96, 10.5, 240)


@dataclass(frozen=True)
class Style:
    """Each field is also a flag. One that is left as it is means the figure's own."""

    title: str = ""
    x_label: str = ""
    y_label: str = ""
    x_range: Range | None = None  # In the units of the CSV.
    y_range: Range | None = None
    legend: bool = True
    annotations: bool = True  # Of the winning and losing areas.
    team: bool = True  # Beside the boxes.
    verdict: bool = True  # Otherwise a picture is of the deal alone, as a new tab shows it.
    bare: bool = False  # With no title or caption.
    face: str = "sans"
    size: str = ""  # A key of `SIZES`, or millimetres such as "120x80".
    font_size: float | None = None
    dpi: int | None = None
    width: int | None = None  # In pixels, of a PNG or a GIF.
    speed: float = 1

    def paper(self, usual: Paper = USUAL, square: bool = False) -> Paper:
        """The size to draw at, or a refusal if the type cannot fit. In a column or a page, a picture is `square`."""
        paper = _paper_of(self.size, square) if self.size else usual
        if self.font_size and self.font_size > paper.largest_points:
            raise Refusal(
                f"Type of {self.font_size:g} pt leaves no room in {paper.width:.0f} × {paper.height:.0f} mm. "
                f"Choose up to {paper.largest_points:g} pt, or a larger size."
            )
        dpi = MILLIMETRES_PER_INCH * self.width / paper.width if self.width else self.dpi or paper.dpi
        return paper._replace(points=self.font_size or min(paper.points, paper.largest_points), dpi=dpi)

    def applied_to(self, chart: Chart) -> Chart:
        """The chart with these ranges and labels, and only the annotations that are wanted."""
        return replace(
            chart.within(self.x_range, self.y_range),
            x_label=self.x_label or chart.x_label,
            y_label=self.y_label or chart.y_label,
            areas=chart.areas if self.annotations else (),
        )

    def check_ranges(self, chart: Chart) -> None:
        """Refuse a range that this chart could not show, whatever its results."""
        for name, chosen, is_log in (("x", self.x_range, chart.log_x), ("y", self.y_range, chart.log_y)):
            if chosen and is_log and chosen[0] <= 0:
                raise Refusal(f"This plot's {name} axis is logarithmic, so its range must begin above 0.")
        left, right = chart.x_range
        if self.x_range and not (self.x_range[0] < right and left < self.x_range[1]):
            typed = flag_text(self.x_range)
            raise Refusal(f"The x range {typed} holds none of the plot, which runs from {left:,.6g} to {right:,.6g}.")
        if self.y_range and self.y_range[1] <= 0:
            raise Refusal(f"The y range {flag_text(self.y_range)} holds none of the plot, which is never below 0.")
        if self.y_range and chart.percent_y and (self.y_range[0] >= 1 or self.y_range[1] > MOST_SHARE):
            raise Refusal(
                f"The y range {flag_text(self.y_range)} is beyond this plot, whose shares run from 0 to 1. "
                "For 30% to 35%, write 0.3:0.35 or 30%:35%."
            )


def read_size(typed: str) -> str:
    """A size's name, or its width and height in millimetres as "120x80"."""
    text = typed.strip().lower()
    if text in SIZES:
        return text
    sides = re.split(r"[x×]", text.replace("mm", ""))
    if len(sides) != 2:
        hint = suggestion(text, SIZES, "Give column (86x76), page, slide, or width by height in mm, as in 120x80.")
        raise Refusal(f"There is no size {quoted(typed)}. {hint}")
    return f"{WIDTH.read(sides[0]):g}x{HEIGHT.read(sides[1]):g}"


def _paper_of(size: str, square: bool) -> Paper:
    if paper := SIZES.get(size):
        return paper._replace(height=paper.width) if square and size != "slide" else paper
    width, height = map(float, size.split("x"))
    nearest = min(SIZES.values(), key=lambda paper: abs(paper.width - width))
    return nearest._replace(width=width, height=height)


def check_pixels(width: int, height: int) -> None:
    if width * height > MOST_PIXELS:
        raise Refusal(f"An image of {width:,} by {height:,} is over the limit of 100 million pixels.")


def read_range(typed: str) -> Range:
    """The ends of an axis, from such as "0.3:0.35", "30%:35%" or "100:1e6"."""
    ends = typed.split(":")
    if len(ends) != 2:
        raise Refusal(f"A range is two numbers with a colon between, such as 0.3:0.35, not {quoted(typed)}.")
    low, high = map(_read_end, ends)
    if high - low <= 1e-9 * max(abs(low), abs(high), 1e-20):  # Any narrower, and the ends could not be told apart.
        raise Refusal(f"A range must run from a lower number to a higher one, not {quoted(typed)}.")
    return low, high


def _read_end(typed: str) -> float:
    name = "Each end of a range"
    try:
        return float(Setting(name, "", "", int, 0).parse(typed))  # First, so that 1,000 is a thousand.
    except BadSetting:
        return float(Setting(name, "", "", float, 0).parse(typed))


def flag_text(value: Range | float | str) -> str:
    """A field's value as it is typed."""
    if isinstance(value, tuple):
        return ":".join(map(flag_text, value))
    return value if isinstance(value, str) else f"{value:.12g}"

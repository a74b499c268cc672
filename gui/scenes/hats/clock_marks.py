"""The marks that a clock and its legend share. `radius` is half of a mark's height, in pixels."""

from enum import Enum, auto

from PySide6.QtCore import QRectF

from gui.common.canvas import Canvas, label_size, text_width
from gui.scenes.hats.people import BUBBLE_WIDTH, DARK_INK, SKINS, bubble_shape, hat_colours, hat_shape

HAT_MIDDLE = -0.545  # In a prisoner's widths, as the hat's shape is.


class Hour(Enum):
    PLAIN = auto()
    REACHED = auto()  # Solid.
    AIMED_AT = auto()  # Ringed.
    BOTH = auto()


def draw_hour(canvas: Canvas, x: float, y: float, radius: float, hour: int, kind: Hour) -> None:
    theme = canvas.theme
    solid, ringed = kind in (Hour.REACHED, Hour.BOTH), kind in (Hour.AIMED_AT, Hour.BOTH)
    if ringed:
        canvas.style(theme.paper, theme.good, 0.16 * radius)
        canvas.circle(x, y, 1.24 * radius)
    canvas.style(theme.ink if solid else theme.paper, theme.good if ringed else theme.muted)
    canvas.circle(x, y, radius)
    size = label_size(str(hour), 1.6 * radius, 1.15 * radius)
    canvas.text(x, y, str(hour), size, theme.paper if solid else theme.ink, bold=True)


def draw_hat(canvas: Canvas, x: float, y: float, radius: float, colour: int) -> None:
    fill, ink = hat_colours(colour)
    unit = 4.3 * radius
    with canvas.placed(x, y - HAT_MIDDLE * unit, unit) as painter:
        canvas.style(fill, canvas.theme.ink, 1 / unit)
        painter.drawPath(hat_shape())
    canvas.text(x, y, str(colour), label_size(str(colour), 1.65 * radius, 1.3 * radius), ink, bold=True)


def draw_speech(canvas: Canvas, x: float, y: float, radius: float, colour: int) -> None:
    """Edged with paper, or its tail would be lost on a band of its own colour."""
    fill, ink = hat_colours(colour)
    unit = 5.8 * radius
    with canvas.placed(x, y, unit) as painter:
        for edge, width in ((canvas.theme.paper, 4), (canvas.theme.ink, 1)):
            canvas.style(fill, edge, width / unit)
            painter.drawPath(bubble_shape(False, BUBBLE_WIDTH))
    canvas.text(x, y, str(colour), label_size(str(colour), 2.1 * radius, 1.3 * radius), ink, bold=True)


def draw_call(canvas: Canvas, x: float, y: float, radius: float, colour: int, sign: str = "") -> None:
    fill, ink = hat_colours(colour)
    text = f"{sign}{colour}"
    half = (1.35 if sign else 1.15) * radius
    canvas.style(fill, canvas.theme.ink)
    canvas.painter.drawRoundedRect(QRectF(x - half, y - radius, 2 * half, 2 * radius), 0.6 * radius, 0.6 * radius)
    canvas.text(x, y, text, label_size(text, 1.65 * half, 1.25 * radius), ink, bold=True)


def draw_owner(canvas: Canvas, x: float, y: float, radius: float, label: str, prisoner: int, lit: bool = False) -> None:
    """A head, over a shirt that bears the label."""
    theme = canvas.theme
    size = min(0.8 * radius, label_size(label or "0", 2.2 * radius, radius))
    half = max(0.72 * radius, text_width(label, size, lit) / 2 + 0.15 * radius)
    canvas.style(theme.good if lit else "#f4f6f8", theme.muted)
    canvas.painter.drawRoundedRect(QRectF(x - half, y - 0.1 * radius, 2 * half, 1.1 * radius), radius / 3, radius / 3)
    canvas.style(SKINS[prisoner % len(SKINS)], theme.muted)
    canvas.circle(x, y - 0.54 * radius, 0.44 * radius)
    canvas.text(x, y + 0.47 * radius, label, size, theme.paper if lit else DARK_INK, bold=lit)

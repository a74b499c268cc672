"""Rows for the lone boxes, which hold their own slips. Lengths are in pitches (see `ring_shapes`)."""

import math
from collections.abc import Iterator

import numpy as np

from core.model.batch import Numbers
from gui.scenes.boxes.ring_shapes import LONE_RADIUS, RIM

LONE_SPAN = 2 * (LONE_RADIUS + RIM)  # The room that one takes by itself.
LONE_STEPS = np.array([1.14, 1.4])  # Across and down, in their rows.
FEW_LONE = 3  # So many fit in a corner.


def even_rows(count: int, most_columns: int) -> Numbers:
    """Places in reading order from (0, 0), in as few rows as can be, and those as equal as can be."""
    rows = math.ceil(count / most_columns)
    row, column = np.divmod(np.arange(count), math.ceil(count / rows))
    return np.asarray(np.column_stack([column, row]) * LONE_STEPS)


def lone_columns(width: float) -> int:
    return max(1, 1 + int((width - LONE_SPAN) / LONE_STEPS[0]))


def rows_at_the_foot(lone: int, width: float, height: float) -> Iterator[Numbers]:
    """Where the lone boxes might stand: right across the foot, or else in a block in its corner."""
    if not lone:
        yield np.empty((0, 2))
        return
    widest = lone_columns(width)
    shapes = [widest] if lone <= FEW_LONE else [widest, min(widest, math.ceil(math.sqrt(1.5 * lone)))]
    for columns in shapes:
        rows = even_rows(lone, columns)
        spare = np.array([width, height]) - rows.max(axis=0) - LONE_SPAN
        centred = lone > FEW_LONE and columns == widest
        if (spare >= 0).all():
            yield rows + LONE_SPAN / 2 + spare * (0.5 if centred else 1, 1)

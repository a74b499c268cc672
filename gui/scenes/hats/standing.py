"""Where the prisoners stand in one view, and how large they are."""

import math
from typing import NamedTuple

import numpy as np

from core.model.batch import Numbers
from gui.common.canvas import Canvas
from gui.scenes.hats.people import BRIM, Stance
from gui.scenes.scene import Motion, Target


class Standing(NamedTuple):
    spots: Numbers
    unit: float  # A prisoner's width.
    stance: Stance

    def target_at(self, x: float, y: float) -> Target | None:
        across, down = ((np.array([x, y]) - self.spots) / self.unit).T
        left, top, right, bottom = self.stance.extent
        within = (left < across) & (across < right) & (top < down) & (down < bottom)
        if not within.any():
            return None
        prisoner = int(within.argmax())
        on_hat = abs(across[prisoner]) < 0.33 and -0.8 < down[prisoner] < BRIM + 0.04
        return Target(prisoner, bool(on_hat))

    def during(self, motion: Motion | None) -> "Standing":
        """On the way here from another view."""
        if motion is None:
            return self
        spots = motion.places + (self.spots - motion.places) * motion.done
        return self._replace(spots=spots, unit=motion.pitch + (self.unit - motion.pitch) * motion.done)

    def on(self, canvas: Canvas) -> "Standing":
        """In pixels."""
        return self._replace(spots=canvas.pixels(self.spots), unit=self.unit * canvas.zoom)


def in_rows(count: int, stance: Stance, size: tuple[float, float], top: float) -> Standing:
    """As large as they can be in a band of this size."""
    left, up, right, down = stance.extent
    cell, room = np.array([right - left, down - up]), np.array(size)

    def unit_with(columns: int) -> float:
        return float((room / cell / (columns, math.ceil(count / columns))).min())

    def merit(columns: int) -> float:
        """Full rows are worth a little size."""
        return unit_with(columns) * (1.05 if count % columns == 0 else 1)

    columns = max(range(1, count + 1), key=merit)
    unit = unit_with(columns)
    rows, places = np.divmod(np.arange(count), columns)
    corner = (room - unit * cell * (columns, rows[-1] + 1)) / 2 + (0, top)
    return Standing(corner + (np.column_stack([places, rows]) * cell - (left, up)) * unit, unit, stance)

"""Finding room for lettering among the things that are already in a picture."""

from typing import NamedTuple

import numpy as np

from core.model.batch import Numbers


class Area(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top


def compass(count: int) -> Numbers:
    """So many directions, evenly spread."""
    angles = np.linspace(0, 2 * np.pi, count, endpoint=False)
    return np.column_stack([np.cos(angles), np.sin(angles)])


def beside(spots: Numbers, ways: Numbers, gap: float, half: Numbers) -> Numbers:
    """The middles of labels that stand a gap away from these spots, in these directions."""
    distances = gap + np.abs(ways) @ half
    return np.asarray(spots + ways * distances[:, None])


def discs(spots: Numbers, radius: float) -> Numbers:
    """Things to keep clear of, as rows of x, y and radius."""
    return np.column_stack([np.reshape(spots, (-1, 2)), np.full(len(spots), radius)])


def discs_over(middle: Numbers, half: Numbers) -> Numbers:
    """A row of them that covers a line of lettering. `half` is half of its width and height."""
    across, down = half
    reach = max(0, across - down / 2)
    offsets = np.linspace(-reach, reach, 2 + int(2 * reach / down))
    return discs(middle + offsets[:, None] * (1, 0), 1.15 * down)


def clearance(middles: Numbers, half: Numbers, obstacles: Numbers, area: Area) -> Numbers:
    """How far a label at each middle would be from the nearest disc. It must stay within the area."""
    x, y, radii = obstacles.T
    across = np.maximum(np.abs(middles[:, :1] - x) - half[0], 0)  # By middle and disc.
    down = np.maximum(np.abs(middles[:, 1:] - y) - half[1], 0)
    nearest = (np.sqrt(across**2 + down**2) - radii).min(axis=1, initial=np.inf)
    inside = ((middles - half > area[:2]) & (middles + half < area[2:])).all(axis=1)
    return np.where(inside, nearest, -np.inf)


def free_runs(spot: Numbers, ways: Numbers, start: float, obstacles: Numbers) -> Numbers:
    """How far from a spot a line can go each way before it meets a disc, if it begins `start` away."""
    offsets, radii = obstacles[:, :2] - spot, obstacles[:, 2]
    along = ways @ offsets.T  # By way and disc.
    squared_half_chords = radii**2 - ((offsets**2).sum(axis=1) - along**2)
    half_chords = np.sqrt(np.maximum(squared_half_chords, 0))
    meets = (squared_half_chords > 0) & (along + half_chords > start)
    return np.asarray(np.where(meets, along - half_chords, np.inf).min(axis=1, initial=np.inf))

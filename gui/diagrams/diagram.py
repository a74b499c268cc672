"""What a diagram offers to the view that shows it and the figure that exports it."""

from abc import ABC, abstractmethod

from PySide6.QtCore import QPointF, QRectF

from core.experiments.charts.counted import CountChart
from core.experiments.charts.team import TeamChart
from gui.common.canvas import Canvas
from gui.common.theme import Look


class Diagram(ABC):
    """Its items are the deals that can be pointed at. Each is known by its place among the game's trials, from 0."""

    chart: TeamChart | CountChart

    def least_size(self) -> tuple[float, float]:
        """In pixels, to be drawn with nothing left out."""
        return 400, 240

    @abstractmethod
    def lay_out(self, area: QRectF, look: Look) -> None: ...

    @abstractmethod
    def paint(self, canvas: Canvas) -> None: ...

    @abstractmethod
    def rows(self) -> list[list[int]]:
        """The items as they stand, for the arrow keys."""

    @abstractmethod
    def outlines(self, item: int) -> list[QRectF]:
        """Wherever it is drawn."""

    @abstractmethod
    def item_at(self, point: QPointF) -> int | None: ...

    @abstractmethod
    def strategy_at(self, point: QPointF) -> str:
        """Its key. Ask only where there is an item."""

    @abstractmethod
    def readout(self, item: int, base: int) -> list[str]: ...

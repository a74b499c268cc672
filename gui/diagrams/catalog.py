"""Each kind of chart's diagram."""

from core.experiments.charts.counted import CountChart
from core.experiments.charts.team import TeamChart
from gui.diagrams.counted import CountDiagram
from gui.diagrams.diagram import Diagram
from gui.diagrams.team import TeamDiagram


def diagram_of(chart: TeamChart | CountChart) -> Diagram:
    return TeamDiagram(chart) if isinstance(chart, TeamChart) else CountDiagram(chart)

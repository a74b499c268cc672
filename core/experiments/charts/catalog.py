"""The charts of a run, by the names that flags and files give them."""

from core.experiments.chart import Chart
from core.experiments.charts.convergence import convergence_chart
from core.experiments.charts.counted import CountChart
from core.experiments.charts.histograms import measure_chart, successes_chart
from core.experiments.charts.team import TeamChart
from core.experiments.charts.together import together_chart

AnyChart = Chart | TeamChart | CountChart  # The last two have no axes.
RUN_CHARTS = {
    "convergence": convergence_chart,
    "successes": successes_chart,
    "measure": measure_chart,
    "together": together_chart,
}

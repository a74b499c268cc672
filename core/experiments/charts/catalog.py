"""The charts of a run, by the names that flags and files give them."""

from core.experiments.charts.convergence import convergence_chart
from core.experiments.charts.histograms import measure_chart, successes_chart

RUN_CHARTS = {"convergence": convergence_chart, "successes": successes_chart, "measure": measure_chart}

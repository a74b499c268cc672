"""What strategies are called while the answer is hidden, since a name can give the trick away."""

from dataclasses import replace

from core.experiments.chart import Chart


def secret_name(place: int, count: int) -> str:
    return "A secret plan" if count == 1 else f"Secret plan {place + 1}"


def with_secret_names(chart: Chart) -> Chart:
    """For a chart with one series for each strategy."""
    series = [replace(one, name=secret_name(place, len(chart.series))) for place, one in enumerate(chart.series)]
    return replace(chart, series=series)

"""`cellmates simulate`: many trials."""

import time
from contextlib import closing
from dataclasses import replace

from core.cli.job import Job, name_of, warning_lines
from core.engine.runner import Runner
from core.experiments.drawables import Findings
from core.experiments.intervals import Band
from core.experiments.results import Result, results_of
from core.model.errors import Refusal
from core.model.numerals import listed
from core.model.puzzle import Statistic


def run(job: Job) -> None:
    experiment = job.experiment
    strategies, measure = job.strategies(), experiment.plotted_measure
    runner = Runner(experiment.game, strategies, job.options.threads, job.stop, also=measure)
    tallies = runner.nothing()
    if experiment.plot == "error" and (job.options.chart or job.outputs.wants_chart):
        _check_exact_is_known(results_of(runner.game, strategies, tallies), experiment.shown_statistic)
    seconds = 0.0
    with job.keeping_results():
        runner.prepare()
        with job.console.progress(experiment.trials, "trials") as reach, closing(runner.run(experiment.trials)) as play:
            began = time.perf_counter()
            for tallies in play:
                seconds = time.perf_counter() - began
                reach(tallies[0].trials)
    played = tallies[0].trials
    results = results_of(runner.game, strategies, tallies)
    if job.options.json:
        complete = played == experiment.trials
        fields = {"seconds": seconds, "results": [one.as_json(measure) for one in results]}
        job.say_json(fields | results[0].measure_json(measure), complete)
    elif played:
        job.console.say(*_report(job, results))
        if job.console.watched:
            job.console.note(f"\n{seconds:,.2f} s, at {played / max(seconds, 1e-9):,.0f} trials a second.")
    elif job.stop.is_set():
        job.console.say(f"Stopped after 0 of {experiment.trials:,} trials.")
    job.outputs.save(experiment, played)
    if played:
        job.draw(replace(experiment, trials=played), Findings(results=results))


def _check_exact_is_known(results: list[Result], statistic: Statistic) -> None:
    if all(result.exact_value(statistic) is None for result in results):
        figure = "win rate" if statistic == "wins" else "mean"
        names = listed([result.strategy.key for result in results])
        raise Refusal(
            f"The error plot needs an exact {figure}, and none is known for {names} with these settings. "
            "Try --chart convergence."
        )


def _report(job: Job, results: list[Result]) -> list[str]:
    experiment = job.experiment
    played = results[0].tally.trials
    lines = job.heading(experiment.caption())
    if played < experiment.trials:
        lines.append(f"Stopped after {played:,} of {experiment.trials:,} trials.")
    statistics: list[Statistic] = ["wins", "mean"] if experiment.shown_statistic == "wins" else ["mean", "wins"]
    for result in results:
        lines += ["", name_of(result.strategy)]
        for statistic in statistics:
            lines += _statistic_lines(result, statistic, experiment.band)
        if experiment.plotted_measure:
            lines.append(f"  {result.measure_line(experiment.plotted_measure)}")
        lines += warning_lines(result.warnings)
    return lines


def _statistic_lines(result: Result, statistic: Statistic, band: Band) -> list[str]:
    headline = result.headline(statistic, band)
    first = f"  {headline.value} {headline.meaning}"
    details = headline.details()
    if statistic == "wins" and result.tally.wins:
        first += f" ({result.tally.wins:,} won)"
    if statistic == "wins" and band != "wilson":
        details = headline.details(f"{band.capitalize()} 95% interval")
    return [first, "      " + "; ".join(details)]

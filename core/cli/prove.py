"""`cellmates prove`: every possible deal."""

from contextlib import closing
from dataclasses import replace
from typing import Any

from core.cli.job import Job, name_of, warning_lines
from core.engine.proof import Proof, prove
from core.experiments import command
from core.experiments.charts.counted import CountChart, each_deal
from core.experiments.drawables import Findings, source_of
from core.experiments.results import Result, results_of
from core.model.numerals import plural
from core.model.puzzle import Measure

LONGEST_COMMAND = 2000  # Characters. One with a large table would fill the screen.


def run(job: Job) -> None:
    experiment, measure = job.experiment, job.experiment.plotted_measure
    with closing(prove(experiment.game, job.strategies(), job.options.threads, job.stop, measure)) as play:
        proofs = next(play)
        with job.keeping_results(), job.console.progress(proofs[0].deals, "deals") as reach:
            for proofs in play:
                reach(proofs[0].tally.trials)
    if job.options.json:
        results = [proof.as_json() | _measure_json(proof, measure) for proof in proofs]
        job.say_json({**results[0], "results": results}, proofs[0].complete)
    elif proofs[0].tally.trials or not job.fault:
        job.console.say(*job.heading(experiment.caption(without="seed")))
        for proof in proofs:
            job.console.say("", name_of(proof.strategy), *_report(job, proof))
    job.outputs.save(experiment)
    if proofs[0].complete and job.outputs.wants_chart:
        job.draw(experiment, _findings(job, proofs))


def _findings(job: Job, proofs: list[Proof]) -> Findings:
    experiment, first = job.experiment, proofs[0]
    if source_of(experiment.puzzle, experiment.plot) == "proof":
        return Findings(counted=CountChart(experiment, first, each_deal(first, job.stop)))
    return Findings(results=list(map(_result, proofs)))


def _result(proof: Proof) -> Result:
    return results_of(proof.game, [proof.strategy], [proof.tally])[0]


def _kinds(proof: Proof, measure: Measure) -> dict[str, int]:
    """How many deals there are of each kind that has any."""
    names = measure.kinds(proof.game.rules) if measure.kinds else ()
    return {
        name: count
        for name, count in zip(names, proof.tally.histograms[measure.key].counts.tolist(), strict=True)
        if count
    }


def _measure_json(proof: Proof, measure: Measure | None) -> dict[str, Any]:
    if not measure:
        return {}
    fields = {measure.column: _kinds(proof, measure)} if measure.kinds else _result(proof).measure_json(measure)
    return fields if proof.complete else dict.fromkeys(fields)


def _report(job: Job, proof: Proof) -> list[str]:
    lines, measure = proof.sentences(), job.experiment.plotted_measure
    if measure and proof.complete:
        if measure.kinds:
            lines += [
                f"{measure.name} {name}: {plural(count, 'deal')}" for name, count in _kinds(proof, measure).items()
            ]
        else:
            lines.append(_result(proof).measure_line(measure))
    if (deal := proof.counterexample) is not None:
        written = job.experiment.puzzle.dealer.forms[0].write(deal, job.base)
        alone = replace(job.experiment, strategies=(proof.strategy.key,), plot="proof")
        _subcommand, *same = command.arguments(alone, "prove")
        show = command.join(["show", *same, "--deal", written])
        how = f"cellmates {show}" if len(show) < LONGEST_COMMAND else "give it to show, as --deal"
        lines += [f"A losing deal: {written}", f"To see it: {how}"]
    return [f"  {line}" for line in lines] + warning_lines(proof.warnings)

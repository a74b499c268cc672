"""`cellmates show`: one trial."""

from typing import Any

from core.cli.job import Job, name_of, warning_lines
from core.model.trial import Trial, play_trial


def run(job: Job) -> None:
    experiment = job.experiment
    strategies = job.strategies()
    trials: list[Trial] = []
    with job.keeping_results():
        for strategy in strategies:
            edits = experiment.deal, experiment.forced
            trials.append(play_trial(experiment.game, strategy, experiment.trial, *edits, stop=job.stop))
    if job.options.json:
        results = [_as_json(trial) for trial in trials]
        first = results[0] if results else {}
        complete = len(trials) == len(strategies)
        job.say_json({**first, "understood": job.understood, "results": results}, complete)
    elif trials:
        job.console.say(*job.heading(f"{experiment.caption()}. {trials[0].name}."))
        for trial in trials:
            story = [*trial.story.lines(job.base), f"{trial.story.verdict(job.base)}."]
            job.console.say("", name_of(trial.strategy), *(f"  {line}" for line in story))
            for line in warning_lines(trial.warnings):
                job.console.say(line)
    job.outputs.save(experiment)
    if trials:
        job.outputs.picture(trials[0])


def _as_json(trial: Trial) -> dict[str, Any]:
    return {
        "strategy": trial.strategy.key,
        "bends_rules": trial.strategy.bends_rules,
        "trial": trial.number,
        "edited": trial.edited,
        "deal": trial.deal,
        "won": trial.won,
        "succeeded": trial.succeeded,
        **trial.story.json_fields(),
        **trial.strategy.reading_json(trial.game),
        "warnings": list(map(str, trial.warnings)),
    }

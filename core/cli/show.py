"""`cellmates show`: one trial."""

from typing import Any

from core.cli.job import Job, name_of, warning_lines
from core.cli.request import read_prisoner
from core.experiments.drawables import MOST_IN_A_QUESTION, Findings, Picture, drawable
from core.experiments.shown import LAST, Shown
from core.model.errors import Refusal
from core.model.settings import Setting, quoted
from core.model.trial import Trial, play_trial


def run(job: Job) -> None:
    experiment = job.experiment
    _check_picture_flags(job)
    view, followed = _view(job), _followed(job)
    step = _step(job)
    strategies = job.strategies()
    trials: list[Trial] = []
    with job.keeping_results():
        for strategy in strategies:
            edits = experiment.deal, experiment.forced
            trials.append(play_trial(experiment.game, strategy, experiment.trial, *edits, followed or 0, job.stop))
    if job.options.json:
        results = [_as_json(trial) for trial in trials]
        first = results[0] if results else {}
        complete = len(trials) == len(strategies)
        job.say_json({**first, "understood": job.understood, "results": results}, complete)
    elif trials:
        caption = experiment.caption(without="" if any(trial.uses_seed for trial in trials) else "seed")
        job.console.say(*job.heading(f"{caption}. {trials[0].name}."))
        for trial in trials:
            story = trial.story(job.base)
            lines = [*story.lines(), f"{story.verdict()}."]
            job.console.say("", name_of(trial.strategy), *(f"  {line}" for line in lines))
            for line in warning_lines(trial.warnings):
                job.console.say(line)
    job.outputs.save(experiment)
    if trials:
        turn = None if followed is None else trials[0].turn(followed)
        picture = drawable(experiment, Shown(view, followed, step), Findings(trials[0], turn))
        assert isinstance(picture, Picture)
        job.outputs.pictures(picture)


def _check_picture_flags(job: Job) -> None:
    options = job.options
    if options.key is not None and not options.question:
        raise Refusal("--key is the answer to a question. Add --question and --picture FILE.")
    if options.question:
        if options.picture is None:
            raise Refusal("--question changes what --picture draws. Add --picture FILE.")
        if job.experiment.rules.prisoners > MOST_IN_A_QUESTION:
            raise Refusal(f"A question shows the whole deal, so it takes up to {MOST_IN_A_QUESTION:,} prisoners.")
    if options.verdict is False and (options.question or options.follow is not None or options.animation is not None):
        raise Refusal("--no-verdict draws the deal alone, so it does not go with --follow, --question or --animation.")
    for flag in ("follow", "view"):
        if getattr(options, flag) is not None and not job.outputs.draws:
            raise Refusal(f"--{flag} is for a figure. Add --picture FILE or --animation FILE.")


def _view(job: Job) -> str:
    typed, puzzle = job.options.view, job.experiment.puzzle
    if typed is None:
        return ""
    views = puzzle.extras.views
    if (view := str(typed).strip().lower()) in views:
        return view
    choice = f"Choose {' or '.join(views)}." if views else "It has only one, so leave --view out."
    raise Refusal(f"The {puzzle.key} puzzle has no view {quoted(typed)}. {choice}")


def _followed(job: Job) -> int | None:
    typed = job.options.follow
    return None if typed is None else read_prisoner("--follow", typed, job.experiment.rules.prisoners, job.base)


def _step(job: Job) -> int:
    if job.options.step is None:
        return LAST
    if job.options.follow is None:
        raise Refusal("--step is a moment of one prisoner's turn. Add --follow PRISONER.")
    return int(Setting("--step", "", "", int, 0, 0, job.experiment.rules.prisoners).read(job.options.step))


def _as_json(trial: Trial) -> dict[str, Any]:
    return {
        "strategy": trial.strategy.key,
        "bends_rules": trial.strategy.bends_rules,
        "trial": trial.number,
        "edited": trial.edited,
        "deal": trial.deal,
        "won": trial.won,
        "succeeded": trial.succeeded,
        **trial.story(base=0).json_fields(),
        **trial.strategy.reading_json(trial.game),
        "warnings": list(map(str, trial.warnings)),
    }

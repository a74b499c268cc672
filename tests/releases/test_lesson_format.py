"""A lesson of format 1 is read by every later release as it was by the first. Its files must never change."""

import json
from dataclasses import asdict
from pathlib import Path

from core.files import lesson_file
from tests.support import ROOT

FOLDER = ROOT / "tests" / "data" / "lesson-format-1"


def described(step):
    experiment = step.experiment
    return step.as_json() | {
        "settings": experiment.applied,
        "strategies": [Path(name).name for name in experiment.strategies],
        **{name: getattr(experiment, name) for name in ("seed", "trials", "trial", "watch", "deal", "band")},
        "figure": experiment.statistic,
        "forced_mistakes": sorted(experiment.forced),
        "table": experiment.table and experiment.table.lines(),
        "sweep": experiment.sweep and [*experiment.sweep, experiment.sweep_trials],
        "shown": asdict(step.shown),
        "task": step.finished.task._asdict(),
        "recall": step.recalls,
    }


def known_part(now, then):
    """A later release may have more fields."""
    return {key: known_part(now[key], then[key]) for key in then} if isinstance(then, dict) else now


def test_each_step_is_read_as_it_was():
    lesson = lesson_file.read(FOLDER / "lesson.toml")
    assert (lesson.title, lesson.base, lesson.strategy_files) == ("Every key", 0, [str(FOLDER / "mine.py")])
    expected = json.loads((FOLDER / "steps.json").read_text("utf-8"))
    for step, then in zip(lesson.steps, expected, strict=True):
        assert known_part(json.loads(json.dumps(described(step))), then) == then

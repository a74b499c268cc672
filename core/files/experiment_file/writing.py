"""From an `Experiment` to a file's text."""

import os
import re
import textwrap
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import tomli_w

from core.experiments.experiment import Experiment
from core.files import disk
from core.files.experiment_file.keys import FORMAT, SWEEP_KEYS
from core.files.experiment_file.reading import loads
from core.model.errors import Refusal
from core.model.settings import TRIALS
from core.model.strategy_file import StrategyFile, is_file

_FROM_ZERO = "# Counted from 0."
_STRING = r"\"{3}.*?\"{3}|'{3}.*?'{3}|\"(?:\\.|[^\"\\\n])*\"|'[^'\n]*'"
_STRING_OR_COMMENT = re.compile(_STRING + r"|(?P<comment>#[^\n]*)", re.DOTALL)
_CONTROL_CHARACTER = re.compile(r"[\x00-\x1f\x7f]")


def write(path: str | Path, experiment: Experiment) -> None:
    try:
        data = (_comments_in(path) + dumps(experiment, Path(path).parent)).encode()
    except UnicodeError:
        raise Refusal(f"Cannot write {path}: the title or a strategy file's name is not valid Unicode.") from None
    disk.write_whole(path, data)


def _comments_in(path: str | Path) -> str:
    """What someone noted in the experiment that is being saved over. It moves to the top."""
    try:
        text = disk.read_text(path) if os.path.isfile(path) else ""
        loads(text)
    except Refusal:
        return ""
    comments = (found["comment"] for found in _STRING_OR_COMMENT.finditer(text))
    notes = (comment for comment in comments if comment and comment != _FROM_ZERO)
    return "".join(_CONTROL_CHARACTER.sub(" ", note) + "\n" for note in notes)


def dumps(experiment: Experiment, folder: str | Path | None = None) -> str:
    text = _lines(_top(experiment, folder))
    if experiment.settings:
        text += "\n[settings]\n" + _lines(experiment.settings)
    if sweep := _sweep(experiment):
        text += "\n[sweep]\n" + _lines(sweep)
    return text


def _top(experiment: Experiment, folder: str | Path | None) -> dict[str, Any]:
    """A key that would only repeat its default is left out."""
    top = {
        "format": FORMAT,
        "title": experiment.title or None,
        "description": experiment.description or None,
        "puzzle": experiment.key,
        "strategies": [_written_strategy(name, folder) for name in experiment.strategies],
        "trials": experiment.trials,
        "seed": experiment.seed,
        "plot": experiment.plot if experiment.sweep or experiment.plot != "convergence" else None,
        "figure": experiment.statistic if experiment.statistic != experiment.puzzle.extras.statistic else None,
        "band": experiment.band if experiment.band != "wilson" else None,
        "watch": _written_strategy(experiment.watch, folder) or None,
        "trial": experiment.trial if experiment.trial != 1 else None,
        "deal": experiment.deal,
        "forced_mistakes": sorted(experiment.forced) or None,
    }
    return {key: value for key, value in top.items() if value is not None}


def _sweep(experiment: Experiment) -> dict[str, Any]:
    sweep: dict[str, Any] = {}
    if experiment.sweep:
        sweep.update(zip(SWEEP_KEYS, experiment.sweep, strict=False))
    if experiment.sweep or experiment.sweep_trials != TRIALS.default:
        sweep["trials"] = experiment.sweep_trials
    return sweep


def _lines(section: Mapping[str, Any]) -> str:
    return "".join(_line(key, value) for key, value in section.items())


def _line(key: str, value: Any) -> str:
    if not isinstance(value, list | tuple):
        return tomli_w.dumps({key: value})
    # tomli_w would give each item a line of its own.
    if isinstance(value[0], str):
        return f"{key} = [{', '.join(map(_string, value))}]\n"
    return f"{key} = [{_numbers(value)}]  {_FROM_ZERO}\n"


def _string(text: str) -> str:
    """Quoted and escaped."""
    return tomli_w.dumps({"x": text}).removeprefix("x = ").removesuffix("\n")


def _numbers(numbers: Sequence[int]) -> str:
    rows = textwrap.wrap(", ".join(map(str, numbers)), 90)
    if len(rows) == 1:
        return rows[0]
    return "".join(f"\n    {row}" for row in rows) + "\n"


def _written_strategy(name: str, folder: str | Path | None) -> str:
    if not is_file(name):
        return name
    file = StrategyFile.named(name)
    return str(file._replace(path=_written_path(file.path, folder)))


def _written_path(path: str, folder: str | Path | None) -> str:
    """A file in or beside the experiment's folder is likely to move with it. Any other is not."""
    whole = Path(os.path.abspath(path))
    if folder is None:
        return whole.as_posix()
    home = Path(os.path.abspath(folder))
    parent_is_root = len(home.parts) <= 2
    neighbourhood = home if parent_is_root else home.parent
    if not whole.is_relative_to(neighbourhood):
        return whole.as_posix()
    relative = Path(os.path.relpath(whole, home)).as_posix()
    if "\\" in relative:  # It would be read back as a separator.
        return whole.as_posix()
    return f"./{relative}" if re.match(r"[~\s]", relative) else relative

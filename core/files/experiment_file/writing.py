"""From an `Experiment` to the text of a new file."""

import json
import os
import re
import textwrap
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from core.experiments.experiment import Experiment
from core.files.experiment_file.keys import FORMAT, SWEEP_KEYS
from core.model.settings import TRIALS
from core.model.strategy_file import StrategyFile, is_file
from core.model.table import Table

FROM_ZERO = "  # Counted from 0."
_TABLE_HEADING = "# The hats seen: what each prisoner then says. Colours count from 0, and - is a blank."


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
        "strategies": [written_strategy(name, folder) for name in experiment.strategies],
        "trials": experiment.trials,
        "seed": experiment.seed,
        "plot": experiment.plot if experiment.sweep or experiment.plot != "convergence" else None,
        "figure": experiment.statistic if experiment.statistic != experiment.puzzle.extras.statistic else None,
        "band": experiment.band if experiment.band != "wilson" else None,
        "watch": written_strategy(experiment.watch, folder) or None,
        "trial": experiment.trial if experiment.trial != 1 else None,
        "deal": experiment.deal,
        "forced_mistakes": sorted(experiment.forced) or None,
        "table": experiment.table,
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
    return f"{key} = {toml_value(value)}{remark_on(value)}\n"


def remark_on(value: Any) -> str:
    is_numbers = isinstance(value, list | tuple) and not isinstance(value[0], str)
    return FROM_ZERO if is_numbers else ""


def toml_value(value: Any) -> str:
    if isinstance(value, Table):
        return "\n".join(['"""', _TABLE_HEADING, *value.lines(), '"""'])
    if not isinstance(value, list | tuple):
        # JSON's escapes are also TOML's. tomlkit uses a newer one, which tomllib cannot read.
        return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")
    if isinstance(value[0], str):
        return f"[{', '.join(map(toml_value, value))}]"
    return f"[{_numbers(value)}]"


def _numbers(numbers: Sequence[int]) -> str:
    rows = textwrap.wrap(", ".join(map(str, numbers)), 90)
    if len(rows) == 1:
        return rows[0]
    return "".join(f"\n    {row}" for row in rows) + "\n"


def written_strategy(name: str, folder: str | Path | None) -> str:
    if not is_file(name):
        return name
    file = StrategyFile.named(name)
    return str(file._replace(path=written_path(file.path, folder)))


def written_path(path: str, folder: str | Path | None) -> str:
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

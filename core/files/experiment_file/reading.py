"""From a file's text to an `Experiment`."""

import contextlib
import os
import re
from dataclasses import replace
from pathlib import Path
from typing import Any

from core.experiments.experiment import Experiment
from core.experiments.vary import Vary, make_vary, parse_vary
from core.files import disk
from core.files.experiment_file.keys import Sections, sections_of
from core.model.errors import Refusal
from core.model.puzzle import Puzzle
from core.model.settings import TRIALS, Setting, Values, quoted
from core.model.strategy_file import StrategyFile, is_file
from core.model.table import TABLE_KEY
from core.parsing import loose_toml
from core.puzzles import catalog

_FORCED_MISTAKE = Setting("forced_mistakes", "", "", int, 0)


def read(path: str | Path) -> Experiment:
    return loads(disk.read_text(path), str(path), Path(path).parent)


def loads(text: str, name: str = "the file", folder: str | Path | None = None) -> Experiment:
    """Strategy files are named relative to `folder`. They are not opened."""
    try:
        return experiment_of_sections(sections_of(loose_toml.parse(text)), folder or "")
    except Refusal as refusal:
        raise Refusal(f"In {name}: {refusal}") from None


def read_strategy(name: str, folder: str | Path) -> str:
    if not is_file(name):
        return name
    if re.search(r"[\x00-\x1f]", name):
        raise Refusal(f"The path {name[:60]!r} has a backslash between double quotes. Write / in its place.")
    file = StrategyFile.named(name)
    path = file.path
    if not os.path.isabs(path):
        path = path.replace("\\", "/")
    whole = os.path.abspath(os.path.join(folder, os.path.expanduser(path)))
    return str(file._replace(path=whole))


def experiment_of_sections(sections: Sections, folder: str | Path) -> Experiment:
    top = sections.top
    puzzle = _puzzle(top)
    names = [words_of("strategies", name) for name in items_of(top.get("strategies", []))]
    if "table" in top and puzzle.extras.tables and not names:
        names = [TABLE_KEY]
    vary = _vary(puzzle, sections.sweep)
    fields = _plain_fields(sections, swept=vary is not None)
    strategies = tuple(read_strategy(name, folder) for name in names)
    experiment = Experiment(puzzle.key, {}, strategies, sweep=vary, **fields)
    if "table" in top:
        experiment = experiment.with_typed_table(_table_text(top["table"]))
    if "watch" in top:
        experiment = _with_watch(experiment, top["watch"], folder)
    if "deal" in top:
        experiment = _with_deal(experiment, sections.settings, top["deal"])
    else:
        experiment = replace(experiment, settings=sections.settings)
    forced = items_of(top.get("forced_mistakes", []))
    return replace(experiment, forced=frozenset(map(_FORCED_MISTAKE.parse, forced)))


def _puzzle(top: dict[str, Any]) -> Puzzle[Any]:
    if "puzzle" not in top:
        keys = ", ".join(catalog.KEYS)
        raise Refusal(f'No puzzle is named. Add a line such as puzzle = "{catalog.KEYS[0]}" (one of {keys}).')
    return catalog.puzzle(words_of("puzzle", top["puzzle"]))


def _plain_fields(sections: Sections, swept: bool) -> dict[str, Any]:
    """Those that `Experiment` reads and checks for itself."""
    top = sections.top
    fields: dict[str, Any] = {key: top[key] for key in ("trials", "seed", "trial") if key in top}
    fields |= {key: words_of(key, top[key]) for key in ("title", "description", "plot", "band") if key in top}
    if "figure" in top:
        fields["statistic"] = words_of("figure", top["figure"])
    sweep_trials = TRIALS.default
    if swept:
        fields.setdefault("plot", "sweep")
        sweep_trials = top.get("trials", sweep_trials)
    fields["sweep_trials"] = sections.sweep.get("trials", sweep_trials)
    return fields


def words_of(key: str, value: object) -> str:
    if isinstance(value, list | dict | bool):
        raise Refusal(f"{key} must be text between quotation marks, not {quoted(value)}.")
    return str(value)


def _table_text(value: object) -> str:
    """Its rows may also be a list."""
    if isinstance(value, dict):
        raise Refusal('Write the table as table = """, then a row on each line, and then """ again.')
    rows = value if isinstance(value, list) else [value]
    return "\n".join(words_of("Each row of table", row) for row in rows)


def items_of(value: object) -> list[Any]:
    """A list, one item alone, or items in one text with commas between them."""
    if isinstance(value, str):
        return [item for item in value.split(",") if item.strip()]
    return value if isinstance(value, list) else [value]


def _vary(puzzle: Puzzle[Any], sweep: dict[str, Any]) -> Vary | None:
    given = set(sweep) - {"trials"}
    if not given:
        return None
    name = words_of("vary", sweep.get("vary", ""))
    if "=" in name:
        if given != {"vary"}:
            raise Refusal("The sweep's range is given twice: in vary, and by first, last or step. Keep one of them.")
        return parse_vary(puzzle, name)
    if missing := [key for key in ("vary", "first", "last") if key not in given]:
        example = 'vary = "prisoners", first = 2 and last = 20'
        raise Refusal(f"The sweep has no {' or '.join(missing)}. Under [sweep], write lines such as {example}.")
    return make_vary(puzzle, name, sweep["first"], sweep["last"], sweep.get("step"))


def _with_watch(experiment: Experiment, typed: object, folder: str | Path) -> Experiment:
    name = read_strategy(words_of("watch", typed), folder)
    watch = catalog.strategy_key(experiment.puzzle, name)
    if watch not in experiment.strategies:
        raise Refusal(f"watch names {quoted(typed)}, which is not among the strategies.")
    return replace(experiment, watch=watch)


def _with_deal(experiment: Experiment, settings: Values, deal: object) -> Experiment:
    if isinstance(deal, list):
        if all(type(number) is int for number in deal):
            with contextlib.suppress(Refusal):
                return replace(experiment, settings=settings, deal=tuple(deal))
        deal = " ".join(words_of("Each entry of deal", entry) for entry in deal)
    experiment, _understood = experiment.with_typed_deal(words_of("deal", deal), settings)
    return experiment

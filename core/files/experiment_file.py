"""Reads and writes experiment files. Whatever format 1 reads today, every later release must read alike."""

import contextlib
import os
import re
from dataclasses import replace
from pathlib import Path
from typing import Any

from core.experiments.experiment import Experiment
from core.experiments.vary import Vary, make_vary, parse_vary
from core.files import disk
from core.files.keys import (
    FORMAT,
    SWEEP_RANGE,
    Keys,
    as_text,
    differences,
    experiment_keys,
    heading_of,
    items_of,
    name_in_experiment,
    toml_lines,
)
from core.model.errors import Refusal
from core.model.puzzle import Puzzle
from core.model.settings import TRIALS, Setting, Values, quoted
from core.model.strategy_file import StrategyFile, is_file
from core.model.table_kind import AnyTable
from core.model.table_strategy import TABLE_KEY
from core.parsing import loose_toml
from core.puzzles import catalog

Folder = str | Path | None

MOST_CORRECTIONS = 5  # Rounds of reading back and correcting: a change to one key may move another's default.

_FORCED_MISTAKE = Setting("forced_mistakes", "", "", int, 0)
# The keys that are read in the light of others. A deal typed as text even supplies some settings.
_DEPENDENT_KEYS = ("watch", "deal", *catalog.SETTINGS)


# Reading.


def read(path: str | Path) -> Experiment:
    return loads(disk.read_text(path), str(path), Path(path).parent)


def loads(text: str, name: str = "the file", folder: Folder = None) -> Experiment:
    """The experiment in a file's text. Strategy files are named relative to `folder`, and are not opened."""
    try:
        return from_keys(keys_in(text), folder)
    except Refusal as refusal:
        raise Refusal(f"In {name}: {refusal}") from None


def keys_in(text: str) -> Keys:
    """The keys that a file's text states, with their values as they were typed."""
    return experiment_keys(loose_toml.parse(text))


def from_keys(keys: Keys, folder: Folder) -> Experiment:
    puzzle = _puzzle(keys)
    names = [as_text("strategies", name) for name in items_of(keys.get("strategies", []))]
    if "table" in keys and puzzle.extras.tables and not names:
        names = [TABLE_KEY]
    vary = _vary(puzzle, keys)
    strategies = tuple(read_strategy(name, folder) for name in names)
    experiment = Experiment(puzzle.key, {}, strategies, sweep=vary, **_plain_fields(keys, swept=vary is not None))
    settings = {name: value for name, value in keys.items() if heading_of(name) == "settings"}
    if "table" in keys:
        experiment = _with_table(experiment, settings, keys["table"])
    if "watch" in keys:
        experiment = _with_watch(experiment, keys["watch"], folder)
    if "deal" in keys:
        experiment = _with_deal(experiment, settings, keys["deal"])
    else:
        experiment = replace(experiment, settings=settings)
    if not names:  # The default must fit the settings.
        experiment = replace(experiment, strategies=())
    forced = items_of(keys.get("forced_mistakes", []))
    return replace(experiment, forced=frozenset(map(_FORCED_MISTAKE.parse, forced)))


def _puzzle(keys: Keys) -> Puzzle[Any]:
    if "puzzle" not in keys:
        choices = ", ".join(catalog.KEYS)
        raise Refusal(f'No puzzle is named. Add a line such as puzzle = "{catalog.KEYS[0]}" (one of {choices}).')
    return catalog.puzzle(as_text("puzzle", keys["puzzle"]))


def _plain_fields(keys: Keys, swept: bool) -> dict[str, Any]:
    """The fields that `Experiment` reads and checks for itself."""
    fields: dict[str, Any] = {name: keys[name] for name in ("trials", "seed", "trial") if name in keys}
    fields |= {name: as_text(name, keys[name]) for name in ("title", "description", "plot", "band") if name in keys}
    if "figure" in keys:
        fields["statistic"] = as_text("figure", keys["figure"])
    sweep_trials = TRIALS.default
    if swept:
        fields.setdefault("plot", "sweep")
        sweep_trials = keys.get("trials", sweep_trials)
    fields["sweep_trials"] = keys.get("sweep.trials", sweep_trials)
    return fields


def _vary(puzzle: Puzzle[Any], keys: Keys) -> Vary | None:
    given = {name.removeprefix("sweep."): keys[name] for name in SWEEP_RANGE if name in keys}
    if not given:
        return None
    name = as_text("vary", given.get("vary", ""))
    if "=" in name:
        if len(given) > 1:
            raise Refusal("The sweep's range is given twice: in vary, and by first, last or step. Keep one of them.")
        return parse_vary(puzzle, name)
    if missing := [key for key in ("vary", "first", "last") if key not in given]:
        example = 'vary = "prisoners", first = 2 and last = 20'
        raise Refusal(f"The sweep has no {' or '.join(missing)}. Under [sweep], write lines such as {example}.")
    return make_vary(puzzle, name, given["first"], given["last"], given.get("step"))


def _with_table(experiment: Experiment, settings: Values, table: object) -> Experiment:
    if isinstance(table, AnyTable):  # A step has inherited it.
        return replace(experiment, table=table)
    if isinstance(table, dict):
        raise Refusal('Write the table as table = """, then a row on each line, and then """ again.')
    rows = table if isinstance(table, list) else [table]
    return experiment.with_typed_table("\n".join(as_text("Each row of table", row) for row in rows), settings)


def _with_watch(experiment: Experiment, typed: object, folder: Folder) -> Experiment:
    name = read_strategy(as_text("watch", typed), folder)
    watch = catalog.strategy_key(experiment.puzzle, name)
    if watch not in experiment.strategies:
        raise Refusal(f"watch names {quoted(typed)}, which is not among the strategies.")
    return replace(experiment, watch=watch)


def _with_deal(experiment: Experiment, settings: Values, deal: object) -> Experiment:
    if isinstance(deal, list):
        if all(type(number) is int for number in deal):
            with contextlib.suppress(Refusal):
                return replace(experiment, settings=settings, deal=tuple(deal))
        deal = " ".join(as_text("Each entry of deal", entry) for entry in deal)
    experiment, _understood = experiment.with_typed_deal(as_text("deal", deal), settings)
    return experiment


# Writing.


def dumps(
    experiment: Experiment,
    folder: Folder = None,
    original: str = "",
    typed_in: Folder = None,
    drawn_seed: int | None = None,
) -> str:
    """The text of a file in `folder`. Refuses unless it reads back the same.

    `original` is the text that was opened, whose relative paths start from `typed_in`. It is mended into strict
    TOML, and edited only where the experiment differs. If it has no seed, it gains one, unless the experiment still
    has the `drawn_seed` that it was opened with.
    """
    wanted = to_keys(experiment, folder)
    try:
        if original and experiment.seed == drawn_seed and "seed" not in keys_in(original):
            del wanted["seed"]
        text = _edited(original, wanted, folder, typed_in or folder) if original else toml_lines(wanted)
        disk.check_text(text)
        if _misread(text, wanted, folder):
            raise Refusal("It would not read back the same.")
    except Refusal as refusal:
        raise Refusal(f"The experiment cannot be saved, as it could not be opened again. {refusal}") from None
    return text


def to_keys(experiment: Experiment, folder: Folder, defaults: bool = False) -> Keys:
    """The keys of a file in `folder`. Unless `defaults`, any that would only repeat its default is left out."""
    keys: Keys = {
        "format": FORMAT,
        "title": experiment.title,
        "description": experiment.description,
        "puzzle": experiment.key,
        "strategies": [written_strategy(name, folder) for name in experiment.strategies],
        "trials": experiment.trials,
        "seed": experiment.seed,
        "plot": experiment.plot,
        "figure": experiment.statistic,
        "band": experiment.band,
        "watch": written_strategy(experiment.watch, folder),
        "trial": experiment.trial,
        "deal": list(experiment.deal or ()),
        "forced_mistakes": sorted(experiment.forced),
        "table": experiment.table,
        **experiment.settings,
        **dict(zip(SWEEP_RANGE, experiment.sweep or (), strict=False)),
        "sweep.trials": experiment.sweep_trials,
    }
    usual: Keys = {"figure": experiment.puzzle.extras.statistic, "band": "wilson", "trial": 1}
    if not experiment.sweep:
        usual |= {"plot": "convergence", "sweep.trials": TRIALS.default}
    stated = {name: value for name, value in keys.items() if value not in (None, "", [])}
    return {name: value for name, value in stated.items() if defaults or value != usual.get(name)}


def changed_keys(old: Experiment, new: Experiment) -> list[str]:
    """The keys in which two experiments differ, in words for a message."""
    names = differences(to_keys(old, None, defaults=True), to_keys(new, None, defaults=True))
    return [f"the sweep's {name.removeprefix('sweep.')}" if heading_of(name) == "sweep" else name for name in names]


def _misread(text: str, wanted: Keys, folder: Folder) -> Keys:
    """The changes that a text still needs, to be read as `wanted`."""
    read = to_keys(from_keys(keys_in(text), folder), folder)
    if "seed" not in wanted:  # Each reading draws its own.
        del read["seed"]
    return differences(read, wanted)


def _edited(original: str, wanted: Keys, folder: Folder, typed_in: Folder) -> str:
    """Tries the fewest changes first, and states more keys afresh only if those would be refused or misread."""
    text = loose_toml.mend(original)
    changes = _misread(text, wanted, typed_in)
    for restated in ((), _DEPENDENT_KEYS, ("table",)):
        with contextlib.suppress(Refusal):
            return _corrected(text, changes | {name: wanted.get(name) for name in restated}, wanted, folder)
    return _corrected(text, dict.fromkeys(keys_in(text)) | wanted, wanted, folder)


def _corrected(text: str, changes: Keys, wanted: Keys, folder: Folder) -> str:
    for _ in range(MOST_CORRECTIONS):
        if changes:
            from core.files.toml_editor import edit  # tomlkit is slow to import.

            text = edit(text, with_whole_range(changes, wanted, keys_in(text)), name_in_experiment)
        changes = _misread(text, wanted, folder)
        if not changes:
            return text
    raise Refusal("It would not read back the same.")


def with_whole_range(changes: Keys, wanted: Keys, stated: Keys) -> Keys:
    """`changes`, with any change to the sweep's range made in the form that the file uses: four keys, or one."""
    if not changes.keys() & SWEEP_RANGE:
        return changes
    whole = {name: wanted.get(name) for name in SWEEP_RANGE}
    if "vary" in wanted and "sweep.first" not in stated:
        whole = dict.fromkeys(SWEEP_RANGE) | {"vary": str(Vary(*(wanted[name] for name in SWEEP_RANGE)))}
    return changes | whole


# Paths.


def read_strategy(name: str, folder: Folder) -> str:
    """A strategy as it was typed in `folder`, with any file by its full path."""
    if not is_file(name):
        return name
    file = StrategyFile.named(name)
    return str(file._replace(path=read_path(file.path, folder)))


def read_path(typed: str, folder: Folder) -> str:
    """The full path of one that was typed in a file in `folder`."""
    if re.search(r"[\x00-\x1f]", typed):
        raise Refusal(f"The path {typed[:60]!r} has a backslash between double quotes. Write / in its place.")
    path = typed if os.path.isabs(typed) else typed.replace("\\", "/")
    return os.path.abspath(os.path.join(folder or "", os.path.expanduser(path)))


def written_strategy(name: str, folder: Folder) -> str:
    """A strategy as a file in `folder` should name it."""
    if not is_file(name):
        return name
    file = StrategyFile.named(name)
    return str(file._replace(path=written_path(file.path, folder)))


def written_path(path: str, folder: Folder) -> str:
    """A relative path for a file in or beside `folder`, which is likely to move with it, and otherwise a full one."""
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

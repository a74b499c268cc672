"""Experiments as TOML files. Whatever format 1 reads today, every later release must read alike."""

import contextlib
import os
import re
import textwrap
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import tomli_w

from core.experiments.experiment import Experiment
from core.experiments.vary import Vary, make_vary, parse_vary
from core.files import disk
from core.model.errors import Refusal
from core.model.puzzle import Puzzle
from core.model.settings import TRIALS, Setting, Values, quoted, suggestion
from core.model.strategy_file import StrategyFile, is_file
from core.parsing import loose_toml
from core.puzzles import catalog

FORMAT = 1
KEYS = (
    *("format", "title", "description", "puzzle", "strategies", "trials", "seed"),
    *("plot", "figure", "band", "watch", "trial", "deal", "forced_mistakes", "settings", "sweep"),
)
SWEEP_KEYS = ("vary", "first", "last", "step", "trials")

_SPELLINGS = {"strategy": "strategies"} | {
    alias: one.name for one in catalog.SETTINGS.values() for alias in one.aliases
}
_FROM_ZERO = "# Counted from 0."
_STRING_OR_COMMENT = re.compile(r"\"{3}.*?\"{3}|'{3}.*?'{3}|\"(?:\\.|[^\"\\\n])*\"|'[^'\n]*'|(#[^\n]*)", re.DOTALL)


def read(path: str | Path) -> Experiment:
    return loads(disk.read_text(path), str(path), Path(path).parent)


def loads(text: str, name: str = "the file", folder: str | Path | None = None) -> Experiment:
    """Strategy files are named relative to `folder`. They are not opened."""
    try:
        return _experiment(loose_toml.parse(text), folder or "")
    except Refusal as refusal:
        raise Refusal(f"In {name}: {refusal}") from None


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
    notes = (found[1] for found in _STRING_OR_COMMENT.finditer(text))
    return "".join(re.sub(r"[\x00-\x1f\x7f]", " ", note) + "\n" for note in notes if note and note != _FROM_ZERO)


def dumps(experiment: Experiment, folder: str | Path | None = None) -> str:
    vary = experiment.sweep
    top = {
        "format": FORMAT,
        "title": experiment.title or None,
        "description": experiment.description or None,
        "puzzle": experiment.key,
        "strategies": [_written_strategy(name, folder) for name in experiment.strategies],
        "trials": experiment.trials,
        "seed": experiment.seed,
        "plot": experiment.plot if vary or experiment.plot != "convergence" else None,
        "figure": experiment.statistic if experiment.statistic != experiment.puzzle.extras.statistic else None,
        "band": experiment.band if experiment.band != "wilson" else None,
        "watch": _written_strategy(experiment.watch, folder) or None,
        "trial": experiment.trial if experiment.trial != 1 else None,
        "deal": experiment.deal,
        "forced_mistakes": sorted(experiment.forced) or None,
    }
    sweep: dict[str, Any] = dict(zip(SWEEP_KEYS, vary or (), strict=False))
    if vary or experiment.sweep_trials != TRIALS.default:
        sweep["trials"] = experiment.sweep_trials
    tables = {"": top, "\n[settings]\n": experiment.settings, "\n[sweep]\n": sweep}
    return "".join(heading + "".join(_lines(table)) for heading, table in tables.items() if table)


def _lines(table: Mapping[str, Any]) -> Iterator[str]:
    for key, value in table.items():
        if not isinstance(value, list | tuple):
            yield "" if value is None else tomli_w.dumps({key: value})
        elif isinstance(value[0], str):  # tomli_w would give each item a line of its own.
            yield f"{key} = [{', '.join(tomli_w.dumps({'x': item})[4:-1] for item in value)}]\n"
        else:
            rows = textwrap.wrap(", ".join(map(str, value)), 90)
            inside = rows[0] if len(rows) == 1 else "".join(f"\n    {row}" for row in rows) + "\n"
            yield f"{key} = [{inside}]  {_FROM_ZERO}\n"


def _written_strategy(name: str, folder: str | Path | None) -> str:
    if not is_file(name):
        return name
    file = StrategyFile.named(name)
    return str(file._replace(path=_written_path(file.path, folder)))


def _written_path(path: str, folder: str | Path | None) -> str:
    """A file in or beside the experiment's folder is likely to move with it. Any other is not."""
    whole = Path(os.path.abspath(path))
    if folder is not None:
        home = Path(os.path.abspath(folder))
        if whole.is_relative_to(home) or (whole.is_relative_to(home.parent) and len(home.parts) > 2):
            near = Path(os.path.relpath(whole, home)).as_posix()
            if "\\" not in near:
                return f"./{near}" if re.match(r"[~\s]", near) else near
    return whole.as_posix()


def _read_strategy(name: str, folder: str | Path) -> str:
    if not is_file(name):
        return name
    if re.search(r"[\x00-\x1f]", name):
        raise Refusal(f"The path {name[:60]!r} has a backslash between double quotes. Write / in its place.")
    path, function = StrategyFile.named(name)
    path = os.path.expanduser(path if os.path.isabs(path) else path.replace("\\", "/"))
    return str(StrategyFile(os.path.abspath(os.path.join(folder, path)), function))


def _experiment(document: dict[str, Any], folder: str | Path) -> Experiment:
    _check_format(document)
    top, settings, sweep = _sorted_out(document)
    if "puzzle" not in top:
        keys = ", ".join(catalog.KEYS)
        raise Refusal(f'No puzzle is named. Add a line such as puzzle = "{catalog.KEYS[0]}" (one of {keys}).')
    puzzle = catalog.puzzle(_words("puzzle", top["puzzle"]))
    names = [_words("strategies", name) for name in _items(top.get("strategies", []))]
    vary = _vary(puzzle, sweep)
    fields: dict[str, Any] = {key: top[key] for key in ("trials", "seed", "trial") if key in top}
    fields |= {key: _words(key, top[key]) for key in ("title", "description", "plot", "band") if key in top}
    if "figure" in top:
        fields["statistic"] = _words("figure", top["figure"])
    if vary:
        fields.setdefault("plot", "sweep")
    fields["sweep_trials"] = sweep.get("trials", top["trials"] if vary and "trials" in top else TRIALS.default)
    strategies = tuple(_read_strategy(name, folder) for name in names)
    bare = Experiment(puzzle.key, {}, strategies, sweep=vary, **fields)
    if "watch" in top:
        watch = catalog.strategy_key(puzzle, _read_strategy(_words("watch", top["watch"]), folder))
        if watch not in bare.strategies:
            raise Refusal(f"watch names {quoted(top['watch'])}, which is not among the strategies.")
        bare = replace(bare, watch=watch)
    experiment = _with_deal(bare, settings, top["deal"]) if "deal" in top else replace(bare, settings=settings)
    prisoner = Setting("forced_mistakes", "", "", int, 0)
    return replace(experiment, forced=frozenset(map(prisoner.parse, _items(top.get("forced_mistakes", [])))))


def _check_format(document: dict[str, Any]) -> None:
    """Before anything else, since a newer format may have other keys."""
    for key, raw in document.items():
        if _spelt(key) == "format" and (number := Setting("format", "", "", int, FORMAT).parse(raw)) != FORMAT:
            if number < FORMAT:
                raise Refusal(f"There is no format {number}. Write format = {FORMAT}.")
            raise Refusal(f"This is format {number}, and this Cellmates reads only format {FORMAT}. Get a newer one.")


def _spelt(key: str) -> str:
    key = re.sub(r"[\s-]+", "_", key.strip().lower())
    return _SPELLINGS.get(key, key)


def _sorted_out(document: dict[str, Any]) -> tuple[dict[str, Any], dict[str, Any], dict[str, Any]]:
    """The main keys, the settings and the sweep. A line added at the end of a file lands under whichever
    heading came last, so a key is known by its name, wherever it stands."""
    top: dict[str, Any] = {}
    settings: dict[str, Any] = {}
    sweep: dict[str, Any] = {}

    def place(pairs: Iterable[tuple[str, Any]], heading: str) -> None:
        for typed, value in pairs:
            key = _spelt(typed)
            if key in ("settings", "sweep") and isinstance(value, dict) and not heading:
                place(value.items(), key)
                continue
            if key == "settings":
                raise Refusal("Write [settings] on a line of its own, with one setting a line below it.")
            if key in ("sweep", "vary") or (heading == "sweep" and key in SWEEP_KEYS):
                table, key = sweep, "vary" if key == "sweep" else key
            elif key in KEYS or key in catalog.SETTINGS:
                table = top if key in KEYS else settings
            elif key in SWEEP_KEYS:
                raise Refusal(f"{key} belongs under the heading [sweep].")
            else:
                own = {"": KEYS, "settings": tuple(catalog.SETTINGS), "sweep": SWEEP_KEYS}[heading]
                hint = suggestion(key, [*own, *KEYS, *catalog.SETTINGS], otherwise=suggestion(key, own))
                raise Refusal(f"There is no key {quoted(typed)}. {hint}")
            if key in table:
                raise Refusal(f"{key} is given twice. Keep one of them.")
            table[key] = value

    place(document.items(), "")
    _check_format(top)
    return top, settings, sweep


def _words(key: str, value: object) -> str:
    if isinstance(value, list | dict | bool):
        raise Refusal(f"{key} must be text between quotation marks, not {quoted(value)}.")
    return str(value)


def _items(value: object) -> list[Any]:
    """A list, one item alone, or items in one text with commas between them."""
    if isinstance(value, str):
        return [item for item in value.split(",") if item.strip()]
    return value if isinstance(value, list) else [value]


def _vary(puzzle: Puzzle[Any], sweep: dict[str, Any]) -> Vary | None:
    given = set(sweep) - {"trials"}
    if not given:
        return None
    name = _words("vary", sweep.get("vary", ""))
    if "=" in name:
        if given != {"vary"}:
            raise Refusal("The sweep's range is given twice: in vary, and by first, last or step. Keep one of them.")
        return parse_vary(puzzle, name)
    if missing := [key for key in ("vary", "first", "last") if key not in given]:
        example = 'vary = "prisoners", first = 2 and last = 20'
        raise Refusal(f"The sweep has no {' or '.join(missing)}. Under [sweep], write lines such as {example}.")
    return make_vary(puzzle, name, sweep["first"], sweep["last"], sweep.get("step"))


def _with_deal(experiment: Experiment, settings: Values, deal: object) -> Experiment:
    if isinstance(deal, list):
        if all(type(number) is int for number in deal):
            with contextlib.suppress(Refusal):
                return replace(experiment, settings=settings, deal=tuple(deal))
        deal = " ".join(_words("Each entry of deal", entry) for entry in deal)
    return experiment.with_typed_deal(_words("deal", deal), settings)[0]

"""The one list of puzzles, and finding things in it by the names that users type."""

import re
from typing import Any

from core.model.errors import Refusal
from core.model.puzzle import Puzzle
from core.model.settings import Setting, nearest, quoted
from core.model.strategy import Strategy
from core.puzzles.boxes.puzzle import BoxesPuzzle
from core.puzzles.hats.puzzle import HatsPuzzle
from core.puzzles.line.puzzle import LinePuzzle

PUZZLES: tuple[Puzzle[Any], ...] = (BoxesPuzzle(), HatsPuzzle(), LinePuzzle())


def puzzle(key: str) -> Puzzle[Any]:
    for known in PUZZLES:
        if known.key == key.strip().lower():
            return known
    raise Refusal(f"There is no puzzle {quoted(key)}. {nearest(key, (known.key for known in PUZZLES))}")


def setting(of: Puzzle[Any], name: str) -> Setting:
    wanted = name.strip().lower()
    owners = {
        owner.key: known for owner in PUZZLES for known in owner.settings if wanted in (known.name, *known.aliases)
    }
    if of.key in owners:
        return owners[of.key]
    names = [known.name for known in of.settings]
    if owners:
        raise Refusal(
            f"{wanted} is a setting of {' and '.join(owners)}, not of {of.key}, which has: {', '.join(names)}."
        )
    raise Refusal(f"There is no setting {quoted(name)}. {nearest(name, names)}")


def is_file(name: str) -> bool:
    """Whether a strategy's name is FILE.py or FILE.py:FUNCTION."""
    return re.search(r"\.py(:[^:/\\]*)?$", name.strip(), re.IGNORECASE) is not None


def split_file(name: str) -> tuple[str, str]:
    """The path in a strategy's name, and what follows it: ":FUNCTION", or nothing."""
    name = name.strip()
    path = name if name.lower().endswith(".py") else name.rpartition(":")[0]
    return path, name[len(path) :]


def strategy_key(of: Puzzle[Any], name: str) -> str:
    """A strategy's name, checked and tidied. No file is touched."""
    if is_file(name):
        return name.strip()
    key = re.sub(r"[\s_]+", "-", name.strip().lower()).replace("relabeled", "relabelled")
    keys = [known.key for known in of.strategies]
    if key in keys:
        return key
    if owners := [owner.key for owner in PUZZLES if any(known.key == key for known in owner.strategies)]:
        raise Refusal(
            f"'{key}' is a strategy for {' and '.join(owners)}, not for {of.key}, which has: {', '.join(keys)}."
        )
    raise Refusal(
        f"There is no strategy {quoted(name)} for {of.key}. {nearest(key, keys)} A file's name must end in .py."
    )


def strategy(of: Puzzle[Any], name: str) -> Strategy:
    key = strategy_key(of, name)
    if is_file(key):
        from core.user_strategies.app.strategy import FileStrategy

        return FileStrategy.load(of, key)
    return next(known for known in of.strategies if known.key == key)

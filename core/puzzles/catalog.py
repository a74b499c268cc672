"""The one list of puzzles and their built-in strategies, and finding things in it by the names that users type."""

import re
from typing import Any

from core.model.errors import Refusal
from core.model.numerals import listed
from core.model.puzzle import Puzzle
from core.model.settings import Setting, quoted, suggestion
from core.model.strategy import BuiltIn
from core.model.strategy_file import is_file
from core.model.table_strategy import TABLE_KEY
from core.puzzles.boxes import puzzle as boxes
from core.puzzles.boxes import strategies as boxes_strategies
from core.puzzles.hat_games import hats, hats_strategies, line, line_strategies, passing, passing_strategies

# Each puzzle's default strategy comes first.
STRATEGIES: dict[Puzzle[Any], tuple[BuiltIn, ...]] = {
    boxes.PUZZLE: boxes_strategies.STRATEGIES,
    hats.PUZZLE: hats_strategies.STRATEGIES,
    line.PUZZLE: line_strategies.STRATEGIES,
    passing.PUZZLE: passing_strategies.STRATEGIES,
}
PUZZLES = tuple(STRATEGIES)
KEYS = tuple(known.key for known in PUZZLES)
# The files in seeds/lessons/, in the order in which to take them. Their titles are here so that a menu need read none.
LESSONS = {
    "boxes": "The 100 boxes",
    "shuffles": "The shape of a shuffle",
    "hats": "The seven hats",
    "line": "The line of hats",
    "passing": "Hats with passing",
}
SETTINGS = {setting.name: setting for known in PUZZLES for setting in known.settings}  # One of each name.


def puzzle(key: str) -> Puzzle[Any]:
    for known in PUZZLES:
        if known.key == key.strip().lower():
            return known
    raise Refusal(f"There is no puzzle {quoted(key)}. {suggestion(key, KEYS)}")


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
            f"{wanted} is a setting of {listed(list(owners))}, not of {of.key}, which has: {', '.join(names)}."
        )
    raise Refusal(f"There is no setting {quoted(name)}. {suggestion(name, names)}")


def default_strategy(of: Puzzle[Any], rules: Any = None) -> BuiltIn:
    """The first built-in strategy, or the first that fits these rules."""
    fitting = (one for one in STRATEGIES[of] if rules is None or not one.unfit_reason(rules))
    return next(fitting, STRATEGIES[of][0])


def built_in(of: Puzzle[Any]) -> dict[str, BuiltIn]:
    return {strategy.key: strategy for strategy in STRATEGIES[of]}


def _keys(of: Puzzle[Any]) -> list[str]:
    return [*built_in(of), TABLE_KEY] if of.extras.tables else list(built_in(of))


def strategy_key(of: Puzzle[Any], name: str) -> str:
    """A strategy's name, checked and tidied. No file is touched."""
    if is_file(name):
        return name.strip()
    key = re.sub(r"[\s_]+", "-", name.strip().lower()).replace("relabeled", "relabelled")
    keys = _keys(of)
    if key in keys:
        return key
    if owners := [owner.key for owner in PUZZLES if key in _keys(owner)]:
        raise Refusal(f"'{key}' is a strategy for {listed(owners)}, not for {of.key}, which has: {', '.join(keys)}.")
    files = "A file's name must end in .py or .ipynb."
    raise Refusal(f"There is no strategy {quoted(name)} for {of.key}. {suggestion(key, keys)} {files}")

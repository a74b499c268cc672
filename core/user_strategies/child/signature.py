"""Whether a file's function can take a turn in this puzzle."""

import inspect
from collections.abc import Sequence
from pathlib import Path

from core.model.record import Play
from core.model.strategy import CHANCE_PARAMETERS
from core.user_strategies.faults import UnusableFunction
from core.user_strategies.source import Source


def first_line(function: Play, path: Path) -> int | None:
    code = getattr(inspect.unwrap(function), "__code__", None)
    return code.co_firstlineno if code and code.co_filename == str(path) else None


def check_signature(function: Play, source: Source, expected: Sequence[str]) -> tuple[str, ...]:
    """Refuses a function that cannot take a turn. Returns the sources of chance that it declares."""
    name = source.function
    line = first_line(function, source.path)
    kinds = inspect.isgeneratorfunction, inspect.iscoroutinefunction, inspect.isasyncgenfunction
    if any(is_kind(function) for is_kind in kinds):
        raise UnusableFunction(f"`{name}` must be a plain function, without `yield` or `async`.", line)
    try:
        signature = inspect.signature(function)
    except (TypeError, ValueError):  # Some compiled functions have none.
        return ()
    wanted = tuple(chance for chance in CHANCE_PARAMETERS if chance in signature.parameters)
    if not _fits(signature, expected, wanted):
        raise UnusableFunction(
            f"`{name}` takes ({', '.join(signature.parameters)}), but for this puzzle it must take "
            f"({', '.join(expected)}), and then `rng` or `team_rng` if it wants them.",
            line,
        )
    return wanted


def _fits(signature: inspect.Signature, expected: Sequence[str], wanted: Sequence[str]) -> bool:
    try:
        signature.bind(*expected, **dict.fromkeys(wanted))
    except TypeError:
        return False
    first = next(iter(signature.parameters))
    out_of_order = first in expected[1:]
    return not out_of_order

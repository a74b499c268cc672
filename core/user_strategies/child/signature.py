"""The ways in which a file's function might take a turn in this puzzle, the most literal first."""

import ast
import inspect
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from core.model.record import Play
from core.model.strategy import CHANCE_PARAMETERS
from core.model.strategy_file import DEFAULT_FUNCTION
from core.user_strategies.child.reading import Reading
from core.user_strategies.source import Source
from core.user_strategies.written import players, script, signs
from core.user_strategies.written.meanings import Meanings
from core.user_strategies.written.players import Player, UnusableFunction
from core.user_strategies.written.syntax import calls, definitions, each, names_in, outer_names

# The first prisoner, and the first colour.
_BOX_COUNTINGS = ((0, 0), (1, 0))
_HAT_COUNTINGS = ((0, 0), (1, 1), (1, 0))


def first_line(function: Play, path: Path) -> int | None:
    code = getattr(inspect.unwrap(function), "__code__", None)
    return code.co_firstlineno if code and code.co_filename == str(path) else None


def name_before_running(tree: ast.Module, source: Source, expected: Sequence[str]) -> str:
    """A script that has nothing to referee is refused now, as it might take minutes to run."""
    is_program = definitions(tree) or any(each(ast.For, tree))
    if source.function == DEFAULT_FUNCTION and is_program and not script.may_define(tree, DEFAULT_FUNCTION):
        return players.only_player(tree, expected, source.path.name).name
    return source.function


def look_up(namespace: dict[str, Any], name: str) -> tuple[Any, type | None]:
    """What a name stands for, and its class if it is a method that needs an object."""
    first, _, method = name.partition(".")
    found = namespace.get(first)
    if not method:
        return found, None
    needs_object = isinstance(found, type) and inspect.isfunction(inspect.getattr_static(found, method, None))
    return getattr(found, method, None), found if needs_object else None


def readings(tree: ast.Module, namespace: dict[str, Any], source: Source, expected: Sequence[str]) -> list[Reading]:
    """Refuses a file that has no function to take a turn."""
    name = _name(tree, namespace, source, expected)
    function, _ = look_up(namespace, name)
    line = first_line(function, source.path)
    kinds = inspect.isgeneratorfunction, inspect.iscoroutinefunction, inspect.isasyncgenfunction
    if any(is_kind(function) for is_kind in kinds):
        raise UnusableFunction(f"`{name}` must be a plain function, without `yield` or `async`.", line)
    try:
        signature = inspect.signature(function)
    except (TypeError, ValueError):  # Some compiled functions have none.
        return [Reading(function, name, tuple(zip(expected, expected, strict=True)))]
    one = players.player(tree, name, definitions(tree).get(name) or _outline(signature), expected)
    found = []
    if name == source.function and "." not in name and (by_place := _by_place(signature, expected)):
        found += _with_others(by_place, one.node, literal=True)
    if players.fits(one):
        found += _with_others(one.binding.meanings, one.node, literal=False)
    if not found:
        raise UnusableFunction(_misfit(one, signature, expected), line)
    settled = settled_base(tree, namespace, source)
    keyings = [False, True] if "boxes" in expected or ("hats" in expected and _looks_up(one.node)) else [False]
    countings = _BOX_COUNTINGS if "boxes" in expected else _HAT_COUNTINGS
    return [
        Reading(function, name, meanings, base, keyed, one.setup, first_colour)
        for keyed in keyings
        for base, first_colour in countings
        if settled in (None, base)
        for meanings in dict.fromkeys(found)
    ]


def settled_base(tree: ast.Module, namespace: dict[str, Any], source: Source) -> int | None:
    """What the user has said that the code counts from: in the strategy's name, or else in the file."""
    if source.base is not None:
        return source.base
    if signs.reads(tree, "COUNT_FROM"):  # Then it is the file's own variable, and may mean anything.
        return None
    said = namespace.get("COUNT_FROM")
    return said if type(said) is int and said in (0, 1) else None


def _name(tree: ast.Module, namespace: dict[str, Any], source: Source, expected: Sequence[str]) -> str:
    name = source.function
    if callable(look_up(namespace, name)[0]):
        return name
    fitting = [one.name for one in players.players(tree, expected)]
    if name in namespace and not (fitting and name == DEFAULT_FUNCTION):
        raise UnusableFunction(f"`{name}` is not a function.")
    if name == DEFAULT_FUNCTION:
        return players.only_player(tree, expected, source.path.name).name
    others = f" These could play: {', '.join(fitting[:30])}." if fitting else ""
    raise UnusableFunction(f"there is no function `{name}`.{others}")


def _by_place(signature: inspect.Signature, expected: Sequence[str]) -> Meanings | None:
    """A function that can be called just as the template is, is called so, whatever its parameters are named."""
    wanted = [chance for chance in CHANCE_PARAMETERS if chance in signature.parameters]
    try:
        signature.bind(*expected, **dict.fromkeys(wanted))
    except TypeError:
        return None
    if next(iter(signature.parameters)) in expected[1:]:
        return None
    placed = [one.name for one in signature.parameters.values() if one.kind <= one.POSITIONAL_OR_KEYWORD]
    names = [*placed, *expected[len(placed) :]]
    return (*zip(names, expected, strict=False), *zip(wanted, wanted, strict=True))


def _with_others(meanings: Meanings, function: ast.FunctionDef, literal: bool) -> list[Meanings]:
    """Code that never looks for its own place among the hats may expect only those of the others."""
    names = {meaning: name for name, meaning in meanings}
    if "hats" not in names:
        return [meanings]
    skips = [node for node in each(ast.Compare, function) if isinstance(node.ops[0], ast.NotEq)]
    skips += [node for node in each(ast.Compare, function) if calls(function, "enumerate", "items")]
    outer = outer_names(function)
    places = [node.slice for node in each(ast.Subscript, function) if ast.unparse(node.value) not in outer]
    mentions_none = any(node.value is None for node in each(ast.Constant, *each(ast.Compare, function)))
    if mentions_none or names.get("prisoner") in names_in(*skips, *places):
        return [meanings]
    others = tuple((name, "others" if meaning == "hats" else meaning) for name, meaning in meanings)
    is_the_template_s = names["hats"] == "hats" and not signs.expects_no_gap(function, "hats", names.get("prisoner"))
    return [meanings, others] if literal or is_the_template_s else [others, meanings]


def _looks_up(function: ast.FunctionDef) -> bool:
    """Other code would run on a dict too, but would take its keys for the hats."""
    return any(each(ast.Subscript, function)) or bool(calls(function, "items", "values", "get"))


def _outline(signature: inspect.Signature) -> ast.FunctionDef:
    """For a function that is not written out in the file."""
    function = ast.parse("def outline(): pass").body[0]
    assert isinstance(function, ast.FunctionDef)
    for one in signature.parameters.values():
        if one.kind not in (one.VAR_POSITIONAL, one.VAR_KEYWORD):
            function.args.kwonlyargs.append(ast.arg(one.name))
            function.args.kw_defaults.append(None if one.default is one.empty else ast.Name("default", lineno=0))
    return function


def _misfit(one: Player, signature: inspect.Signature, expected: Sequence[str]) -> str:
    words = (
        f"`{one.name}` takes ({', '.join(signature.parameters)}), but for this puzzle it must take "
        f"({', '.join(expected)}), and then `rng` or `team_rng` if it wants them."
    )
    if line := players.team_loop(one.node, one.binding.parameter("prisoner")):
        return f"{words} It seems to play the whole team: keep only the inside of the loop on line {line}."
    return words + players.what_to_change(one, expected)

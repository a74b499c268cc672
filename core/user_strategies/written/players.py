"""The functions of a file that can take one prisoner's turn, and what to change if there is none."""

import ast
from collections.abc import Container, Sequence
from typing import NamedTuple

from core.model.strategy_file import DEFAULT_FUNCTION
from core.user_strategies.written.meanings import ROWS, Binding, Meanings, bind, named, offered
from core.user_strategies.written.syntax import called, definitions, each, is_name, names_in, outer_names


class UnusableFunction(Exception):
    """The file has no function that can take a turn."""

    def __init__(self, what: str, line: int | None = None) -> None:
        super().__init__(what)
        self.line = line


class Player(NamedTuple):
    name: str  # `search`, or `Class.method`.
    node: ast.FunctionDef
    binding: Binding
    setup: Meanings = ()  # For making the object whose method it is.

    @property
    def given(self) -> set[str]:
        return {meaning for _, meaning in self.binding.meanings + self.setup}


def player(tree: ast.Module, name: str, node: ast.FunctionDef, expected: Sequence[str]) -> Player:
    on_offer = offered(expected)
    owner = name.rpartition(".")[0]
    if not owner or "staticmethod" in names_in(*node.decorator_list):
        return Player(name, node, bind(node, on_offer))
    binding = bind(node, on_offer, is_method=True)
    constructor = definitions(tree).get(f"{owner}.__init__")
    if not constructor:
        return Player(name, node, binding)
    left = [meaning for meaning in on_offer if meaning not in expected or not binding.parameter(meaning)]
    setup = bind(constructor, left, is_method=True)
    return Player(name, node, binding._replace(unknown=binding.unknown + setup.unknown), setup.meanings)


def fits(one: Player) -> bool:
    return not one.binding.unknown and bool(one.given & set(ROWS))


def players(tree: ast.Module, expected: Sequence[str]) -> list[Player]:
    """One that is not told whose turn it is may well be a helper, so it counts only where no other fits."""
    found = [player(tree, name, node, expected) for name, node in definitions(tree).items() if ".__" not in name]
    found = [one for one in found if fits(one)]
    if "boxes" in expected:
        return [one for one in found if "prisoner" in one.given and not _plays_team(one)]
    found = [one for one in found if any(node.value for node in each(ast.Return, one.node))]
    return [one for one in found if "prisoner" in one.given] or found


def only_player(tree: ast.Module, expected: Sequence[str], file: str) -> Player:
    found = players(tree, expected)
    if len(found) > 1:
        listed = ", ".join(one.name for one in found[:30])
        raise UnusableFunction(f"several functions could play: {listed}. Choose one, as in {file}:{found[0].name}.")
    if not found:
        raise _why_none(tree, expected)
    return found[0]


def searchers(tree: ast.Module, expected: Sequence[str]) -> set[str]:
    """The players that compare something with their own number, as a helper that only opens a box would not."""
    return {
        one.node.name
        for one in players(tree, expected)
        for node in each(ast.Compare, one.node)
        if any(is_name(side, one.binding.parameter("prisoner")) for side in (node.left, *node.comparators))
    }


def _plays_team(one: Player) -> bool:
    return team_loop(one.node, one.binding.parameter("prisoner")) is not None and not one.setup


def team_loop(code: ast.AST, prisoner: str | None, turns: Container[str] = ()) -> int | None:
    """The line of a loop over the prisoners, in code that does not use `prisoner` as one prisoner's number.

    `turns` names functions that are known to be one prisoner's.
    """
    uses = [part for node in each(ast.Compare, code) for part in (node.left, *node.comparators)]
    uses += [node.slice for node in each(ast.Subscript, code)]
    uses += [node.value for node in each(ast.Assign, code)]
    uses += [argument for call in each(ast.Call, code) if called(call) != "range" for argument in call.args]
    if any(is_name(node, prisoner) for node in uses):
        return None
    loops: list[tuple[ast.For | ast.comprehension, ast.AST]] = [(loop, loop) for loop in each(ast.For, code)]
    loops += [(loop, whole) for whole in ast.walk(code) for loop in getattr(whole, "generators", ())]
    lines = [loop.target.lineno for loop, whole in loops if _takes_turns(loop.target, whole, turns)]
    return min(lines, default=None)


def _takes_turns(counter: ast.expr, loop: ast.AST, turns: Container[str]) -> bool:
    """Whether the counter is named for a prisoner, is passed to a turn, or is what an inner loop looks for."""
    if not isinstance(counter, ast.Name):
        return False
    if {"prisoner", "who", "person", "inmate"} & set(counter.id.lower().split("_")):
        return True
    passed = [argument for call in each(ast.Call, loop) if called(call) in turns for argument in call.args]
    if any(is_name(argument, counter.id) for argument in passed):
        return True
    inner = [node for node in ast.walk(loop) if isinstance(node, ast.For | ast.While) and node is not loop]
    pairs = [(node.left, node.comparators[0]) for node in each(ast.Compare, *inner) if _is_equality(node)]
    return any(is_name(right, counter.id) and not isinstance(left, ast.Constant) for left, right in pairs)


def _is_equality(node: ast.Compare) -> bool:
    return isinstance(node.ops[0], ast.Eq | ast.NotEq)


def _why_none(tree: ast.Module, expected: Sequence[str]) -> UnusableFunction:
    wanted = f"`def {DEFAULT_FUNCTION}({', '.join(expected)}):`"
    functions = definitions(tree)
    for name, node in functions.items():
        one = player(tree, name, node, expected)
        is_a_turn = "prisoner" in one.given and not _plays_team(one)
        if is_a_turn and (advice := what_to_change(one, expected)):
            return UnusableFunction(f"`{name}` cannot play yet.{advice}", node.lineno)
    move = f"Move what one prisoner does into {wanted}, and the referee will deal and call it for each."
    for name, node in functions.items():
        if line := team_loop(node, None):
            return UnusableFunction(f"`{name}` seems to play the whole team, in the loop on this line. {move}", line)
    if line := team_loop(tree, None):
        return UnusableFunction(f"the loop on this line plays the whole team, outside any function. {move}", line)
    if not functions:
        return UnusableFunction(f"there is no function `{DEFAULT_FUNCTION}`, nor any other. {move}")
    if len(functions) == 1:
        ((name, node),) = functions.items()
        if unknown := player(tree, name, node, expected).binding.unknown:
            mend = f"If it is one prisoner's turn, name its parameters as in {wanted}"
            return UnusableFunction(f"it is not clear what to pass to `{name}` as `{unknown[0]}`. {mend}", node.lineno)
    listed = ", ".join(list(functions)[:30])
    none = f"there is no function `{DEFAULT_FUNCTION}`, nor any other that can take a turn"
    return UnusableFunction(f"{none}. The file has: {listed}. {move}")


def what_to_change(one: Player, expected: Sequence[str]) -> str:
    """Sentences to follow another, for a function that nearly fits. Empty if it is not near."""
    row = next(meaning for meaning in expected if meaning in ROWS)
    unknown = [name for name in one.binding.unknown if name not in (*ROWS, "colours")]
    if one.given & set(ROWS):
        return f" The referee has nothing to pass as `{unknown[0]}`: give it a default value." if unknown else ""
    outer = outer_names(one.node)
    for node in each(ast.Subscript, one.node):
        match node.value:
            case ast.Name(id=word) if word in outer and named(word, [row]) == row:
                return f" It reads the global `{word}`: make that a parameter, so that the referee can pass its own."
            case ast.Attribute(attr=word) if named(word, [row]) == row:
                kept = ast.unparse(node.value)
                return f" It reads `{kept}`: take `{word}` as a parameter, so that the referee can pass its own."
    return ""

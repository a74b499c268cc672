"""The ways in which a file's function might be called in this puzzle, and calling it in one of them."""

import ast
import inspect
import itertools
import operator
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from core.model.errors import IllegalMove
from core.model.referee import Play
from core.model.strategy import CHANCE_PARAMETERS
from core.model.strategy_file import DEFAULT_FUNCTION
from core.user_strategies.source import Source
from core.user_strategies.written import players
from core.user_strategies.written.meanings import Convention, Meanings, named
from core.user_strategies.written.players import CannotPlay
from core.user_strategies.written.syntax import calls, definitions, each, names_in, outer_names

_COUNTINGS = ((0, 0), (1, 1), (1, 0), (0, 1))  # The first prisoner, and the first slip or colour.


class Candidate(NamedTuple):
    distance: tuple[int, ...]  # From the template. Conventions that assume as much as each other are equally far.
    convention: Convention


def name_before_running(tree: ast.Module, source: Source, expected: Sequence[str]) -> str:
    """The function that will play. A script that has none is refused now, as it might take minutes to run."""
    is_program = definitions(tree) or any(each(ast.For, tree))
    if source.function == DEFAULT_FUNCTION and is_program and not players.may_define(tree, DEFAULT_FUNCTION):
        return players.only_player(tree, expected, source.path.name).name
    return source.function


def settled_base(tree: ast.Module, namespace: dict[str, Any], source: Source) -> int | None:
    """What the user has said that the code counts from: in the strategy's name, or else in the file."""
    if source.base is not None:
        return source.base
    if any(node.id == "COUNT_FROM" and isinstance(node.ctx, ast.Load) for node in each(ast.Name, tree)):
        return None  # It is the file's own variable, and may mean anything.
    said = namespace.get("COUNT_FROM")
    return said if type(said) is int and said in (0, 1) else None


def candidates(tree: ast.Module, namespace: dict[str, Any], source: Source, expected: Sequence[str]) -> list[Candidate]:
    """Every way to call the loaded file, the nearest first. Raises `CannotPlay` if there is none."""
    name = _name(tree, namespace, source, expected)
    signature = _signature(name, namespace, source, expected)
    node = definitions(tree).get(name) or _outline(signature)
    ways = players.ways_to_call(tree, name, node, expected)
    found = [
        Candidate((1, one.binding.doubt), Convention(name, one.binding.meanings, one.setup)) for one in ways if one.fits
    ]
    if name == source.function and "." not in name and (by_place := _by_place(signature, expected)):
        found.append(Candidate((2 if _is_out_of_order(by_place) else 0, 0), Convention(name, by_place)))
    if not found:
        raise _misfit(ways[0], signature, expected, first_line(look_up(namespace, name)[0], source.path))
    found = [variant for one in found for variant in _with_and_without_own_place(one, node)]
    found.sort(key=lambda one: one.distance)

    # Code that indexes nothing would run on a dict of hats too, but would take its keys for the hats.
    looks_up = any(each(ast.Subscript, node)) or calls(node, "items", "values", "get")
    keyings = [False, True] if "boxes" in expected or ("hats" in expected and looks_up) else [False]
    settled = settled_base(tree, namespace, source)
    nearest: dict[Convention, Candidate] = {}
    for keyed, (place, (prisoner, value)), one in itertools.product(keyings, enumerate(_COUNTINGS), found):
        convention = one.convention._replace(first_prisoner=prisoner, first_value=value, keyed=keyed)
        if _is_allowed(convention, settled):
            nearest.setdefault(convention, Candidate((keyed, place, *one.distance), convention))
    return list(nearest.values())


def _is_allowed(convention: Convention, settled: int | None) -> bool:
    """Whether its counting agrees with what the user has said, and is one that people use."""
    if not convention.is_mixed:
        return settled in (None, convention.first_prisoner)
    if convention.parameter("boxes"):
        return settled is None and not convention.keyed
    return settled is None or settled == convention.first_prisoner == 1


def _name(tree: ast.Module, namespace: dict[str, Any], source: Source, expected: Sequence[str]) -> str:
    name = source.function
    if callable(look_up(namespace, name)[0]):
        return name
    fitting = [one.name for one in players.players(tree, expected)]
    if name in namespace and not (fitting and name == DEFAULT_FUNCTION):
        raise CannotPlay(f"`{name}` is not a function.")
    if name == DEFAULT_FUNCTION:
        return players.only_player(tree, expected, source.path.name).name
    others = f" These could play: {', '.join(fitting[:30])}." if fitting else ""
    raise CannotPlay(f"there is no function `{name}`.{others}")


def _signature(name: str, namespace: dict[str, Any], source: Source, expected: Sequence[str]) -> inspect.Signature:
    function, _ = look_up(namespace, name)
    kinds = inspect.isgeneratorfunction, inspect.iscoroutinefunction, inspect.isasyncgenfunction
    if any(is_kind(function) for is_kind in kinds):
        line = first_line(function, source.path)
        raise CannotPlay(f"`{name}` must be a plain function, without `yield` or `async`.", line)
    try:
        return inspect.signature(function)
    except (TypeError, ValueError):  # Some compiled functions have none.
        return inspect.Signature([inspect.Parameter(one, inspect.Parameter.POSITIONAL_ONLY) for one in expected])


def _outline(signature: inspect.Signature) -> ast.FunctionDef:
    """A definition with only the parameters, for a function that is not written out in the file."""
    parameters = [one for one in signature.parameters.values() if one.kind not in (one.VAR_POSITIONAL, one.VAR_KEYWORD)]
    listed = "".join(f"{one.name}, " if one.default is one.empty else f"{one.name}=..., " for one in parameters)
    return definitions(ast.parse(f"def outline(*_, {listed}): pass"))["outline"]


def _by_place(signature: inspect.Signature, expected: Sequence[str]) -> Meanings | None:
    """The meanings that the template's own call would give, if the function can be called so."""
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


def _is_out_of_order(by_place: Meanings) -> bool:
    """Whether the template's names stand in other places, or both of the line's rows are named for each other."""
    rows = [named(name, ("heard", "ahead")) for name, meaning in by_place if meaning in ("heard", "ahead")]
    expected = [meaning for _, meaning in by_place]
    return rows == ["ahead", "heard"] or any(name != meaning and name in expected for name, meaning in by_place)


def _with_and_without_own_place(one: Candidate, function: ast.FunctionDef) -> list[Candidate]:
    """Add the convention with only the others' hats, for code that never looks for its own place among them."""
    distance, convention = one
    hats = next((name for name, meaning in convention.meanings if meaning == "hats"), None)
    if not hats or _looks_for_own_place(function, convention.parameter("prisoner")):
        return [Candidate((*distance, 0), convention)]
    meanings = tuple((name, "others" if name == hats else meaning) for name, meaning in convention.meanings)
    follows_template = hats == "hats" or not distance[0]
    order = [convention, convention._replace(meanings=meanings)]
    if not follows_template or _asks_if_all_alike(function, hats, convention.parameter("prisoner")):
        order.reverse()
    return [Candidate((*distance, place), variant) for place, variant in enumerate(order)]


def _looks_for_own_place(function: ast.FunctionDef, prisoner: str | None) -> bool:
    tests = list(each(ast.Compare, function))
    numbers_places = bool(calls(function, "enumerate", "items"))
    skips = [test for test in tests if numbers_places or isinstance(test.ops[0], ast.NotEq)]
    outer = outer_names(function)
    places = [node.slice for node in each(ast.Subscript, function) if ast.unparse(node.value) not in outer]
    return any(node.value is None for node in each(ast.Constant, *tests)) or prisoner in names_in(*skips, *places)


def _asks_if_all_alike(function: ast.FunctionDef, hats: str, prisoner: str | None) -> bool:
    """Whether it has a test that a None among the hats would spoil, with no error to show for it."""
    text = ast.unparse(function)
    tests = [rf"len\(set\({hats}\)\) == 1", rf"{hats}\.count\(.*\) == len\({hats}\)"]
    if not re.search(rf"\b{prisoner} [=<>!]", text):
        tests.append(rf"{hats}\[0\] [=!]= {hats}\[1\]")
    return any(re.search(test, text) for test in tests) and not re.search(rf"\b{hats} = ", text)


def _misfit(one: players.Player, signature: inspect.Signature, expected: Sequence[str], line: int | None) -> CannotPlay:
    if loop := players.team_loop(one.node, one.binding.parameter("prisoner")):
        return players.whole_team(one.name, loop, expected)
    words = (
        f"`{one.name}` takes ({', '.join(signature.parameters)}), but for this puzzle it must take "
        f"({', '.join(expected)}), and then `rng` or `team_rng` if it wants them."
    )
    return CannotPlay(words + players.what_to_change(one, expected), line)


# Calling the file's own function as a convention says, when the referee calls the template's.


def look_up(namespace: dict[str, Any], name: str) -> tuple[Any, type | None]:
    """What a name stands for, and its class if it is a method that needs an object."""
    first, _, method = name.partition(".")
    found = namespace.get(first)
    if not method:
        return found, None
    needs_object = isinstance(found, type) and inspect.isfunction(inspect.getattr_static(found, method, None))
    return getattr(found, method, None), found if needs_object else None


def first_line(function: Play, path: Path) -> int | None:
    """The line on which a function begins, if that is in this file."""
    code = getattr(inspect.unwrap(function), "__code__", None)
    return code.co_firstlineno if code and code.co_filename == str(path) else None


def adapted(
    convention: Convention, namespace: dict[str, Any], expected: Sequence[str], rules: Any
) -> tuple[Play, Play]:
    """The user's own function, bound if its object is made only once; and the same in the referee's signature."""
    function, owner = look_up(namespace, convention.name)
    fixed = {"count": rules.prisoners, **rules._asdict()}
    makes_object = any(meaning not in fixed for _, meaning in convention.setup)
    method = convention.name.rpartition(".")[2]
    if owner and not makes_object:
        function = getattr(owner(**{name: fixed[meaning] for name, meaning in convention.setup}), method)
    in_order = [meaning for _, meaning in convention.meanings if meaning not in CHANCE_PARAMETERS]
    leading = 0 if makes_object else _leading(function, convention.meanings)
    if in_order == list(expected) and leading >= len(expected) and not (any(convention.counting) or convention.keyed):
        return function, function
    changes, takes_others = _changes(convention), convention.parameter("others")
    by_place, by_name = convention.meanings[:leading], convention.meanings[leading:]
    colours_from_one = convention.first_value and "colours" in expected

    def play(*view: Any, **chance: Any) -> Any:
        given = dict(zip(expected, view, strict=True), **chance)
        if takes_others:
            given["others"] = _others(given["hats"], int(given["prisoner"]), convention)
        for meaning, change in changes:
            given[meaning] = change(given[meaning])
        given = fixed | given
        turn = function
        if owner and makes_object:
            turn = getattr(owner(**{name: given[meaning] for name, meaning in convention.setup}), method)
        answer = turn(*[given[meaning] for _, meaning in by_place], **{name: given[one] for name, one in by_name})
        return _colour_from_one(answer, given["colours"]) if colours_from_one else answer

    return function, play


def _leading(function: Play, meanings: Meanings) -> int:
    """How many of the parameters can be passed by position."""
    try:
        parameters = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):  # Some compiled functions have no signature.
        return len(meanings)
    for place, (parameter, (name, _)) in enumerate(zip(parameters, meanings, strict=False)):
        if parameter.kind is parameter.VAR_POSITIONAL:
            return sum(meaning not in CHANCE_PARAMETERS for _, meaning in meanings)
        if parameter.name != name or parameter.kind is parameter.KEYWORD_ONLY:
            return place
    return len(meanings)


def _shifted(row: Sequence[int | None], convention: Convention) -> list[int | None]:
    """The hats, as the code counts colours."""
    if not convention.first_value:
        return list(row)  # To add 0 would turn a tryout's watched hat into a plain one.
    return [None if hat is None else hat + 1 for hat in row]


def _others(row: Sequence[int | None], prisoner: int, convention: Convention) -> Any:
    """The hats without the prisoner's own place. One that is out of sight stays as None, so that none moves up."""
    others = dict(enumerate(_shifted(row, convention), convention.first_prisoner))
    del others[prisoner + convention.first_prisoner]
    return others if convention.keyed else list(others.values())


def _changes(convention: Convention) -> list[tuple[str, Callable[[Any], Any]]]:
    """Each meaning that is not as the referee gives it, and how it is changed."""
    first_prisoner, first_value = convention.counting

    def hats(row: Sequence[int | None]) -> Any:
        shifted = _shifted(row, convention)
        return dict(enumerate(shifted, first_prisoner)) if convention.keyed else tuple(shifted)

    def boxes(room: Any) -> Any:
        return _KeyedBoxes(room, first_value) if convention.keyed else _BoxesFromOne(room)

    changes: list[tuple[str, Callable[[Any], Any]]] = []
    if first_value or convention.keyed:
        changes += [(row, hats) for row in ("hats", "heard", "ahead")]
        changes.append(("boxes", boxes))
    if first_prisoner:
        changes.append(("prisoner", lambda prisoner: prisoner + 1))
    return [change for change in changes if convention.parameter(change[0])]


def _colour_from_one(answer: Any, colours: int) -> Any:
    try:
        colour = operator.index(answer)
    except TypeError:
        return answer  # For the referee to judge.
    if not 1 <= colour <= colours:
        named = colour if abs(colour) < 10**20 else "with so large a value"
        raise IllegalMove(f"there is no colour {named}: this file is read as counting them from 1 to {colours}")
    return colour - 1


class _Room:
    """What the referee's boxes offer, however they are numbered."""

    def __init__(self, boxes: Any, base: int = 1) -> None:
        self._boxes = boxes
        self._base = base

    @property
    def opens(self) -> int:
        return int(self._boxes.opens)

    def __len__(self) -> int:
        return len(self._boxes)

    def copy(self, memo: Any = None) -> Any:
        return self

    __copy__ = __deepcopy__ = copy

    def __setitem__(self, box: Any, slip: Any) -> None:
        self._boxes[box] = slip  # For the referee to refuse.


class _BoxesFromOne(_Room, Sequence[int]):
    def __getitem__(self, box: Any) -> Any:
        slip = self._boxes[box]
        return [one + 1 for one in slip] if isinstance(box, slice) else slip + 1


class _KeyedBoxes(_Room, Mapping[int, int]):
    def __getitem__(self, box: Any) -> Any:
        if box not in self:
            last = len(self) - 1 + self._base
            raise IllegalMove(
                f"there is no box {box!r:.60}: this file is read as numbering them {self._base} to {last}"
            )
        return self._boxes[box - self._base] + self._base

    def __contains__(self, box: object) -> bool:
        return box in range(self._base, len(self) + self._base)

    def __iter__(self) -> Iterator[int]:
        return iter(range(self._base, len(self) + self._base))

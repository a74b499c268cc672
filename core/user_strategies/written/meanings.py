"""What each parameter of a function stands for, going by its name and by what is done with it."""

import ast
import re
from collections.abc import Sequence
from typing import NamedTuple

from core.model.strategy import CHANCE_PARAMETERS
from core.user_strategies.written.syntax import calls, defaults, each, is_name

Meanings = tuple[tuple[str, str], ...]  # (parameter, meaning)

ROWS = ("boxes", "hats", "heard", "ahead")  # The meanings that are not single numbers.
_HOW_MANY = {"n", "num", "nb", "number", "count", "total", "max"}
_USUAL = {"100": "count", "50": "opens"}  # Defaults that tell what an `n` stands for.
# The first meaning with a word of the name wins.
_WORDS = {
    "opens": "opens open openings attempts tries looks limit budget guesses chances picks steps allowed choices",
    "colours": "colours colors q",
    "heard": "heard said calls called previous prev behind answers history announced guesses",
    "ahead": "ahead front visible seen see sees",
    "hats": "hats others other visible seen see sees view",
    "boxes": "boxes drawers cupboard room lockers cards slips envelopes permutation perm",
    "count": "prisoners size count total people players",
    "prisoner": "prisoner me my who person player inmate id pid p position pos index idx target",
}

_IN_WORDS = {
    "opens": "the number of openings",
    "count": "the number of prisoners",
    "colours": "the number of colours",
    "heard": "the calls so far",
    "ahead": "the hats ahead",
    "others": "the other prisoners' hats",
}


class Binding(NamedTuple):
    meanings: Meanings
    unknown: tuple[str, ...]  # Parameters that need a value, and could be given none.

    def parameter(self, meaning: str) -> str | None:
        return next((name for name, meant in self.meanings if meant == meaning), None)


def in_words(meaning: str) -> str:
    return _IN_WORDS.get(meaning, f"the {meaning}")


def offered(expected: Sequence[str]) -> list[str]:
    """All that a prisoner can be given, in a puzzle whose template has these parameters."""
    return [*expected, *(["opens"] if "boxes" in expected else []), "count", *CHANCE_PARAMETERS]


def named(name: str, on_offer: Sequence[str]) -> str | None:
    if name in on_offer:
        return name
    words = {word.lower() for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+", name)}
    found = [meaning for meaning, known in _WORDS.items() if meaning in on_offer and words & set(known.split())]
    if found and found[0] in ROWS and words & _HOW_MANY:
        return "count"
    return found[0] if found else None


def bind(function: ast.FunctionDef, on_offer: Sequence[str], is_method: bool = False) -> Binding:
    arguments = function.args
    names = [parameter.arg for parameter in arguments.posonlyargs + arguments.args + arguments.kwonlyargs]
    names = names[1:] if is_method else names
    optional = defaults(function)
    free = list(on_offer)
    bound = {}
    for name in sorted(names, key=lambda name: (name in optional, name not in on_offer)):
        is_row = _is_row(function, name)
        meaning = named(name, [one for one in free if one in ROWS] if is_row else free)
        if name in optional and name.lower() in (*_HOW_MANY, "k") and "opens" in on_offer:
            meaning = _USUAL.get(ast.unparse(optional[name]), meaning)
        if meaning in free and (name not in optional or meaning in (name, "opens", "count", "colours")):
            bound[name] = meaning
            free.remove(meaning)
    for name in names:
        if name not in bound and name not in optional and name not in (*ROWS, "colours"):
            meaning = next((one for one in _by_use(function, name, free) if one in free), None)
            if meaning:
                bound[name] = meaning
                free.remove(meaning)
    meanings = tuple((name, bound[name]) for name in names if name in bound)
    return Binding(meanings, tuple(name for name in names if name not in bound and name not in optional))


def _by_use(function: ast.FunctionDef, name: str, free: Sequence[str]) -> Sequence[str]:
    """The likely meanings of a name that says nothing."""
    if _is_row(function, name):
        return ROWS
    in_range = any(is_name(call.args[-1], name) for call in calls(function, "range") if call.args)
    divides = any(isinstance(node.op, ast.Mod) and is_name(node.right, name) for node in each(ast.BinOp, function))
    sizes = ["colours", "count"] if divides or name.lower() in _HOW_MANY else ["colours", "opens"]
    if in_range or divides:
        return sizes
    if name.lower() in (*_HOW_MANY, "k"):
        return ["prisoner", *sizes]
    return ["prisoner", *(ROWS if any(is_name(node, name) for node in _passed_on(function)) else ())]


def _passed_on(function: ast.FunctionDef) -> list[ast.expr]:
    return [argument for call in each(ast.Call, function) for argument in call.args]


def _is_row(function: ast.FunctionDef, name: str) -> bool:
    rows = [node.value for node in each(ast.Subscript, function)]
    rows += [node.iter for node in each(ast.For, function)]
    rows += [node.iter for node in each(ast.comprehension, function)]
    rows += [call.args[0] for call in calls(function, "len", "sum", "enumerate", "list") if call.args]
    methods = ("count", "index", "items", "values", "get")
    rows += [node.value for node in each(ast.Attribute, function) if node.attr in methods]
    return any(is_name(node, name) for node in rows)

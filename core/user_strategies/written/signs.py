"""Lines of code that point to a misunderstanding."""

import ast
from collections.abc import Container, Iterator, Sequence

from core.user_strategies.written.syntax import called, calls, defaults, each, is_name, names_in

_COPIERS = ("list", "tuple", "sorted", "set", "dict", "array", "asarray")


def shifts_by_one(code: Sequence[ast.AST]) -> bool:
    """Whether it adds or takes away 1, or starts a range there."""
    ones = [node.right for node in each(ast.BinOp, *code) if isinstance(node.op, ast.Add | ast.Sub)]
    ones += [call.args[0] for root in code for call in calls(root, "range", "randint", "randrange") if call.args[1:]]
    return any(_value(node) == 1 for node in ones)


def seeks_another_number(function: ast.AST, prisoner: str | None) -> ast.expr | None:
    """A `prisoner + 1` or `prisoner - 1` that something is compared with, there or under a name."""
    sides = {ast.unparse(side) for node in each(ast.Compare, function) for side in (node.left, *node.comparators)}
    sums = [node for node in each(ast.BinOp, function) if isinstance(node.op, ast.Add | ast.Sub)]
    shifted = [node for node in sums if is_name(node.left, prisoner) and _value(node.right) == 1]
    return next((node for node in shifted if _spellings([function], [node]) & sides), None)


def expects_no_gap(function: ast.AST, hats: str | None, prisoner: str | None) -> ast.expr | None:
    """A test or a count that makes sense only if `hats` has no None at the prisoner's own place."""
    if _is_assigned(function, hats):
        return None
    tests = list(each(ast.Compare, function))
    knows_who = any(is_name(node.left, prisoner) for node in tests)
    for node in each(ast.expr, function):
        text = ast.unparse(node)
        if text in (f"len({hats}) + 1", f"len(set({hats})) == 1"):
            return node
        if node in tests and text.startswith(f"{hats}.count(") and text.endswith(f"== len({hats})"):
            return node
        if text in (f"{hats}[0] == {hats}[1]", f"{hats}[0] != {hats}[1]") and not knows_who:
            return node
    return None


def checks_for_a_box(function: ast.AST, boxes: str | None) -> ast.expr | None:
    """An `assert x in boxes` or `if x not in boxes`, where the function goes on to open boxes by number."""
    if not any(is_name(node.value, boxes) for node in each(ast.Subscript, function)):
        return None
    for node in each(ast.stmt, function):
        match node:
            case ast.Assert(ast.Compare(_, [ast.In()], [row]) as test) if is_name(row, boxes):
                return test
            case ast.If(ast.Compare(_, [ast.NotIn()], [row]) as test) if is_name(row, boxes):
                return test
    return None


def bounded_from_one(code: Sequence[ast.AST], size: int) -> ast.expr | None:
    """A `1 <= x <= size`."""
    for node in each(ast.Compare, *code):
        match node:
            case ast.Compare(ast.Constant(1), [ast.LtE(), ast.LtE()], [_, last]):
                if _value(last) == size or (isinstance(last, ast.Call) and called(last) == "len"):
                    return node
    return None


def numbers_places_from_one(function: ast.AST, prisoner: str | None) -> ast.expr | None:
    """An `enumerate(hats, 1)` whose number is compared with the prisoner's, as that was given."""
    if _is_assigned(function, prisoner):
        return None
    pairs = [{ast.unparse(node.left), ast.unparse(node.comparators[0])} for node in each(ast.Compare, function)]
    for loop in ast.walk(function):
        if isinstance(loop, ast.For | ast.comprehension) and isinstance(loop.target, ast.Tuple):
            for call in calls(loop.iter, "enumerate"):
                starts = [*call.args[1:], *(keyword.value for keyword in call.keywords)]
                if [_value(start) for start in starts] == [1] and {ast.unparse(loop.target.elts[0]), prisoner} in pairs:
                    return call
    return None


def singles_out_one(function: ast.AST, prisoner: str | None) -> ast.expr | None:
    """A `prisoner == 1`, where that is the only test of who is playing or of how many have."""
    tests = [node for node in each(ast.Compare, function) if is_name(node.left, prisoner) or calls(node, "len")]
    truths = [node.test for node in ast.walk(function) if isinstance(node, ast.If | ast.IfExp)]
    asks_if_empty = any(isinstance(test, ast.Name | ast.UnaryOp) for test in truths)
    if asks_if_empty or {ast.unparse(test) for test in tests} != {f"{prisoner} == 1"}:
        return None
    return tests[0]


def looks_up_names(tree: ast.Module, code: Sequence[ast.AST]) -> ast.expr | None:
    """A list or dict of text, such as the names of colours, that the code holds or reads."""
    read = names_in(*code)
    globals_read = [node for node in tree.body if isinstance(node, ast.Assign) and names_in(*node.targets) & read]
    for node in each(ast.expr, *globals_read, *code):
        match node:
            case ast.List(parts) | ast.Tuple(parts) | ast.Dict(parts) if len(parts) > 1:
                if all(isinstance(part, ast.Constant) and isinstance(part.value, str) for part in parts):
                    return node
    return None


def _is_assigned(function: ast.AST, name: str | None) -> bool:
    return any(node.id == name and isinstance(node.ctx, ast.Store) for node in each(ast.Name, function))


def reads(tree: ast.Module, name: str) -> bool:
    return any(node.id == name and isinstance(node.ctx, ast.Load) for node in each(ast.Name, tree))


def wraps_a_sum_at(code: Sequence[ast.AST]) -> dict[int, int]:
    """Each number written in after a `sum(...) %` or a `count(...) %`, with its line."""
    remainders = [node for node in each(ast.BinOp, *code) if isinstance(node.op, ast.Mod)]
    of_sums = [node for node in remainders if calls(node.left, "sum", "count")]
    return {value: node.lineno for node in of_sums if (value := _value(node.right)) is not None}


def skips_zero(code: Sequence[ast.AST], colours: str | None) -> bool:
    """Whether it has a 1 in it, or may put another colour in place of 0, as `total % 7 or 7` does."""
    tested = [node.comparators[0] for node in each(ast.Compare, *code)]
    differences = [node for node in each(ast.BinOp, *code) if isinstance(node.op, ast.Sub)]
    return (
        any(_value(node) == 1 for node in each(ast.Constant, *code))
        or any(_value(node) == 0 for node in tested)
        or any(is_name(node.left, colours) for node in differences)
        or any(isinstance(node, ast.Or | ast.IfExp | ast.Not) for node in each(ast.AST, *code))
    )


def uses_a_dict(code: Sequence[ast.AST]) -> bool:
    return any(calls(root, "items", "keys", "values", "get") for root in code)


def reaches_outside(code: Sequence[ast.AST]) -> bool:
    """Whether a turn may leave something behind that loading the file afresh would not clear."""
    words = names_in(*code) | {node.attr for node in each(ast.Attribute, *code)}
    return bool(words & {"builtins", "environ", "vars", "setattr", "write", "write_text", "dump"})


def copies(code: Sequence[ast.AST]) -> list[ast.expr]:
    """Whatever copies a whole row."""
    return [node for node in each(ast.expr, *code) if _is_copy(node)]


def _is_copy(node: ast.expr) -> bool:
    match node:
        case ast.Call(args=[row, *_]) if called(node) in _COPIERS:
            return _is_whole(row)
        case ast.ListComp(generators=[loop]) | ast.DictComp(generators=[loop]):
            return not loop.ifs and _is_whole(loop.iter)
        case ast.Subscript(slice=ast.Slice(lower=None, upper=None)) | ast.List(elts=[ast.Starred()]):
            return True
    return False


def _is_whole(row: ast.expr) -> bool:
    return isinstance(row, ast.Name) or (isinstance(row, ast.Call) and called(row) in ("enumerate", "zip"))


def counts_one_box_fewer(code: Sequence[ast.AST], boxes: str) -> ast.expr | None:
    """A `len(boxes) - 1` of which half bounds a loop."""
    sums = list(each(ast.BinOp, *code))
    fewer = [node for node in sums if ast.unparse(node) == f"len({boxes}) - 1"]
    sizes = _spellings(code, fewer)
    divided = [node for node in sums if isinstance(node.op, ast.FloorDiv | ast.Div) and _value(node.right) == 2]
    halves = _spellings(code, [node for node in divided if ast.unparse(node.left) in sizes])
    in_bounds = {ast.unparse(part) for bound, _ in _bounds(code) for part in each(ast.expr, bound)}
    return fewer[0] if halves & in_bounds else None


def _spellings(code: Sequence[ast.AST], values: Sequence[ast.expr]) -> set[str]:
    """Their text, and the names that are given them."""
    named = [target for node in each(ast.Assign, *code) if node.value in values for target in node.targets]
    return {ast.unparse(node) for node in (*values, *named)}


def sizes_written_in(tree: ast.Module, code: Sequence[ast.AST], given: Container[str]) -> dict[int, int]:
    """Each number that bounds a loop or a choice of box, with its first line. `given` parameters have no default."""
    values: dict[str, ast.expr] = {}
    for node in (*tree.body, *each(ast.Assign, *code)):
        if isinstance(node, ast.Assign):
            values |= {ast.unparse(target): node.value for target in node.targets}
    for function in each(ast.FunctionDef, *code):
        values |= defaults(function)
    found: dict[int, int] = {}
    for bound, offset in _bounds(code):
        parts = [bound.left] if isinstance(bound, ast.BinOp) and names_in(bound.left) else [bound]
        text = ast.unparse(parts[0])
        written = parts[0] if text in given else values.get(text, parts[0])
        if (value := _value(written)) is not None:
            size = value if isinstance(bound, ast.BinOp) else value + offset
            found[size] = min(written.lineno, found.get(size, written.lineno))
    return found


def _bounds(code: Sequence[ast.AST]) -> Iterator[tuple[ast.expr, int]]:
    """Each with what to add to it to get a size: -1 for the 101 of `range(1, 101)`."""
    tossed = {side for node in each(ast.Compare, *code) for side in (node.left, *node.comparators)}
    for call in each(ast.Call, *code):
        start = (_value(call.args[0]) or 0) if call.args[1:] else 0
        if call.args and call not in tossed and called(call) in ("range", "randrange", "randint", "sample"):
            yield call.args[:2][-1], (called(call) == "randint") - start
    for loop in each(ast.While, *code):
        yield from ((node.comparators[0], 0) for node in each(ast.Compare, loop.test))
    yield from ((node.upper, 0) for node in each(ast.Slice, *code) if node.upper)
    yield from ((node.right, 0) for node in each(ast.BinOp, *code) if isinstance(node.op, ast.Mod))


def _value(node: ast.expr) -> int | None:
    return node.value if isinstance(node, ast.Constant) and type(node.value) is int else None

"""Loading a strategy file and its neighbours, as often as wanted and each time with fresh state."""

import ast
import contextlib
import inspect
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from core.model.record import Play
from core.model.strategy import CHANCE_PARAMETERS
from core.user_strategies.faults import Unfit
from core.user_strategies.source import Source, words

MODULE_NAME = "__strategy__"  # Not "__main__", so that a script's own experiment does not run.


class Files:
    """The file and the neighbours that it imports, each read and compiled once."""

    def __init__(self, source: Source, on_read: Callable[[set[str]], None]) -> None:
        self.source = source
        self.folder = str(source.path.parent)
        self.code: dict[str, CodeType] = {}
        self._on_read = on_read

    def compiled(self, path: str) -> CodeType:
        if path not in self.code:
            text = self.source.text if path == str(self.source.path) else Path(path).read_bytes()
            tree = ast.parse(text, path)
            self._on_read(words(tree))
            _narrow_handlers(tree)
            self.code[path] = compile(tree, path, "exec", dont_inherit=True)
        return self.code[path]


def _narrow_handlers(tree: ast.Module) -> None:
    """Read `except:` as `except Exception:`, or it would swallow the referee's end of a turn."""
    for node in ast.walk(tree):
        match node:
            case ast.ExceptHandler(type=None | ast.Name(id="BaseException")):
                node.type = ast.copy_location(ast.Name("Exception", ast.Load()), node)


class Copy:
    """One loading of the files. Only the copy in use has its modules in `sys.modules`."""

    def __init__(self, files: Files) -> None:
        self.files = files
        self.module = ModuleType(MODULE_NAME)
        self.module.__file__ = str(files.source.path)
        self.modules = {MODULE_NAME: self.module}
        self.names = {MODULE_NAME}  # Of its modules, from the moment that each import begins.
        self.path = [*_FINDER.libraries, files.folder]

    def run(self) -> None:
        self.use()
        path = str(self.files.source.path)
        sys.argv[:] = [path]
        exec(self.files.compiled(path), vars(self.module))

    def use(self) -> None:
        if _FINDER.copy is not self:
            put_away()
            _FINDER.copy = self
            sys.modules.update(self.modules)
            sys.path[:] = self.path

    def discard(self) -> None:
        """Free its tables now. The collector might first let hundreds of copies pile up."""
        for namespace in self.namespaces():
            namespace.clear()
        put_away()

    def namespaces(self) -> list[dict[str, Any]]:
        self.use()
        return [vars(sys.modules[name]) for name in self.names if name in sys.modules]

    def function(self) -> Play:
        source = self.files.source
        function = vars(self.module).get(source.function)
        if callable(function):
            return function  # type: ignore[no-any-return]
        if source.function in vars(self.module):
            raise Unfit(f"`{source.function}` is not a function.")
        others = [
            name
            for name, value in vars(self.module).items()
            if callable(value) and not isinstance(value, type) and getattr(value, "__module__", "") in self.names
        ]
        if not others:
            raise Unfit(f"there is no function `{source.function}`, nor any other.")
        raise Unfit(
            f"there is no function `{source.function}`. The file has: {', '.join(others[:30])}. "
            f"Rename one, or choose it as in {source.path.name}:{others[0]}."
        )


def put_away() -> None:
    """Take the copy in use out of the import system."""
    if copy := _FINDER.copy:
        copy.modules = {name: sys.modules.pop(name) for name in copy.names if name in sys.modules}
        copy.path, sys.path[:] = sys.path[:], _FINDER.libraries
        _FINDER.copy = None


def first_line(function: Play, path: Path) -> int | None:
    code = getattr(inspect.unwrap(function), "__code__", None)
    return code.co_firstlineno if code and code.co_filename == str(path) else None


def check_signature(function: Play, source: Source, expected: Sequence[str]) -> tuple[str, ...]:
    """Refuses a function that cannot take a turn. Returns the sources of chance that it declares."""
    name, line = source.function, first_line(function, source.path)
    kinds = inspect.isgeneratorfunction, inspect.iscoroutinefunction, inspect.isasyncgenfunction
    if any(is_kind(function) for is_kind in kinds):
        raise Unfit(f"`{name}` must be a plain function, without `yield` or `async`.", line)
    try:
        signature = inspect.signature(function)
    except (TypeError, ValueError):  # Some compiled functions have none.
        return ()
    wanted = tuple(chance for chance in CHANCE_PARAMETERS if chance in signature.parameters)
    try:
        signature.bind(*expected, **dict.fromkeys(wanted))
        fits = next(iter(signature.parameters)) not in expected[1:]
    except TypeError:
        fits = False
    if not fits:
        raise Unfit(
            f"`{name}` takes ({', '.join(signature.parameters)}), but for this puzzle it must take "
            f"({', '.join(expected)}), and then `rng` or `team_rng` if it wants them.",
            line,
        )
    return wanted


class _Loader(SourceFileLoader):
    """Leaves no __pycache__ beside the user's files, and never trusts a stale one."""

    def get_code(self, fullname: str) -> CodeType | None:
        return _FINDER.copy.files.compiled(self.path) if _FINDER.copy else super().get_code(fullname)


class _Finder:
    """Finds neighbours before libraries, as for a script, but never in place of the standard library."""

    def __init__(self) -> None:
        self.copy: Copy | None = None
        self.libraries: list[str] = []

    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        copy, top = self.copy, name.partition(".")[0]
        if not copy or top in sys.stdlib_module_names or (path is not None and top not in copy.names):
            return None
        added = [entry for entry in sys.path if entry not in self.libraries]
        spec = PathFinder.find_spec(name, [copy.files.folder, *added] if path is None else path)
        if spec is None:
            return None
        if spec.origin is None:  # A bare folder gives way to a library of the same name.
            if path is None and PathFinder.find_spec(name, self.libraries):
                return None
        elif isinstance(spec.loader, SourceFileLoader):
            spec.loader = _Loader(name, spec.origin)
        else:  # Compiled code cannot be loaded twice.
            return spec
        copy.names.add(name)
        return spec


class _Silence:
    def __init__(self) -> None:
        self.on = False
        self.nowhere, self.output = os.open(os.devnull, os.O_WRONLY), os.dup(2)

    def turn(self, on: bool) -> None:
        if on != self.on:
            self.on = on
            flush()
            for descriptor in (1, 2):
                os.dup2(self.nowhere if on else self.output, descriptor)


_FINDER = _Finder()
_silence: _Silence


def install() -> None:
    global _silence
    _silence = _Silence()
    _FINDER.libraries = sys.path[:]
    sys.meta_path.insert(0, _FINDER)


def flush() -> None:
    for stream in (sys.stdout, sys.stderr, sys.__stdout__, sys.__stderr__):
        with contextlib.suppress(Exception):  # The file may have closed or replaced it.
            if stream:
                stream.flush()


@contextlib.contextmanager
def silenced(wanted: bool = True) -> Iterator[None]:
    """Drop what is printed, so that reloads and replays do not say everything again."""
    before = _silence.on
    _silence.turn(before or wanted)
    try:
        yield
    finally:
        _silence.turn(before)

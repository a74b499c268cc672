"""Loading a strategy file and its neighbours, as often as wanted and each time with fresh state.

A file can go without a library that is not installed, for as long as no turn uses it. A top-level statement that needs
one is passed over, and all that it might have set or changed becomes a stand-in that fails when it is used. So a turn
never plays with what such a statement left half done.
"""

import __future__

import ast
import builtins
import sys
from collections.abc import Callable, Iterator, Sequence
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import spec_from_file_location
from pathlib import Path
from types import CodeType, FunctionType, ModuleType, NoneType
from typing import Any, NamedTuple, NoReturn

from core.model.errors import MissingLibrary
from core.model.referee import Play
from core.user_strategies.child.conventions import name_before_running
from core.user_strategies.source import Source, words
from core.user_strategies.written.meanings import Convention
from core.user_strategies.written.players import names_bound, own_simulation, players
from core.user_strategies.written.syntax import declared_global, names_in, reach

MODULE_NAME = "__strategy__"  # Not "__main__", so that a script's own experiment does not run.

# The app's own package cannot leave `sys.modules`, so a neighbour with its name is loaded under another.
_APP = __name__.partition(".")[0]
_NAMESAKE = f"your_{_APP}"

_UNCHANGING = (int, float, str, tuple, range, NoneType, FunctionType, ModuleType, type)


class Statement(NamedTuple):
    """One top-level statement."""

    code: CodeType
    node: ast.stmt
    tree: ast.Module


def compile_statements(tree: ast.Module, path: str) -> list[Statement]:
    """A file's top-level statements, each compiled alone."""
    flags = compile(tree, path, "exec", dont_inherit=True).co_flags & __future__.annotations.compiler_flag
    statements = [part for statement in tree.body for part in _one_import_each(statement)]
    return [Statement(compile(ast.Module([one], []), path, "exec", flags, True), one, tree) for one in statements]


def _one_import_each(statement: ast.stmt) -> Iterator[ast.stmt]:
    if isinstance(statement, ast.Import):
        yield from (ast.copy_location(ast.Import([alias]), statement) for alias in statement.names)
    else:
        yield statement


def go_without(library: str, statement: Statement, namespace: dict[str, Any]) -> None:
    """Put a stand-in for whatever the statement would have set, or could have changed."""
    code = [] if isinstance(statement.node, ast.FunctionDef) else reach(statement.tree, [statement.node])
    changeable = {name for name in names_in(*code) if not isinstance(namespace.get(name), _UNCHANGING)}
    shared = declared_global(*code)
    namespace.update(dict.fromkeys(names_bound([statement.node]) | changeable | shared, _StandIn(library)))


class _StandIn:
    """Stands for what a missing library would have made. Its parts may be named, but nothing can be done with them."""

    def __init__(self, library: str) -> None:
        self.__library = library

    def __getattr__(self, name: str) -> "_StandIn":
        if name.startswith("_"):  # Python's own questions about it.
            raise AttributeError(name)
        return self

    def _fail(self, *anything: Any, **at_all: Any) -> NoReturn:
        raise MissingLibrary(self.__library)

    __call__ = __getitem__ = __setitem__ = __iter__ = __len__ = __bool__ = __index__ = __mro_entries__ = _fail
    __eq__ = __ne__ = __lt__ = __gt__ = __hash__ = __add__ = __radd__ = __mul__ = __rmul__ = __format__ = _fail


class CompiledFiles:
    """The file and the neighbours that it imports, each read and compiled once."""

    tree: ast.Module  # Of the file itself, once it has been compiled.

    def __init__(self, source: Source, expected: Sequence[str], on_read: Callable[[set[str]], None]) -> None:
        self.source = source
        self.folder = str(source.path.parent)
        self.code: dict[str, list[Statement]] = {}
        self.skipped_from: int | None = None  # The first line of the file's own simulation, if that is left out.
        self._expected = expected
        self._on_read = on_read

    def compiled(self, path: str) -> list[Statement]:
        if path not in self.code:
            text = self.source.text if path == str(self.source.path) else Path(path).read_bytes()
            tree = ast.parse(text, path)
            self._on_read(words(tree))
            _narrow_handlers(tree)
            if path == str(self.source.path):
                self._skip_simulation(tree)
            self.code[path] = compile_statements(tree, path)
        return self.code[path]

    def _skip_simulation(self, tree: ast.Module) -> None:
        self.tree = tree
        name = name_before_running(tree, self.source, self._expected)
        if skipped := own_simulation(tree, name, [one.name for one in players(tree, self._expected)]):
            self.skipped_from = skipped[0].lineno
            tree.body = [node for node in tree.body if node not in skipped]


def _narrow_handlers(tree: ast.Module) -> None:
    """Read `except:` as `except Exception:`, or it would swallow the referee's end of a turn."""
    for node in ast.walk(tree):
        match node:
            case ast.ExceptHandler(type=None | ast.Name(id="BaseException")):
                node.type = ast.copy_location(ast.Name("Exception", ast.Load()), node)


class LoadedCopy:
    """One loading of the files. Only the copy in use has its modules in `sys.modules`."""

    # Once the harness has loaded it.
    convention: Convention
    own_function: Play
    function: Play  # With the referee's own signature, and then the `chance` parameters by name.
    chance: tuple[str, ...]

    def __init__(self, files: CompiledFiles) -> None:
        self.files = files
        self.module = ModuleType(MODULE_NAME)
        self.module.__file__ = str(files.source.path)
        self.modules = {MODULE_NAME: self.module}
        self.names = {MODULE_NAME}  # Of its modules, from the moment that each import begins.
        self.path = [*_FINDER.libraries, files.folder]
        self.missing: list[str] = []  # Libraries that it could not import.

    def run(self) -> None:
        self.use()
        path = str(self.files.source.path)
        sys.argv[:] = [path]
        self.execute(path, vars(self.module))

    def execute(self, path: str, namespace: dict[str, Any]) -> None:
        """Run a file's top-level statements, passing over any that needs a library which is not there."""
        if _namesake_in(self.files.folder):
            namespace["__builtins__"] = vars(builtins) | {"__import__": _import_with_namesake}
        for statement in self.files.compiled(path):
            try:
                exec(statement.code, namespace)
            except (ModuleNotFoundError, MissingLibrary) as error:
                library = error.name or "a library"
                go_without(library, statement, namespace)
                if library not in self.missing:
                    self.missing.append(library)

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


def put_away() -> None:
    """Take the copy in use out of the import system."""
    if copy := _FINDER.copy:
        copy.modules = {name: sys.modules.pop(name) for name in copy.names if name in sys.modules}
        copy.path = sys.path[:]
        sys.path[:] = _FINDER.libraries
        _FINDER.copy = None


def _namesake_in(folder: str) -> ModuleSpec | None:
    """The module or package there that has the name of the app's own, if any."""
    spec = PathFinder.find_spec(_APP, [folder])
    if spec is None or spec.origin is None:
        return None
    return spec_from_file_location(_NAMESAKE, spec.origin)


def _import_with_namesake(
    name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
) -> Any:
    if level == 0 and name.partition(".")[0] == _APP:
        name = name.replace(_APP, _NAMESAKE, 1)
    return __import__(name, globals, locals, fromlist, level)


class _Loader(SourceFileLoader):
    """Leaves no __pycache__ beside the user's files, and never trusts a stale one."""

    def exec_module(self, module: ModuleType) -> None:
        if _FINDER.copy:
            _FINDER.copy.execute(self.path, vars(module))
        else:
            super().exec_module(module)


class _Finder:
    """Finds neighbours before libraries, as for a script, but never in place of the standard library."""

    def __init__(self) -> None:
        self.copy: LoadedCopy | None = None
        self.libraries: list[str] = []

    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        copy = self.copy
        package = name.partition(".")[0]
        if not copy or package in sys.stdlib_module_names:
            return None
        if name == _NAMESAKE:
            spec = _namesake_in(copy.files.folder)
        elif path is None:
            added = [entry for entry in sys.path if entry not in self.libraries]
            spec = PathFinder.find_spec(name, [copy.files.folder, *added])
        elif package in copy.names:
            spec = PathFinder.find_spec(name, path)
        else:  # Part of a library.
            return None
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


_FINDER = _Finder()


def install_finder() -> None:
    _FINDER.libraries = sys.path[:]
    sys.meta_path.insert(0, _FINDER)

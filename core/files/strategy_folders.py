"""The strategy files among some files and folders, such as a class has handed in."""

import os
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NoReturn

from core.model.errors import Refusal
from core.model.strategy_file import StrategyFile, is_file

_OTHER_WORK = (".ipynb", ".py.txt", ".zip")
_NOT_HANDED_IN = {"__pycache__", "__MACOSX", "site-packages"}
_SIGNS_OF_AN_ENVIRONMENT = ("pyvenv.cfg", "conda-meta", "bin/activate", "Scripts/activate")


def find(places: Iterable[str]) -> list[str]:
    """Each once, in order. A place is a folder, FILE.py or FILE.py:FUNCTION, and must give at least one."""
    found: dict[StrategyFile, str] = {}
    for place in places:
        for name in _at(os.path.expanduser(place)):
            file = StrategyFile.named(name)
            found.setdefault(file._replace(path=os.path.abspath(file.path)), name)
    return list(found.values())


def passed_over(places: Iterable[str]) -> list[str]:
    """What may be someone's work in these folders, but is not a strategy file."""
    folders = filter(os.path.isdir, map(os.path.expanduser, places))
    return sorted({name for folder in folders for name in _under(folder, _OTHER_WORK)}, key=str.casefold)


def shared_folder(names: Sequence[str]) -> Path | None:
    """The innermost that holds them all. Files on different drives have none."""
    folders = [os.path.dirname(os.path.abspath(StrategyFile.named(name).path)) for name in names]
    try:
        return Path(os.path.commonpath(folders))
    except ValueError:
        return None


def short_names(names: Sequence[str]) -> list[str]:
    """Without the folder that they share. What is left tells them apart, and often says whose each is."""
    folder = shared_folder(names)
    if folder is None:
        return list(names)
    files = map(StrategyFile.named, names)
    return [str(file._replace(path=os.path.relpath(file.path, folder))) for file in files]


def _at(place: str) -> list[str]:
    if os.path.isdir(place):
        if names := sorted(_under(place, (".py",)), key=str.casefold):
            return names
        raise Refusal(f"There is no .py file in the folder {place}.")
    path = StrategyFile.named(place).path if is_file(place) else place
    if not os.path.lexists(path):
        raise Refusal(f"There is no file or folder {path}.")
    if not is_file(place):
        raise Refusal(f"{place} is not a strategy file, whose name would end in .py.")
    return [place]


def _under(top: str, endings: tuple[str, ...]) -> Iterator[str]:
    searched = set()
    for folder, inner, files in os.walk(top, onerror=_refuse, followlinks=True):
        searched.add(os.path.realpath(folder))  # A link may lead back to it.
        paths = {name: Path(folder, name) for name in inner}
        inner[:] = sorted(name for name in inner if _is_work(paths[name]))
        inner[:] = [name for name in inner if os.path.realpath(paths[name]) not in searched]
        for name in files:
            if name.lower().endswith(endings) and not name.startswith("."):
                yield os.path.join(folder, name)


def _is_work(folder: Path) -> bool:
    if folder.name.startswith(".") or folder.name in _NOT_HANDED_IN:
        return False
    return not any(os.path.exists(folder / sign) for sign in _SIGNS_OF_AN_ENVIRONMENT)


def _refuse(error: OSError) -> NoReturn:
    """Or someone's work would be left out in silence."""
    raise Refusal(f"Cannot read the folder {error.filename}: {error.strerror}.")

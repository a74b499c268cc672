"""Whether uv.lock would install from wheels alone on Windows and on Macs. It reads the lock, and fetches nothing."""

import sys
import tomllib
from typing import NamedTuple

from packaging.markers import Marker
from packaging.tags import compatible_tags, cpython_tags, mac_platforms
from packaging.utils import parse_wheel_filename

from tests.support import ROOT

OLDEST_MACOS = (13, 0)


class System(NamedTuple):
    name: str
    sys_platform: str
    machine: str
    wheel_platforms: list[str]
    newest_python: int  # Its minor version.


SYSTEMS = [
    System("Windows", "win32", "AMD64", ["win_amd64"], 15),
    System("macOS 13 on ARM", "darwin", "arm64", list(mac_platforms(OLDEST_MACOS, "arm64")), 14),
    System("macOS 13 on Intel", "darwin", "x86_64", list(mac_platforms(OLDEST_MACOS, "x86_64")), 13),
]
OLDEST_PYTHON = 11


def read_lock():
    return tomllib.loads((ROOT / "uv.lock").read_text("utf-8"))


def problems(lock):
    for system in SYSTEMS:
        for minor in range(OLDEST_PYTHON, system.newest_python + 1):
            tags = _tags(system, minor)
            for package in _needed(lock, _markers(system, minor)):
                if not _has_wheel(package, tags):
                    yield f"{package['name']} {package['version']} has no wheel for {system.name}, Python 3.{minor}."


def _markers(system, minor):
    windows = system.sys_platform == "win32"
    return {
        "sys_platform": system.sys_platform,
        "platform_system": "Windows" if windows else "Darwin",
        "os_name": "nt" if windows else "posix",
        "platform_machine": system.machine,
        "python_version": f"3.{minor}",
        "python_full_version": f"3.{minor}.0",
    }


def _tags(system, minor):
    version, name = (3, minor), f"cp3{minor}"
    platforms = system.wheel_platforms
    return {*cpython_tags(version, [name], platforms), *compatible_tags(version, name, platforms)}


def _needed(lock, markers):
    """All that the app and its tests depend on, however indirectly."""
    project = _locked(lock, {"name": "cellmates"})
    waiting = [*project["dependencies"], *project["dev-dependencies"]["dev"]]
    found = {}
    while waiting:
        dependency = waiting.pop()
        applies = "marker" not in dependency or Marker(dependency["marker"]).evaluate(markers)
        if applies and dependency["name"] not in found:
            package = _locked(lock, dependency)
            found[package["name"]] = package
            waiting += package.get("dependencies", [])
    return found.values()


def _locked(lock, dependency):
    """A dependency gives a version only if the lock holds several."""
    named = [package for package in lock["package"] if package["name"] == dependency["name"]]
    if "version" in dependency:
        named = [package for package in named if package["version"] == dependency["version"]]
    (package,) = named
    return package


def _has_wheel(package, tags):
    for wheel in package.get("wheels", []):
        *_, wheel_tags = parse_wheel_filename(wheel["url"].rpartition("/")[2])
        if wheel_tags & tags:
            return True
    return False


if __name__ == "__main__":
    if found := list(problems(read_lock())):
        sys.exit("\n".join(found))
    print(f"The lock has wheels for: {', '.join(system.name for system in SYSTEMS)}.")

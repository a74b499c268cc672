"""The wheel, unpacked in an environment of its own, among strangers that have the checkout's top-level names."""

import ast
import json
import os
import re
import subprocess
import sysconfig
import venv
import zipfile
from importlib.metadata import Distribution
from pathlib import Path
from types import SimpleNamespace

import pytest

WheelBuilder = pytest.importorskip("hatchling.builders.wheel").WheelBuilder

ROOT = Path(__file__).parents[2]
NAMES = ("core", "gui", "seeds", "main")

STRATEGY = """
import sys
import cellmates, core, gui, main, seeds

def strategy(prisoner, boxes):
    assert {one.OWNER for one in (cellmates, core, gui, main, seeds)} == {"neighbour"}
    assert not sys.flags.hash_randomization
    for box in range(boxes.opens):
        boxes[box]
"""


def write_modules(folder, names, text):
    folder.mkdir(exist_ok=True)
    for name in names:
        (folder / f"{name}.py").write_text(text)


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(folder), versions=["standard"])
    venv.create(folder, symlinks=os.name != "nt")
    paths = sysconfig.get_paths("venv", {"base": folder, "platbase": folder})
    site = Path(paths["purelib"])
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(site)
        files = archive.namelist()
    (site / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    write_modules(site, NAMES, "1 / 0")
    write_modules(folder / "current", [*NAMES, "argparse", "numpy"], "1 / 0")

    def python(*arguments, **variables):
        command = [Path(paths["scripts"], "python"), *arguments]
        environment = os.environ | {"PYTHONPATH": ""} | variables
        done = subprocess.run(command, cwd=folder / "current", env=environment, capture_output=True, encoding="utf-8")
        assert done.returncode == 0, done.stderr
        return done.stdout

    return SimpleNamespace(files=files, site=site, python=python, distribution=Distribution.at(*site.glob("*-info")))


def test_it_claims_one_name_and_has_every_file(installed):
    assert {name.partition("/")[0] for name in installed.files if ".dist-info/" not in name} == {"cellmates"}
    sources = [path for pattern in ("core/**/*.py", "gui/**/*.py", "gui/**/page.*") for path in ROOT.glob(pattern)]
    for path in [*sources, *ROOT.glob("seeds/**/*.toml")]:
        if "__pycache__" not in path.parts:
            assert installed.files.count(f"cellmates/{path.relative_to(ROOT).as_posix()}") == 1


def test_no_module_keeps_a_name_from_the_checkout(installed):
    for path in installed.site.glob("cellmates/**/*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            match node:
                case ast.ImportFrom(module=name, level=0) | ast.Import(names=[ast.alias(name=name)]):
                    assert name.partition(".")[0] not in NAMES, path
                case ast.Constant(value=str(text)):
                    assert not re.fullmatch(r"(core|gui)\.[\w.]*", text), path


def test_the_commands_exist_and_it_finds_its_version_and_lessons(installed):
    for group, name, function in [
        ("console_scripts", "cellmates", "main"),
        ("gui_scripts", "cellmates-window", "main_without_console"),
    ]:
        (entry,) = installed.distribution.entry_points.select(group=group, name=name)
        program = f"from {entry.module} import {entry.attr} as command; print(command.__name__)"
        assert installed.python("-P", "-c", program) == f"{function}\n"
    assert installed.python("-m", "cellmates", "--version") == f"cellmates {installed.distribution.version}\n"
    assert json.loads(installed.python("-m", "cellmates", "lesson", "hats", "--json"))["steps"]


def test_an_isolated_app_plays_a_file_with_its_neighbours_and_none_of_the_users_python(installed, tmp_path):
    write_modules(tmp_path, [*NAMES, "cellmates"], "OWNER = 'neighbour'")
    (tmp_path / "mine.py").write_text(STRATEGY)
    write_modules(tmp_path / "users", ["numpy"], "1 / 0")
    users = dict.fromkeys(["PYTHONPATH", "PYTHONHOME"], str(tmp_path / "users"))
    show = ["show", "boxes", "--prisoners", "4", "--strategy", str(tmp_path / "mine.py")]
    assert "mine.py" in installed.python("-I", "-m", "cellmates", *show, **users)

"""Measure Cellmates against its speed targets: python -m tests.benchmark [NAME ...]"""

import argparse
import contextlib
import platform
import re
import sys
from functools import partial
from importlib.metadata import version
from pathlib import Path

from core.engine.runner import cores
from core.puzzles import catalog
from tests.benchmark import animations, limits, solving, speed, sweep_memory


def window():
    from tests.benchmark.window import measure  # Only this part needs Qt.

    return measure()


def table():
    from tests.benchmark.table import measure

    return measure()


def lessons():
    from tests.benchmark.lessons import measure

    return measure()


PARTS = {key: partial(speed.over_plain_python, key) for key in catalog.KEYS} | {
    part.__name__: part
    for part in (
        speed.shuffles,
        speed.threads,
        speed.strategies,
        speed.scaling,
        speed.proofs,
        speed.own,
        solving.solving,
        limits.memory,
        sweep_memory.sweep_memory,
        animations.animations,
        limits.stopping,
        window,
        table,
        lessons,
    )
}


def processor():
    with contextlib.suppress(OSError):
        if named := re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text()):
            return named[1]
    return platform.processor() or platform.machine()


def hardware():
    from llvmlite.binding import get_host_cpu_name

    libraries = ", ".join(f"{name} {version(name)}" for name in ("numba", "numpy"))
    return (
        f"{processor()} ({get_host_cpu_name()}), {cores()} cores, {platform.system()} {platform.machine()}\n"
        f"Python {platform.python_version()}, {libraries}"
    )


def main():
    parser = argparse.ArgumentParser("python -m tests.benchmark", description="Exits 1 if a target is missed.")
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"{', '.join(PARTS)} (default: all)")
    names = parser.parse_args().names or list(PARTS)
    if unknown := [name for name in names if name not in PARTS]:
        parser.error(f"there is no part '{unknown[0]}'. Choose from: {', '.join(PARTS)}")
    print(hardware(), end="\n\n", flush=True)
    missed = 0
    for name in names:
        for row in PARTS[name]():
            print(row, flush=True)
            missed += not row.met
    return int(missed > 0)


if __name__ == "__main__":
    sys.exit(main())

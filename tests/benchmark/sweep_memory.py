"""Peak memory in a sweep of a thousand points in the largest room, on the command line."""

from tests.benchmark.command_memory import peak_megabytes
from tests.benchmark.row import Row

PRISONERS = 100_000
OPENS = (100, 100_000, 100)  # First, last and step.
MOST_MEGABYTES = 400


def sweep_memory():
    sweep = f"sweep boxes --prisoners {PRISONERS} --vary opens={':'.join(map(str, OPENS))} --trials 1"
    outputs = {"table": "", "JSON, CSV and plot": "--json --csv sweep.csv --plot sweep.png"}
    for name, flags in outputs.items():
        yield Row(f"Largest sweep, {name}: memory", peak_megabytes(f"{sweep} {flags}"), MOST_MEGABYTES, "MB", True)

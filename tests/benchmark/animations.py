"""Memory in saving an animation, against the number of frames."""

from tests.benchmark.command_memory import peak_megabytes
from tests.benchmark.row import Row

SEARCH = "show boxes --prisoners 400 --warden malicious --seed 7 --follow 1 --view room"
CURVE = "simulate hats --prisoners 3 --seed 7"
FEW_AND_MANY = {
    "search": (f"{SEARCH} --opens 19", f"{SEARCH} --opens 199"),
    "curve": (f"{CURVE} --trials 10", f"{CURVE} --trials 1e8"),
}


def animations():
    for name, commands in FEW_AND_MANY.items():
        for ending in ("gif", "pdf"):
            few, many = (peak_megabytes(f"{command} --animation a.{ending}") for command in commands)
            detail = f"{many:.0f} MB against {few:.0f} MB"
            yield Row(f"Memory at ten times the frames: {name}, {ending}", many / few, 1.1, at_most=True, detail=detail)

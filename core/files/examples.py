"""The starter experiments, which are the files in seeds/."""

import re
from pathlib import Path

from core.experiments.experiment import Experiment
from core.files import experiment_file
from core.model.errors import Refusal
from core.model.settings import quoted, suggestion

FOLDER = Path(__file__).resolve().parents[2] / "seeds"  # Beside core/, in a checkout and in a wheel.

# Each builds on those before it.
_MENU = (
    *("loop-against-random", "same-mean", "longest-cycle", "every-shuffle", "more-openings", "the-limit"),
    *("timing-0-swaps", "timing-1-swap", "timing-3-swaps", "timing-10-swaps", "lazy-warden", "enough-swaps"),
    *("relay", "malicious-warden", "spy", "three-colour-table", "seven-hats", "bending-the-rules"),
    *("line-2-colours", "line-3-colours", "more-colours", "line-mistakes"),
)


def names() -> list[str]:
    return list(_MENU)


def find(name: str) -> str | None:
    """The example that a typed name means, if any."""
    wanted = re.sub(r"[\s_]+", "-", name.strip().lower()).replace("color", "colour")
    return wanted if wanted in _MENU else None


def load(name: str) -> Experiment:
    found = find(name)
    if found is None:
        raise Refusal(f"There is no example {quoted(name)}. {suggestion(name, _MENU)}")
    return experiment_file.read(FOLDER / f"{found}.toml")

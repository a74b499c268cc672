"""What the tests share: ways to play a game, run a command and use the window."""

from pathlib import Path

ROOT = Path(__file__).parents[2]
DATA = ROOT / "tests" / "data"

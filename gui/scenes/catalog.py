"""Each puzzle's picture."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QRectF

from core.model.referee import Record
from core.model.trial import Trial
from gui.common.canvas import Canvas
from gui.scenes.boxes.rings import draw_miniature
from gui.scenes.boxes.scene import BoxesScene
from gui.scenes.hats.circle import HatsScene
from gui.scenes.hats.line import LineScene
from gui.scenes.hats.venn import VennScene
from gui.scenes.scene import Scene

SCENES: dict[str, type[Scene]] = {"boxes": BoxesScene, "hats": HatsScene, "line": LineScene, "passing": VennScene}

# For puzzles whose every deal can be drawn small, in a square.
MINIATURES: dict[str, Callable[[Canvas, QRectF, Record[Any]], None]] = {"boxes": draw_miniature}


def scene_of(trial: Trial) -> Scene:
    return SCENES[trial.game.puzzle.key](trial)

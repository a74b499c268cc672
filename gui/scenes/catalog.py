"""Each puzzle's picture."""

from core.model.trial import Trial
from gui.scenes.boxes.scene import BoxesScene
from gui.scenes.hats.line import LineScene
from gui.scenes.hats.passing import PassingScene
from gui.scenes.hats.seven import HatsScene
from gui.scenes.scene import Scene

SCENES: dict[str, type[Scene]] = {"boxes": BoxesScene, "hats": HatsScene, "line": LineScene, "passing": PassingScene}


def scene_of(trial: Trial) -> Scene:
    return SCENES[trial.game.puzzle.key](trial)

"""Makes the figures that a command line asks for."""

from collections.abc import Generator
from pathlib import Path

from core.experiments.drawables import Drawable
from core.experiments.style import Style
from gui.common.theme import Look
from gui.export import animation_files, files
from gui.export.animations import animation_of
from gui.export.figures import figure_of


class Studio:
    def __init__(self, base: int, heading: str) -> None:
        self._look = Look(base=base)
        self._heading = heading

    def save(self, drawable: Drawable, style: Style, path: Path) -> None:
        figure = figure_of(drawable, self._look, self._heading, style)
        files.save(figure, figure.page, path)

    def animate(self, drawable: Drawable, style: Style, path: Path) -> tuple[Generator[float, None, None], str]:
        """The work of saving an animation, and any words on the steps that it skips."""
        animation = animation_of(drawable, self._look, self._heading, style)
        return animation_files.saving(animation, animation.page, path), animation.skipping

"""Makes the figures and documents that a command line asks for. Qt must have been started."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from core.experiments.drawables import Drawable
from core.experiments.style import Style
from core.files.disk import Writing
from gui.common.theme import Look
from gui.export import animation_files, files
from gui.export.animations import animation_of
from gui.export.figures import figure_of
from gui.export.worksheet import write_worksheet as write_worksheet

if TYPE_CHECKING:
    from core.experiments.lessons.lesson import Lesson


def save(drawable: Drawable, style: Style, path: Path, base: int, heading: str) -> None:
    figure = figure_of(drawable, Look(base=base), heading, style)
    files.save(figure, figure.page, path)


def animate(drawable: Drawable, style: Style, path: Path, base: int, heading: str) -> tuple[Writing, str]:
    """The work of saving an animation, and any words on the steps that it skips."""
    animation = animation_of(drawable, Look(base=base), heading, style)
    return animation_files.saving(animation, animation.page, path), animation.skipping


def write_lesson(lesson: "Lesson", played: Sequence[Any], path: Path, as_web_page: bool) -> Writing:
    from gui.lessons.slides import write_slides  # These would slow a plain figure.
    from gui.lessons.web.document import write_web_page

    return (write_web_page if as_web_page else write_slides)(lesson, played, path)

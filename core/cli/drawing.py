"""All that the command line asks of `gui`, which `core` may not import. `main.py` joins the two."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol

from core.experiments.drawables import Drawable
from core.experiments.experiment import Experiment
from core.experiments.style import Style
from core.files.disk import Writing

if TYPE_CHECKING:  # They would slow the launch.
    from core.experiments.lessons.lesson import Lesson
    from core.experiments.worksheet import Worksheet


class Studio(Protocol):
    def save(self, drawable: Drawable, style: Style, path: Path, base: int, heading: str) -> None: ...
    def animate(self, drawable: Drawable, style: Style, path: Path, base: int, heading: str) -> tuple[Writing, str]: ...
    def write_lesson(self, lesson: "Lesson", played: Sequence[Any], path: Path, as_web_page: bool) -> Writing: ...
    def write_worksheet(self, sheet: "Worksheet", paper: str, paths: Sequence[Path]) -> Writing: ...


class Gui(Protocol):
    def require_qt(self) -> None: ...
    def open_window(self, experiment: Experiment | None, path: Path | None) -> int: ...
    def open_lesson(self, lesson: "Lesson", source: str | Path) -> int: ...
    def studio(self) -> Studio: ...

"""Starting the window, and ending it cleanly."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from core.experiments.experiment import Experiment
from core.user_strategies import end_children
from gui.startup.display import require_display

if TYPE_CHECKING:
    from core.experiments.lessons.lesson import Lesson
    from gui.shell.window import Window

PATIENCE = 0.05  # Seconds to wait for the workers on the way out.


def open_window(experiment: Experiment | None = None, path: Path | None = None) -> int:
    return _run(lambda window: window.documents.open(experiment, path) if experiment else None)


def open_lesson(lesson: "Lesson", source: str | Path) -> int:
    """`source` is the path of a file, or the key of a built-in lesson."""
    if isinstance(source, Path):
        return _run(lambda window: window.lessons.open_file(lesson, source))
    return _run(lambda window: window.lessons.open_built_in(source))


def _run(begin: Callable[["Window"], object]) -> int:
    require_display()  # Before Qt is imported, so that its absence is explained.
    from gui.startup import process_settings

    process_settings.choose_qt_binding()
    from PySide6.QtWidgets import QApplication

    from gui.common.preferences import Preferences
    from gui.models.worker import stop_all
    from gui.shell.window import Window
    from gui.startup.error_reporter import ErrorReporter
    from gui.startup.warm_up import WarmUp

    app = QApplication(["cellmates"])
    app.setApplicationName("Cellmates")
    process_settings.apply(app, ErrorReporter(app).report)
    window = Window(Preferences())
    window.show_on_screen()
    begin(window)
    WarmUp(window.tabs)
    process_settings.keep_what_exists()
    status = app.exec()

    # Here rather than on closing, which a signal or a logout does not go through.
    window.remember()
    window.hide()
    stop_all(PATIENCE)
    end_children()
    process_settings.exit_at_once(app, status)

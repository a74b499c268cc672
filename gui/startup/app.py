"""Starting the window, and ending it cleanly."""

from pathlib import Path

from core.experiments.experiment import Experiment
from core.user_strategies import end_children
from gui.startup.display import require_display

PATIENCE = 0.05  # Seconds to wait for the workers on the way out.


def open_window(experiment: Experiment | None = None, path: Path | None = None) -> int:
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
    if experiment:
        window.documents.open(experiment, path)
    WarmUp(window.tabs)
    process_settings.keep_what_exists()
    status = app.exec()

    # Here rather than on closing, which a signal or a logout does not go through.
    window.remember()
    window.hide()
    stop_all(PATIENCE)
    end_children()
    process_settings.exit_at_once(app, status)

"""Starting the window, and ending it cleanly."""

import gc
import os
import sys
from pathlib import Path

from core.experiments.experiment import Experiment
from gui.startup.display import require_display

PATIENCE = 0.05  # Seconds to wait for the workers on the way out.


def open_window(experiment: Experiment | None = None, path: Path | None = None) -> int:
    require_display()
    from PySide6.QtWidgets import QApplication

    from gui.common.preferences import Preferences
    from gui.models.worker import stop_all
    from gui.shell.window import Window
    from gui.startup.safeguards import Safeguards
    from gui.startup.warm_up import WarmUp

    app = QApplication(["cellmates"])
    app.setApplicationName("Cellmates")
    Safeguards(app).install()
    window = Window(Preferences())
    window.show_on_screen()
    if experiment:
        window.documents.open(experiment, path)
    WarmUp(window)
    gc.freeze()  # All that exists now lasts until the end.
    status = app.exec()
    # Here rather than on closing, which a signal or a logout does not go through.
    window.remember()
    window.hide()
    stop_all(PATIENCE)
    if children := sys.modules.get("core.user_strategies.app.children"):
        children.shut_down()
    # All is saved. Python's own exit would wait for any kernel that is compiling, which cannot be interrupted.
    sys.stdout.flush()
    sys.stderr.flush()
    os._exit(status)

"""Cellmates: the command line and the window. Imports wait until needed, as strategy processes load this file too."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pathlib import Path

    from core.experiments.chart import Chart
    from core.experiments.experiment import Experiment
    from core.model.trial import Trial


class Qt:
    """All that the command line asks of `gui`, which `core` may not import."""

    def load(self) -> None:
        from gui.startup.display import require_qt

        require_qt()

    def open_window(self, experiment: Experiment | None, path: Path | None) -> int:
        from gui.startup.app import open_window

        return open_window(experiment, path)

    def save_chart(self, chart: Chart, path: Path, title: str, width: int | None) -> None:
        from gui.startup.headless import save_chart

        save_chart(chart, path, title, width)

    def save_picture(self, trial: Trial, path: Path, base: int, title: str, width: int | None) -> None:
        from gui.startup.headless import save_picture

        save_picture(trial, path, base, title, width)


def main(arguments: Sequence[str] | None = None) -> int:
    try:
        from core.cli.app import run

        return run(sys.argv[1:] if arguments is None else arguments, Qt())
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main())

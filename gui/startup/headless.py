"""Figures for the command line, which needs no display."""

from __future__ import annotations

import functools
from pathlib import Path
from typing import TYPE_CHECKING

from core.experiments.charts.catalog import AnyChart
from core.model.trial import Trial
from gui.startup.display import OFFSCREEN, require_qt

if TYPE_CHECKING:
    from core.experiments.lessons.lesson import Lesson
    from gui.export.figures import Figure
    from gui.lessons.slides import Deck


@functools.cache
def _application() -> object:
    require_qt()
    from PySide6.QtWidgets import QApplication

    from gui.startup.process_settings import choose_qt_binding

    choose_qt_binding()
    return QApplication.instance() or QApplication(["cellmates", "-platform", OFFSCREEN])


def _save(figure: Figure, path: str | Path, width: int | None) -> None:
    from gui.export import files

    page = figure.page
    files.save(figure, page._replace(dpi=files.DPI * width / page.width) if width else page, path)


def save_chart(chart: AnyChart, path: str | Path, base: int, title: str = "", width: int | None = None) -> None:
    _application()
    from gui.common.theme import Look
    from gui.export.figures import figure_of_chart

    _save(figure_of_chart(chart, Look(base=base), title), path, width)


def deck(lesson: Lesson) -> Deck:
    _application()
    from gui.lessons.slides import Deck

    return Deck(lesson)


def save_picture(trial: Trial, path: str | Path, base: int, title: str = "", width: int | None = None) -> None:
    _application()
    from gui.common.theme import Look
    from gui.export.figures import PictureFigure

    _save(PictureFigure(trial, Look(base=base), title), path, width)

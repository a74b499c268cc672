"""Compile or load the kernels of the tab in front while the user is still reading it, so that Run starts at once."""

import functools
from collections.abc import Generator
from threading import Event

from PySide6.QtCore import QObject, QTimer

from core.engine.runner import Runner
from core.model.puzzle import Game
from gui.models.worker import Worker
from gui.shell.window import Window


def _prepare(game: Game, stop: Event) -> Generator[None, None, None]:
    Runner(game, game.puzzle.strategies[:1], stop=stop).prepare()
    yield


class WarmUp(QObject):
    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._window, self._worker = window, Worker(self, 200)
        self._due = QTimer(self, singleShot=True, interval=800)  # After the first picture is drawn.
        self._due.timeout.connect(self._start)
        window.tabs.currentChanged.connect(lambda _: self._due.start())
        self._due.start()

    def _start(self) -> None:
        self._worker.start(functools.partial(_prepare, self._window.tab.document.experiment.game))

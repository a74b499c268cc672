"""Remakes the manual's animation and screenshots from the real window: uv run python docs/screenshots.py"""

import gc
import os
import tempfile
import time
from pathlib import Path

from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtWidgets import QApplication, QWidget

from core.experiments.shown import Shown
from gui.export.animation_files import Gif
from gui.shell.export_dialog import ExportDialog
from tests.support.reader import Reader
from tests.support.user import User, pause

IMAGES = Path(__file__).parent / "images"


class Film:
    """Frames are kept until the end, since writing them would slow what is being filmed."""

    def __init__(self, user: User) -> None:
        self._window = user.window
        self._frames: list[tuple[QImage, int]] = []

    def hold(self, milliseconds: int, over: QWidget | None = None) -> None:
        """One frame of the window, with any dialog `over` it."""
        pause(400 if over else 50)
        image = self._window.grab().toImage()
        if over:
            with QPainter(image) as painter:
                painter.fillRect(image.rect(), QColor(0, 0, 0, 90))
                painter.drawPixmap(image.rect().center() - over.rect().center(), over.grab())
        self._frames.append((image, milliseconds))

    def roll(self, seconds: float, spacing: int) -> None:
        """At life's speed, with a frame about every `spacing` milliseconds."""
        end = time.monotonic() + seconds
        while (began := time.monotonic()) < end:
            image = self._window.grab().toImage()
            pause(spacing)
            self._frames.append((image, round(1000 * (time.monotonic() - began))))

    def save(self, name: str) -> None:
        with (IMAGES / f"{name}.gif").open("wb") as file:
            gif = Gif(file)
            for image, milliseconds in self._frames:
                gif.add(image, milliseconds)
            gif.finish()


def film_the_tour(user: User) -> None:
    """The cycles, a prisoner's search, the room turning into cycles, a run, and its export."""
    user.tab.state.deals.go_to(4)
    user.settle()
    film, playback = Film(user), user.tab.state.playback
    film.hold(2500)
    user.click(user.tab.watch.views[1])
    pause(1100)
    turns = map(user.trial.turn, range(user.trial.rules.prisoners))
    turn = next(turn for turn in turns if 5 < len(turn.opened) < 15)
    for step in range(len(turn.opened) + 1):
        playback.go(turn.prisoner, step)
        pause(600)
        film.hold(350)
    film.hold(1000)
    playback.go(None)
    pause(600)
    film.hold(800)
    user.click(user.tab.watch.views[0])
    film.roll(3.1, spacing=90)
    film.hold(1800)
    user.choose("Run or Pause")
    film.roll(7, spacing=200)
    user.settle()
    film.hold(2500)
    user.click(user.tab.measure.export_convergence)
    dialog = user.dialog(ExportDialog)
    film.hold(3500, over=dialog)
    dialog.reject()
    film.save("tour")


def shoot(user: User, name: str) -> None:
    if not user.window.lessons.page:
        user.settle()
        user.tab.watch.view.setFocus()
    pause(1100)  # For any movement to end.
    if not user.window.grab().save(str(IMAGES / f"{name}.png"), quality=0):
        raise OSError(f"cannot write {name}.png")


def shoot_the_manual(user: User) -> None:
    shoot(user, "first")
    user.choose("Take the Lesson")
    Reader(user).go_to("Count them by columns")
    shoot(user, "lesson")
    user.choose("Leave the Lesson")

    user.click(user.tab.setup.choices)
    user.click(user.tab.watch.fold)
    for tab in user.window.tabs.all:
        tab.build().side.show_plots()
    user.tick("random")
    user.run(100_000)
    user.tab.state.deals.go_to(4)
    user.settle()
    user.tab.state.playback.go(2, 18)
    shoot(user, "boxes")
    user.open_page("successes")
    user.click(user.tab.watch.views[1])
    user.tab.state.playback.go(2, 7)
    shoot(user, "room")

    user.tab.state.show(Shown(plot="team", filled="page", sorted=True))
    shoot(user, "team")
    user.tab.state.show(Shown())

    user.go_to("hats")
    user.tick("random")
    user.run(1_000_000)
    user.tab.state.playback.go(2)
    shoot(user, "hats")
    user.click(user.tab.watch.views[1])
    shoot(user, "clock")

    user.go_to("line")
    user.tick("pairs")
    user.run(1_000_000)
    user.click(user.tab.watch.mistake)
    shoot(user, "line")

    user.go_to("passing")
    user.set(prisoners=7)
    user.tick("one-guesses")
    user.run(1_000_000)
    shoot(user, "passing")

    user.choose("Dark")
    user.window.documents.open_example("more-openings")
    shoot(user, "sweep")


def main() -> None:
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    app = QApplication(["screenshots"])
    gc.disable()  # A collection in a worker would destroy Qt objects there.
    IMAGES.mkdir(exist_ok=True)
    for visit in (shoot_the_manual, film_the_tour):  # In this order, nothing is left to compile while filming.
        with tempfile.TemporaryDirectory() as folder:
            user = User(Path(folder), seed=1, calm=True)
            user.choose("Light")
            visit(user)
            user.leave()
    app.quit()


if __name__ == "__main__":
    main()

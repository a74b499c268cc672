"""Remakes the manual's screenshots from the real window: uv run python docs/screenshots.py"""

import gc
import os
import tempfile
from pathlib import Path

from PySide6.QtWidgets import QApplication

from core.experiments.shown import Shown
from tests.support.reader import Reader
from tests.support.user import User, pause

IMAGES = Path(__file__).parent / "images"


def shoot(user: User, name: str) -> None:
    if not user.window.lessons.page:
        user.settle()
        user.tab.watch.view.setFocus()
    pause(1100)  # For any movement to end.
    if not user.window.grab().save(str(IMAGES / f"{name}.png"), quality=0):
        raise OSError(f"cannot write {name}.png")


def main() -> None:
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    app = QApplication(["screenshots"])
    gc.disable()  # A collection in a worker would destroy Qt objects there.
    IMAGES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        user = User(Path(folder), seed=1, calm=True)
        user.choose("Light")
        shoot(user, "first")
        user.choose("Take the Lesson")
        Reader(user).go_to("Count a small prison")
        shoot(user, "lesson")
        user.choose("Leave the Lesson")

        user.click(user.tab.setup.choices)
        user.click(user.tab.watch.fold)
        for tab in user.window.tabs.all:
            tab.side.show_plots()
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
        user.leave()
    app.quit()


if __name__ == "__main__":
    main()

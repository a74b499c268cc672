"""Makes the figures that a command line asks for, all in one style."""

from collections.abc import Generator
from pathlib import Path

from core.experiments.chart import Chart
from core.experiments.charts.catalog import AnyChart
from core.experiments.charts.team import TeamChart
from core.experiments.figures import Shot, Style
from gui.common.theme import Look
from gui.export import animation_files, animations, files
from gui.export.figures import Figure, Page, figure_of_chart
from gui.export.pictures import picture_of, question_of
from gui.scenes.catalog import scene_of


class Studio:
    def __init__(self, style: Style) -> None:
        self._style = style
        self._look = Look(base=style.base)

    def save_chart(self, chart: AnyChart, path: Path) -> None:
        self._save(figure_of_chart(chart, self._look, self._style.title), path)

    def save_picture(self, shot: Shot, path: Path) -> None:
        self._save(picture_of(shot, self._look, self._style.title), path)

    def save_question(self, shot: Shot, path: Path) -> None:
        self._save(question_of(scene_of(shot.trial), self._look, self._style.title, shot.turn), path)

    def animate(self, subject: Shot | Chart | TeamChart, path: Path) -> tuple[Generator[float, None, None], str]:
        """The work of saving it, and any words on the steps that it skips."""
        if isinstance(subject, Shot):
            animation = animations.of_shot(subject, self._look, self._style.title)
        else:
            animation = animations.of_chart(subject, self._look, self._style.title)
        page = self._styled(animation_files.for_a_screen(animation.page))
        return animation_files.saving(animation, page, path), animation.skipping

    def _save(self, figure: Figure, path: Path) -> None:
        files.save(figure, self._styled(figure.page), path)

    def _styled(self, page: Page) -> Page:
        width = self._style.width
        return page._replace(dpi=files.DPI * width / page.width if width else page.dpi, bare=self._style.bare)

"""The files that a command writes. They are checked first, so that a long run is not wasted on a typing slip."""

import contextlib
import os
from argparse import Namespace
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol

from core.experiments.charts.catalog import AnyChart
from core.experiments.experiment import Experiment
from core.files import csv_file, experiment_file
from core.files.disk import check_writable, same_file
from core.model.errors import Refusal
from core.model.strategy_file import is_file, path_of
from core.model.trial import Trial

if TYPE_CHECKING:  # These would slow the launch.
    from core.experiments.lessons.lesson import Lesson
    from core.experiments.lessons.slides import Sight

PICTURE_ENDINGS = (".png", ".svg", ".pdf")


class Deck(Protocol):
    pages: int

    def add(self, sight: "Sight") -> None: ...
    def close(self) -> None: ...
    def finish(self) -> bytes: ...


class Gui(Protocol):
    def load(self) -> None: ...
    def open_window(self, experiment: Experiment | None, path: Path | None) -> int: ...
    def open_lesson(self, lesson: "Lesson", source: str | Path) -> int: ...
    def deck(self, lesson: "Lesson") -> Deck: ...
    def save_chart(self, chart: AnyChart, path: Path, base: int, title: str, width: int | None) -> None: ...
    def save_picture(self, trial: Trial, path: Path, base: int, title: str, width: int | None) -> None: ...


class Outputs:
    """One file that fails does not stop the others: its refusal joins `problems`."""

    def __init__(self, options: Namespace, experiment: Experiment, source: str | None, gui: Gui) -> None:
        typed = {flag: getattr(options, flag) for flag in ("plot", "picture", "csv", "save")}
        self.paths = {flag: Path(os.path.expanduser(path)) for flag, path in typed.items() if path is not None}
        self.problems: list[Refusal] = []
        self._gui = gui
        self._title = experiment.title
        self._width = options.width
        self._base = int(options.count_from)
        taken: list[str | Path] = [path_of(name) for name in experiment.strategies if is_file(name)]
        if options.deal_file:
            taken.append(options.deal_file)
        for flag, path in self.paths.items():
            _check_ending(flag, path)
            check_writable(path)
            check_distinct(flag, path, taken)
            if source and flag != "save":  # An experiment may be saved over the file that it came from.
                check_distinct(flag, path, [source])
            taken.append(path)
        if self.paths.keys() & {"plot", "picture"}:
            gui.load()

    def save(self, experiment: Experiment) -> None:
        if path := self.paths.get("save"):
            with self._carrying_on():
                experiment_file.write(path, experiment)

    def chart(self, make: Callable[[], AnyChart]) -> None:
        if not self.paths.keys() & {"plot", "csv"}:
            return
        chart = make()
        if "csv" in self.paths:
            self.table(chart.rows_for_csv(self._base))
        if path := self.paths.get("plot"):
            with self._carrying_on():
                self._gui.save_chart(chart, path, self._base, self._title, self._width)

    def table(self, rows: Sequence[Mapping[str, Any]]) -> None:
        if path := self.paths.get("csv"):
            with self._carrying_on():
                csv_file.write_table(path, rows)

    def picture(self, trial: Trial) -> None:
        if path := self.paths.get("picture"):
            with self._carrying_on():
                self._gui.save_picture(trial, path, self._base, self._title, self._width)

    @contextlib.contextmanager
    def _carrying_on(self) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            self.problems.append(refusal)


def _check_ending(flag: str, path: Path) -> None:
    ending = path.suffix.lower()
    if flag in ("plot", "picture"):
        if ending not in PICTURE_ENDINGS:
            raise Refusal(f"--{flag} takes a file that ends in .png, .svg or .pdf, not '{path}'.")
        return
    kind = "toml" if flag == "save" else "csv"
    misleading = {*PICTURE_ENDINGS, ".py", ".xlsx", ".csv", ".toml"} - {f".{kind}"}
    if ending in misleading:
        raise Refusal(f"--{flag} writes {kind.upper()}, so end the name in .{kind}, not {ending}.")


def check_distinct(flag: str, path: Path, others: Iterable[str | Path]) -> None:
    if any(same_file(path, other) for other in others):
        raise Refusal(f"--{flag} would overwrite {path}, which this command also uses. Choose another name.")

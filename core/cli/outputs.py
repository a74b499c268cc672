"""The files that a command writes. They are checked first, so that a long run is not wasted on a typing slip."""

import contextlib
from argparse import Namespace
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from threading import Event
from typing import Any

from core.cli.console import Console
from core.cli.drawing import Gui
from core.cli.figure_flags import check_style, style_from
from core.experiments.charts.counted import CountChart
from core.experiments.drawables import AnyChart, Drawable, Picture
from core.experiments.experiment import Experiment
from core.experiments.style import Style
from core.files import csv_file, disk, experiment_file
from core.model.errors import Refusal
from core.model.numerals import listed

Endings = Mapping[str, Sequence[str]]  # By flag.
_STILL = (".png", ".svg", ".pdf")
FIGURE_ENDINGS = {"plot": _STILL, "picture": _STILL, "key": _STILL, "animation": (".gif", ".pdf")}
# The fields of an experiment that only a person can have written, and what a message calls them.
_HAND_MADE = {
    "title": "title",
    "description": "description",
    "table": "table",
    "deal": "deal",
    "forced": "forced mistakes",
}


class Outputs:
    """Writes a command's files. One that fails does not stop the others: its refusal joins `problems`."""

    def __init__(
        self,
        options: Namespace,
        experiment: Experiment,
        source: str | None,
        gui: Gui,
        console: Console,
        stop: Event,
        persons_part: Callable[[Experiment], Experiment] = lambda held: held,
    ) -> None:
        """Checks the paths. `persons_part` leaves out of a saved experiment whatever this command may replace."""
        self.paths = destinations(options, (*FIGURE_ENDINGS, "csv", "save"), _inputs(options, experiment))
        self.problems: list[Refusal] = []
        self._gui = gui
        self._console = console
        self._stop = stop
        self._source = source
        self._force = options.force
        self._persons_part = persons_part
        self.held: Experiment | None = None  # What --save would replace.
        self._is_question = options.question
        title_may_tell = options.question and options.title is None and not source  # It is an example's.
        self._heading = "" if title_may_tell else experiment.title
        self._base = int(options.count_from)
        self._style = style_from(options)
        for flag, path in self.paths.items():
            if source and flag != "save":  # An experiment may be saved over the file that it came from.
                _check_distinct(flag, path, [source])
        if "save" in self.paths:
            _, self.held = self._to_replace(self.paths["save"], experiment)
        elif options.force:
            raise Refusal("--force lets --save replace a file. Add --save FILE.toml.")
        if self.draws:
            check_style(self._style, experiment, self._figures)
            gui.require_qt()

    @property
    def _figures(self) -> dict[str, Path]:
        return {flag: path for flag, path in self.paths.items() if flag in FIGURE_ENDINGS}

    @property
    def draws(self) -> bool:
        return bool(self._figures)

    def save(self, experiment: Experiment, trials_played: int = 0) -> None:
        """Saves the experiment. After an early end it has `trials_played`, unless the file already has its goal."""
        if "save" not in self.paths:
            return
        path = self.paths["save"]
        with self._carrying_on():
            original, held = self._to_replace(path, experiment)
            note = ""
            if 0 < trials_played < experiment.trials:
                if held and held.trials == experiment.trials:
                    note = f"{path} keeps its goal of {held.trials:,} trials."
                else:
                    note = f"{path} has the trials that were played: {trials_played:,} of {experiment.trials:,}."
                    experiment = replace(experiment, trials=trials_played)
            disk.write_whole(path, experiment_file.dumps(experiment, path.parent, original).encode())
            if note:
                self._console.note(note)

    def _to_replace(self, path: Path, experiment: Experiment) -> tuple[str, Experiment | None]:
        """The text and the experiment that --save would edit, if any. Without --force, refuses to lose any work."""
        if not disk.would_be_replaced(path):
            return "", None
        advice = "Choose another name, or add --force to replace it."
        try:
            text = disk.read_text(path)
            held = experiment_file.loads(text, str(path), path.parent)
        except Refusal:
            if self._force:
                return "", None
            raise Refusal(
                f"--save would overwrite {path}, which is not an experiment that can be read. {advice}"
            ) from None
        is_source = self._source is not None and disk.same_file(path, self._source)
        lost = _lost_work(self._persons_part(held), self._persons_part(experiment), is_source)
        lost = lost or ([] if is_source else _lost_keys(text, held, experiment))
        if lost and not self._force:
            raise Refusal(f"--save would lose the {listed(lost)} in {path}. {advice}")
        return text, held

    @property
    def wants_chart(self) -> bool:
        return bool(self.paths.keys() & {"plot", "csv", "animation"})

    def chart(self, chart: AnyChart) -> None:
        if "csv" in self.paths:
            self.table(chart.rows_for_csv(self._base))
        self._still("plot", chart, self._style)
        if not isinstance(chart, CountChart):
            self._animate(chart)

    def table(self, rows: Sequence[Mapping[str, Any]]) -> None:
        if path := self.paths.get("csv"):
            with self._carrying_on():
                csv_file.write_table(path, rows)

    def pictures(self, picture: Picture) -> None:
        self._still("picture", picture._replace(question=self._is_question), self._style)
        self._still("key", picture, replace(self._style, title=""))  # A key's own title is the answer.
        self._animate(picture)

    def _still(self, flag: str, drawable: Drawable, style: Style) -> None:
        if path := self.paths.get(flag):
            with self._carrying_on():
                self._gui.studio().save(drawable, style, path, self._base, self._heading)

    def _animate(self, subject: Drawable) -> None:
        """Write any animation. Unlike a still figure, it takes a while, so Ctrl-C leaves it unwritten."""
        if "animation" not in self.paths or self._stop.is_set():
            return
        path = self.paths["animation"]
        with self._carrying_on():
            saving, skipping = self._gui.studio().animate(subject, self._style, path, self._base, self._heading)
            if self._console.see_through(saving, self._stop) and skipping:
                self._console.note(f"{path.name}: {skipping}")

    @contextlib.contextmanager
    def _carrying_on(self) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            self.problems.append(refusal)


def _lost_work(old: Experiment, new: Experiment, is_source: bool) -> list[str]:
    """What a person wrote in `old` that `new` lacks. A flag may replace what the command's own file holds."""
    lost = []
    for field, words in _HAND_MADE.items():
        before, after = getattr(old, field), getattr(new, field)
        if before and before != after and not (is_source and after):
            lost.append(words)
    return lost


def _lost_keys(text: str, old: Experiment, new: Experiment) -> list[str]:
    """The keys that `new` lacks, if the old text has comments of a person's, and so was written by hand."""
    if text.count("#") <= experiment_file.dumps(old).count("#"):
        return []
    kept = experiment_file.to_keys(new, None, defaults=True)
    lost = [key for key in experiment_file.keys_in(text) if key not in kept]
    return ["puzzle"] if old.key != new.key else lost


def _inputs(options: Namespace, experiment: Experiment) -> list[str]:
    return [*experiment.strategy_files, *filter(None, [options.deal_file])]


def destinations(
    options: Namespace, flags: Iterable[str], inputs: Sequence[str | Path], endings: Endings = FIGURE_ENDINGS
) -> dict[str, Path]:
    """The path of each flag that was given. Refuses one that cannot be written, or that the command also uses."""
    paths: dict[str, Path] = {}
    for flag in flags:
        if (typed := getattr(options, flag)) is not None:
            path = Path(typed)
            _check_ending(flag, path, endings.get(flag, ()))
            disk.check_writable(path)
            _check_distinct(flag, path, [*inputs, *paths.values()])
            paths[flag] = path
    return paths


def _check_ending(flag: str, path: Path, endings: Sequence[str]) -> None:
    ending = path.suffix.lower()
    if endings and ending not in endings:
        raise Refusal(f"--{flag} takes a file that ends in {listed(endings, 'or')}, not '{path}'.")
    kind = "toml" if flag == "save" else "csv"
    misleading = {*_STILL, ".py", ".ipynb", ".xlsx", ".csv", ".toml"} - {f".{kind}"}
    if not endings and ending in misleading:
        raise Refusal(f"--{flag} writes {kind.upper()}, so end the name in .{kind}, not {ending}.")


def _check_distinct(flag: str, path: Path, others: Iterable[str | Path]) -> None:
    if any(disk.same_file(path, other) for other in others):
        raise Refusal(f"--{flag} would overwrite {path}, which this command also uses. Choose another name.")

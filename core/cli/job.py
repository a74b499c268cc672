"""What each subcommand that plays is given."""

import contextlib
import json
from argparse import Namespace
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from threading import Event
from typing import Any

from core.cli.console import Console
from core.cli.outputs import Outputs
from core.experiments.charts.team import team_grid
from core.experiments.drawables import AnyChart, Findings, drawable
from core.experiments.experiment import Experiment
from core.experiments.shown import Shown
from core.model.errors import ResultWarning, Stopped, StrategyFault
from core.model.strategy import Strategy
from core.model.strategy_file import is_file


@dataclass
class Job:
    experiment: Experiment
    options: Namespace
    console: Console
    outputs: Outputs
    stop: Event
    understood: str | None
    fault: StrategyFault | None = None
    _loaded: list[Strategy] = field(default_factory=list)

    @property
    def base(self) -> int:
        return int(self.options.count_from)

    def strategies(self, check_fit: bool = True) -> list[Strategy]:
        self._loaded = self.experiment.load_strategies(check_fit)
        return self._loaded

    @contextlib.contextmanager
    def keeping_results(self) -> Iterator[None]:
        """Let play end early, by Ctrl-C or a fault, so that what it gave so far is still reported."""
        try:
            yield
        except Stopped:
            pass
        except StrategyFault as fault:
            self.fault = fault
        for strategy in self._loaded:
            if (as_read := strategy.as_read()) and not as_read.is_plain:
                self.console.note(f"Read {strategy.title} as {as_read.words}.")

    def draw(self, experiment: Experiment, found: Findings) -> None:
        """Write the experiment's plot and its numbers, if either was asked for."""
        if not self.outputs.wants_chart:
            return
        if experiment.plot == "team":
            if self.fault or self.stop.is_set():  # Its deals are played again, which would end the same way.
                return
            strategies, trials = [result.strategy for result in found.results], found.results[0].tally.trials
            found = found._replace(grid=team_grid(experiment.game, strategies, self.stop, trials))
        is_sorted = self.options.subcommand == "simulate" if self.options.sort is None else self.options.sort
        shown = Shown(sorted=is_sorted).of(experiment.plot)
        chart = drawable(experiment, shown, found)
        assert isinstance(chart, AnyChart)
        self.outputs.chart(chart)

    def heading(self, caption: str) -> list[str]:
        return [line for line in (self.experiment.title, self.experiment.description, caption) if line]

    def say_json(self, fields: dict[str, Any], complete: bool) -> None:
        self.console.say_json({"experiment": self.experiment.as_json(), **fields, **self._ending(complete)})

    def say_json_list(self, name: str, items: Iterable[str], complete: bool) -> None:
        """Print the JSON, with one field that is a list too large to hold at once. Each item is JSON already."""
        experiment = json.dumps(self.experiment.as_json(), allow_nan=False)
        self.console.say_part(f'{{"experiment": {experiment}, "{name}": [')
        for place, item in enumerate(items):
            self.console.say_part(f", {item}" if place else item)
        ending = json.dumps(self._ending(complete)).removeprefix("{")
        self.console.say(f"], {ending}")

    def _ending(self, complete: bool) -> dict[str, Any]:
        failed = self.fault is not None and not self.stop.is_set()
        return {"complete": complete, "error": str(self.fault) if failed else None}


def name_of(strategy: Strategy) -> str:
    """A strategy's key, to type, and its title, to read."""
    return strategy.label if is_file(strategy.key) else f"{strategy.key}: {strategy.label}"


def warning_lines(warnings: Iterable[ResultWarning | str]) -> list[str]:
    return ["  ! " + str(warning).replace("\n", "\n    ") for warning in warnings]

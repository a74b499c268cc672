"""The one description that feeds the window, the command line and saved files."""

from dataclasses import dataclass, field, replace
from decimal import Decimal
from functools import cached_property
from typing import Any, Literal, NamedTuple, get_args

from core.experiments.intervals import Band
from core.model.errors import Refusal
from core.model.puzzle import Deal, Figure, Game, Puzzle
from core.model.randomness import new_seed
from core.model.settings import SEED, TRIALS, Setting, Values
from core.model.strategy import Strategy
from core.puzzles import catalog

Plot = Literal["convergence", "successes", "measure", "sweep", "proof"]
MAX_POINTS = 1000


class Vary(NamedTuple):
    """A sweep's range, ends included."""

    name: str
    first: float
    last: float
    step: float

    def values(self) -> list[Any]:
        # Decimals, so that 0 to 0.3 by 0.1 ends on 0.3.
        first, last, step = (Decimal(repr(number)) for number in (self.first, self.last, self.step))
        if step <= 0:
            raise Refusal(f"A sweep's step must be more than 0, not {self.step}.")
        if last < first:
            raise Refusal(f"A sweep must run upwards, but {self.last} is less than {self.first}.")
        points = int((last - first) / step) + 1
        if points > MAX_POINTS:
            many = f"{points:,}" if points < 10**15 else "far too many"
            raise Refusal(f"That sweep has {many} points, and the limit is {MAX_POINTS:,}. Use a longer step.")
        kind = int if all(isinstance(number, int) for number in self[1:]) else float
        return [kind(first + point * step) for point in range(points)]

    def __str__(self) -> str:
        return f"{self.name}={self.first}:{self.last}:{self.step}"


def _choice(name: str, typed: str, choices: tuple[str, ...]) -> str:
    return str(Setting(name, "", "", str, "", choices=dict.fromkeys(choices, "")).parse(typed))


def _plot(puzzle: Puzzle[Any], typed: str) -> str:
    """The measure also goes by its own name, such as "longest cycle"."""
    measure, name = puzzle.words.measure.lower(), typed.strip().lower().replace("-", " ").replace("_", " ")
    if measure and name == measure:
        return "measure"
    if name == "measure" and not measure:
        raise Refusal(f"There is no plot 'measure' for {puzzle.key}. Try 'successes'.", "plot")
    return _choice("plot", typed, tuple(plot for plot in get_args(Plot) if measure or plot != "measure"))


@dataclass(frozen=True)
class Experiment:
    """Making one checks it, except that each strategy fits and loads: see `load_strategies`."""

    key: str
    settings: Values = field(default_factory=dict)  # Only those chosen, so that the defaults can follow.
    strategies: tuple[str, ...] = ()  # Keys, FILE.py or FILE.py:FUNCTION. None means the default.
    trials: int = 10_000
    seed: int = field(default_factory=new_seed)
    title: str = ""
    description: str = ""
    plot: Plot = "convergence"
    figure: Figure | None = None  # None means the one that matters most in this puzzle.
    band: Band = "wilson"
    sweep: Vary | None = None
    sweep_trials: int = 10_000  # At each point.
    watch: str = ""  # The strategy in the picture, if it is not the first.
    trial: int = 1  # The one on screen.
    deal: Deal | None = None  # Made by hand, in place of that trial's own.
    forced: frozenset[int] = frozenset()  # Prisoners made to call wrongly in it.

    def __post_init__(self) -> None:
        puzzle = catalog.puzzle(self.key)
        chosen = {catalog.setting(puzzle, name): raw for name, raw in self.settings.items()}
        names = (catalog.strategy_key(puzzle, name) for name in self.strategies or [puzzle.strategies[0].key])
        tidy = {
            "key": puzzle.key,
            "settings": {setting.name: setting.parse(raw) for setting, raw in chosen.items()},
            "strategies": tuple(dict.fromkeys(names)),
            "trials": TRIALS.read(self.trials),
            "sweep_trials": TRIALS.read(self.sweep_trials),
            "trial": replace(TRIALS, name="trial").read(self.trial),
            "seed": SEED.read(self.seed),
            "plot": _plot(puzzle, self.plot),
            "figure": _choice("figure", self.figure or puzzle.figure, get_args(Figure)),
            "band": _choice("band", self.band, get_args(Band)),
        }
        for name, value in tidy.items():
            object.__setattr__(self, name, value)
        object.__setattr__(self, "watch", self.watch if self.watch in self.strategies[1:] else "")
        rules = self.rules
        if self.deal is not None:
            puzzle.check_deal(rules, self.deal)
        if self.forced and "mistakes" not in rules._fields:
            raise Refusal(f"Nobody can be made to call wrongly in {puzzle.key}, which has no mistakes.")
        if not all(0 <= prisoner < rules.prisoners for prisoner in self.forced):
            raise Refusal(f"A prisoner made to call wrongly must be from 0 to {rules.prisoners - 1:,}.")
        if self.sweep:
            self.sweep.values()

    @property
    def puzzle(self) -> Puzzle[Any]:
        return catalog.puzzle(self.key)

    @cached_property
    def rules(self) -> Any:
        return self.puzzle.rules(self.settings)

    @property
    def game(self) -> Game:
        return Game(self.puzzle, self.rules, self.seed)

    @property
    def shown_figure(self) -> Figure:
        return self.figure or self.puzzle.figure

    @property
    def applied(self) -> dict[str, Any]:
        """Every setting that applies, with defaults filled in."""
        return self.puzzle.applied(self.rules)

    def with_settings(self, changes: Values) -> "Experiment":
        """`changes` win. Earlier settings, and edits to the deal, that no longer apply are dropped."""
        new = {catalog.setting(self.puzzle, name): raw for name, raw in changes.items()}
        changes = {setting.name: setting.parse(raw) for setting, raw in new.items()}
        changes = dict(setting.needs for setting in new if setting.needs) | changes
        merged = self.rules._asdict() | changes
        applying = {setting.name for setting in self.puzzle.settings if setting.applies(merged)}
        kept = {name: value for name, value in self.settings.items() if name in applying}
        changed = replace(self, settings=kept | changes, deal=None, forced=frozenset())
        try:
            return replace(changed, deal=self.deal, forced=self.forced)
        except Refusal:
            return changed

    def with_typed_deal(self, text: str, changes: Values) -> tuple["Experiment", str]:
        """With this deal and `changes`, and how the deal was understood. It sets the prisoners unless they do."""
        new = {catalog.setting(self.puzzle, name): raw for name, raw in changes.items()}
        chosen = {one.name: one.parse(raw) if callable(one.high) else one.read(raw) for one, raw in new.items()}
        kept = {name: value for name, value in self.settings.items() if name != "prisoners"}
        deal, understood = self.puzzle.read_deal(text, kept | chosen)
        changed = self.with_settings({"prisoners": len(deal), **chosen})
        return replace(changed, deal=deal, forced=frozenset()), understood

    def load_strategies(self, check_fit: bool = True) -> list[Strategy]:
        """Reads any strategy files. Their code runs once they are played, so ask the user first."""
        strategies = [catalog.strategy(self.puzzle, name) for name in self.strategies]
        for strategy in strategies:
            if check_fit and (reason := strategy.unfit_reason(self.rules)):
                raise Refusal(f"'{strategy.key}' {reason}.")
        return strategies

    def caption(self, without: str = "") -> str:
        """The settings and seed, for the foot of a figure. Extras that are switched off are left out."""
        parts = []
        for setting in self.puzzle.settings:
            name, value = setting.name, self.applied.get(setting.name)
            if name == without or value is None or not (value or setting.default):
                continue
            if without == "prisoners" and callable(setting.default) and name not in self.settings:
                parts.append(f"{name} following the prisoners")
            else:
                parts.append(name if value is True else f"{name} {value:{',' if setting.kind is int else ''}}")
        parts += [f"seed {self.seed}"] * (without != "seed")
        return f"{self.puzzle.title}: {', '.join(parts)}"

    def as_json(self) -> dict[str, Any]:
        """Shaped like the file. A setting that does not apply is null."""
        settings = dict.fromkeys(self.rules._fields) | self.applied
        swept = self.sweep is not None and self.plot == "sweep"
        return {
            "title": self.title,
            "puzzle": self.key,
            "strategies": list(self.strategies),
            "trials": self.sweep_trials if swept else self.trials,
            "seed": self.seed,
            "settings": settings,
            "sweep": dict(zip(("vary", "first", "last", "step"), self.sweep or (), strict=True)) if swept else None,
        }

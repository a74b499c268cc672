"""The one description that feeds the window, the command line and saved files."""

import re
import textwrap
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, get_args

from core.experiments.intervals import Band
from core.experiments.vary import Vary
from core.model.box_table import BoxSize
from core.model.errors import BadSetting, Refusal
from core.model.game import Game
from core.model.puzzle import Measure, Puzzle, Statistic
from core.model.randomness import new_seed
from core.model.referee import Deal
from core.model.settings import SEED, TRIALS, Setting, Values, quoted
from core.model.strategy import BuiltIn, Strategy
from core.model.strategy_file import is_file, path_of
from core.model.table import MOST_DEALS
from core.model.table_kind import AnySize, AnyTable
from core.model.table_strategy import TABLE_KEY, TableStrategy, has_solver, hat_kind_of, kind_of
from core.puzzles import catalog

Plot = str  # One of `plots_of` its puzzle.
LONGEST_VALUE = 48  # Characters, in a caption.


def load_strategy(puzzle: Puzzle[Any], name: str, table: AnyTable | None = None) -> Strategy:
    """The strategy with this name. A file is read, but none of it is run."""
    key = catalog.strategy_key(puzzle, name)
    if key == TABLE_KEY:
        return TableStrategy(puzzle, table)
    if not is_file(key):
        return catalog.built_in(puzzle)[key]
    from core.user_strategies.app.strategy import FileStrategy  # Slow to import, and seldom needed.

    return FileStrategy.load(puzzle, key)


def _choice(name: str, typed: str, choices: tuple[str, ...]) -> str:
    return str(Setting(name, "", "", str, "", choices=dict.fromkeys(choices, "")).parse(typed))


def plots_of(puzzle: Puzzle[Any]) -> tuple[Plot, ...]:
    return "convergence", "successes", *puzzle.measures, "together", "error", "team", "sweep", "proof"


def measure_named(puzzle: Puzzle[Any], typed: str) -> Measure | None:
    """The measure with this key or name, such as "longest cycle", however its words are joined."""
    wanted = re.sub(r"[\s_-]+", " ", typed.strip().lower()).replace("'", "’")
    names = {name.lower().replace("-", " "): one for one in puzzle.measures.values() for name in (one.key, one.name)}
    return names.get(wanted)


def _plot(puzzle: Puzzle[Any], typed: str) -> Plot:
    if measure := measure_named(puzzle, typed):
        return measure.key
    if any(measure_named(other, typed) for other in catalog.PUZZLES):
        raise BadSetting(f"There is no plot {quoted(typed)} for {puzzle.key}. Try 'successes'.", "plot")
    return _choice("plot", typed, plots_of(puzzle))


def _statistic(puzzle: Puzzle[Any], typed: str) -> str:
    measure = measure_named(puzzle, typed)
    return measure.key if measure and not measure.kinds else _choice("figure", typed, get_args(Statistic))


def _read_alone(setting: Setting, raw: object) -> Any:
    """Read a setting's value, checking its range unless that depends on other settings."""
    return setting.parse(raw) if callable(setting.high) else setting.read(raw)


@dataclass(frozen=True)
class Experiment:
    """A puzzle, its settings and what to play. It is checked when made, but for `load_strategies`."""

    key: str
    settings: Values = field(default_factory=dict)  # Only those chosen, so that the defaults can follow.
    strategies: tuple[str, ...] = ()  # Keys, FILE.py or FILE.py:FUNCTION. None means the first built-in that fits.
    trials: int = 10_000
    seed: int = field(default_factory=new_seed)
    title: str = ""
    description: str = ""
    plot: Plot = "convergence"
    statistic: str | None = None  # None for the puzzle's own. A measure's key makes a sweep plot that one's mean.
    band: Band = "wilson"
    sweep: Vary | None = None
    sweep_trials: int = 10_000  # At each point.
    watch: str = ""  # The strategy in the picture, if it is not the first.
    trial: int = 1  # The one on screen.
    deal: Deal | None = None  # Made by hand, in place of that trial's own.
    forced: frozenset[int] = frozenset()  # Prisoners made to call wrongly in it.
    table: AnyTable | None = None  # The user's. It is kept even while it does not fit the settings.

    def __post_init__(self) -> None:
        self._tidy()
        self._check()

    def _tidy(self) -> None:
        """Turn each field from what may have been typed into its one proper form."""
        puzzle = catalog.puzzle(self.key)
        chosen = {catalog.setting(puzzle, name): raw for name, raw in self.settings.items()}
        settings = {setting.name: setting.parse(raw) for setting, raw in chosen.items()}
        names = self.strategies or [catalog.default_strategy(puzzle, puzzle.rules(settings)).key]
        keys = (catalog.strategy_key(puzzle, name) for name in names)
        tidy = {
            "key": puzzle.key,
            "settings": settings,
            "strategies": tuple(dict.fromkeys(keys)),
            "trials": TRIALS.read(self.trials),
            "sweep_trials": TRIALS.read(self.sweep_trials),
            "trial": replace(TRIALS, name="trial").read(self.trial),
            "seed": SEED.read(self.seed),
            "plot": _plot(puzzle, self.plot),
            "statistic": _statistic(puzzle, self.statistic or puzzle.extras.statistic),
            "band": _choice("band", self.band, get_args(Band)),
        }
        for name, value in tidy.items():
            object.__setattr__(self, name, value)
        if self.watch not in self.strategies[1:]:
            object.__setattr__(self, "watch", "")

    def _check(self) -> None:
        puzzle = self.puzzle
        rules = self.rules
        if self.deal is not None:
            puzzle.dealer.check(rules, self.deal)
        if self.forced and not puzzle.edits.mistakes:
            raise Refusal(f"Nobody can be made to call wrongly in {puzzle.key}, which has no mistakes.")
        if not all(0 <= prisoner < rules.prisoners for prisoner in self.forced):
            raise Refusal(f"A prisoner made to call wrongly must be from 0 to {rules.prisoners - 1:,}.")
        if self.table:
            kind_of(puzzle)  # Refuses a puzzle that has none.
        if self.sweep:
            self.sweep.values()  # Refuses a bad range.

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
    def shown_statistic(self) -> Statistic:
        return next((one for one in get_args(Statistic) if one == self.statistic), self.puzzle.extras.statistic)

    @property
    def plotted_measure(self) -> Measure | None:
        return self.puzzle.measures.get(self.plot)

    @property
    def swept_measure(self) -> Measure | None:
        """The measure whose mean a sweep plots, in place of the statistic."""
        return self.puzzle.measures.get(self.statistic or "")

    @property
    def applied(self) -> dict[str, Any]:
        """Every setting that applies, with defaults filled in."""
        return self.puzzle.applied(self.rules)

    def with_settings(self, changes: Values) -> "Experiment":
        """A copy with these settings. Earlier ones, and edits to the deal, that no longer apply are dropped."""
        new = {catalog.setting(self.puzzle, name): raw for name, raw in changes.items()}
        implied = dict(setting.needs for setting in new if setting.needs)
        changes = implied | {setting.name: setting.parse(raw) for setting, raw in new.items()}
        merged = self.rules._asdict() | changes
        applying = {setting.name for setting in self.puzzle.settings if setting.applies(merged)}
        kept = {name: value for name, value in self.settings.items() if name in applying}
        changed = replace(self, settings=kept | changes, deal=None, forced=frozenset())
        try:
            return replace(changed, deal=self.deal, forced=self.forced)
        except Refusal:
            return changed

    def with_typed_deal(self, text: str, changes: Values) -> tuple["Experiment", str]:
        """A copy with this deal and `changes`, and how the deal was understood. It may set what they leave open."""
        new = {catalog.setting(self.puzzle, name): raw for name, raw in changes.items()}
        chosen = {setting.name: _read_alone(setting, raw) for setting, raw in new.items()}
        kept = {name: value for name, value in self.settings.items() if name != "prisoners"}
        typed = self.puzzle.read_deal(text, kept | chosen)
        implied = {"prisoners": len(typed.deal)}
        if typed.colours is not None:
            implied["colours"] = typed.colours
        changed = self.with_settings(implied | chosen)
        return replace(changed, deal=typed.deal, forced=frozenset()), typed.understood

    def with_typed_table(self, text: str, changes: Values | None = None) -> "Experiment":
        """A copy with this table. What its text leaves open comes from the settings, once they have `changes`."""
        from core.parsing.box_table import read_box_table  # Their patterns would slow the launch.
        from core.parsing.strategy_table import read_table

        if isinstance(self.table_size, BoxSize):
            return replace(self, table=read_box_table(text))
        names = hat_kind_of(self.puzzle).colour_names
        given = {**self.settings, **(changes or {})}
        table = read_table(text, names, given.get("sees", self.rules.sees), given.get("colours"))
        return replace(self, table=table)

    def with_size(self, size: AnySize) -> "Experiment":
        """A copy that fits a table. Only what must change is chosen, so other settings may still follow prisoners."""
        wanted = size._asdict()
        if "needed" in self.settings:
            wanted["needed"] = min(self.rules.needed, wanted["prisoners"])
        sized = self
        for names in (["prisoners", *self.settings], list(wanted)):
            differing = [name for name in names if name in wanted and getattr(sized.rules, name) != wanted[name]]
            if differing:
                sized = sized.with_settings({name: wanted[name] for name in differing})
        return sized

    @property
    def table_size(self) -> AnySize:
        """The size of the game, which its table may not fit."""
        return kind_of(self.puzzle).size(self.rules)

    @property
    def table_or_blank(self) -> AnyTable:
        """Its table if that fits, and else a blank one. Refuses a game that is too large."""
        return self.table if self.table and self.table.fits(self.rules) else self.table_size.blank()

    def check_table(self) -> None:
        """Refuse a game that is too large for a table, or that its table does not fit."""
        self.table_size.check()
        if self.table and not self.table.fits(self.rules):
            raise Refusal(f"The table is for {self.table.size}, but the game has {self.table_size}.")

    @property
    def strategy_files(self) -> list[str]:
        return list(dict.fromkeys(path_of(name) for name in self.strategies if is_file(name)))

    def load_strategies(self, check_fit: bool = True) -> list[Strategy]:
        """The strategies, with any files read. Their code runs once they are played, so ask the user first."""
        strategies = [load_strategy(self.puzzle, name, self.table) for name in self.strategies]
        for strategy in strategies:
            if check_fit and (reason := strategy.unfit_reason(self.rules)):
                raise strategy.refusal(reason + self._hint_to_solve(strategy))
        return strategies

    def _hint_to_solve(self, unfit: Strategy) -> str:
        """Words to end a refusal, if the solver could stand in for a built-in strategy."""
        is_solvable = has_solver(self.puzzle) and self.table_size.deals <= MOST_DEALS
        if not (is_solvable and isinstance(unfit, BuiltIn)):
            return ""
        return ". To find the best plan for these rules, use 'cellmates solve'"

    def caption(self, without: str = "") -> str:
        """The settings and seed, for the foot of a figure. Extras and variants not in use are left out."""
        parts = []
        for setting in self.puzzle.settings:
            name = setting.name
            value = self.applied.get(name)
            switched_off = not value and not setting.default
            default_moves = without == "prisoners" and callable(setting.default)
            is_default = name not in self.settings if default_moves else value == setting.default_for(self.applied)
            if name == without or value is None or switched_off or (setting.variant and is_default):
                continue
            if default_moves and is_default:
                parts.append(f"{name} {setting.follows}")
            elif setting.kind is bool:
                parts.append(name)
            elif setting.kind is int:
                parts.append(f"{name} {value:,}")
            else:
                parts.append(f"{name} {textwrap.shorten(str(value), LONGEST_VALUE, placeholder=' …')}")
        if without != "seed":
            parts.append(f"seed {self.seed}")
        return f"{self.puzzle.title}: {', '.join(parts)}"

    def as_json(self) -> dict[str, Any]:
        """Its JSON fields, shaped like the file. A setting that does not apply is null."""
        settings = dict.fromkeys(self.rules._fields) | self.applied
        sweep = None
        if self.sweep is not None and self.plot == "sweep":
            sweep = dict(zip(("vary", "first", "last", "step"), self.sweep, strict=True))
        table = {"table": self.table.lines()} if self.table else {}
        return {
            "title": self.title,
            "puzzle": self.key,
            "strategies": list(self.strategies),
            "trials": self.sweep_trials if sweep else self.trials,
            "seed": self.seed,
            "settings": settings,
            "sweep": sweep,
            **table,
        }

"""A puzzle is one record. Shared code knows puzzles only through it."""

import importlib
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, Literal, NamedTuple

from core.model.batch import Batch
from core.model.dealer import Dealer, Edits, TypedDeal
from core.model.exact import Exact
from core.model.referee import R, Referee
from core.model.settings import Setting, Values, resolve
from core.model.story import Story
from core.model.table_kind import TableKind

Statistic = Literal["wins", "mean"]  # The team's win rate, or the mean number who succeed.


class Words(NamedTuple):
    heading: Callable[[Any], str]  # From the rules: "100 prisoners, 100 boxes".
    summary: Callable[[Any], str]  # The rules, in a sentence or two.
    rules: Callable[[Any], list[str]]  # The rules in full, with no hint of a strategy.
    question: str  # What the puzzle asks.
    picture: str  # How to read the picture, for someone who knows only the rules.
    won: str  # 31% "went free"
    succeeded: str  # 50 prisoners "found their number"
    new_deal: str  # The button that deals again.
    typing: str  # How to type a deal.
    exercise: str  # What a worksheet asks of each deal. It ends in a question whose answer is yes if the team won.
    warden: Callable[[Any], str] = lambda rules: ""  # A rule that hints at how deals end, which a worksheet leaves out.
    # A rule that names prisoners, from the rules and the first one's number. It may be too long to show.
    by_name: Callable[[Any, int], str] = lambda rules, base: ""

    def in_full(self, rules: Any, base: int, longest: int = 160) -> list[str]:
        """The rules, with the one that names prisoners if it has no more than `longest` characters."""
        named = self.by_name(rules, base)
        return [*self.rules(rules), named] if 0 < len(named) <= longest else self.rules(rules)


class Ceiling(NamedTuple):
    """What no strategy within the rules can beat, where that is proven."""

    win: float | None = None
    mean: float | None = None
    reached: tuple[Statistic, ...] = ("wins", "mean")  # Those that some strategy is known to reach.

    def best(self, statistic: Statistic) -> float | None:
        """The best that can be done, if that is known."""
        if statistic not in self.reached:
            return None
        return self.win if statistic == "wins" else self.mean

    def most_in(self, deals: int, statistic: Statistic = "wins") -> int | None:
        """The most wins, or successes, that all the deals can hold between them, if there is a bound."""
        bound = self.win if statistic == "wins" else self.mean
        rounding = 1e-3  # A bound is a float, so may fall just short of a whole number of deals.
        return None if bound is None else math.floor(bound * deals + rounding)


class Threshold(NamedTuple):
    """The largest measure that is good for the team, and the words for each side of it."""

    most: int
    within: str
    beyond: str


class Measure(NamedTuple):
    """A whole number from 0 to `prisoners` that the kernels find in each trial, and that has its own histogram.

    Most come out of playing, and for a strategy that has no kernel `kernels.measure` finds those. One with a `kernel`
    of its own is of the deal alone, and is counted only when it is asked for, so that other runs do not pay for it.
    """

    key: str  # Names its plot in flags and files, and its histogram in a tally.
    name: str  # "Longest cycle"
    axis: str
    threshold: Callable[[Any], Threshold] | None = None  # If it bears on winning.
    kernel: Callable[[Batch, Any], Any] | None = None  # It gives each deal's value, or with `each` a `Histogram`.
    each: str = ""  # What is counted, if a deal has several: "Cycles".
    least: int = 1
    with_none: str = ""  # The name for deals whose value is 0: "Derangements".
    kinds: Callable[[Any], Sequence[str]] | None = None  # If its values only stand for these, which a proof groups by.

    @property
    def column(self) -> str:
        """Its name in CSV and JSON."""
        return (self.key if self.kernel else self.name).lower().replace(" ", "_").replace("-", "_")

    @property
    def flag_name(self) -> str:
        """Its name in messages about --chart, and in the JSON's `measure`."""
        return self.column.replace("_", "-")

    @property
    def is_counted_on_request(self) -> bool:
        """Whether a run counts it only while it is chosen."""
        return self.kernel is not None and self.kinds is None

    def most(self, rules: Any) -> int:
        """Its largest value."""
        return len(self.kinds(rules)) - 1 if self.kinds else int(rules.prisoners)


class Limit(NamedTuple):
    """What the default strategy's win rate tends to in a sweep."""

    value: float
    name: str


class Extras(NamedTuple):
    """What a puzzle may add. Each function is given the rules."""

    statistic: Statistic = "wins"  # The one that matters most.
    ceiling: Callable[[Any], Ceiling] = lambda rules: Ceiling()
    measures: tuple[Measure, ...] = ()  # Those that come out of playing. A proof groups its deals by the first.
    deal_measures: tuple[Measure, ...] = ()  # Those with a kernel of their own.
    deal_theory: Callable[[Any], Exact] = lambda rules: Exact()  # What is known whatever the strategy.
    # Also given the settings that the user chose, and the name of the one that is varied.
    sweep_limit: Callable[[Any, Values, str], Limit | None] = lambda rules, chosen, varied: None
    # Why no strategy file can play, as for `Strategy.unfit_reason`.
    files_unfit_reason: Callable[[Any], str | None] = lambda rules: None
    # No trial with fewer successes is won. A histogram divides there, but only the referee says who won.
    fewest_to_win: Callable[[Any], int] = lambda rules: 1
    has_mishaps: Callable[[Any], bool] = lambda rules: False  # Whether the rules leave more than the deal to chance.
    views: tuple[str, ...] = ()  # The keys of the ways to draw a deal, if its scene has a choice.
    tables: TableKind | None = None  # If the user can fill in a strategy as a table.


@dataclass(frozen=True, eq=False)
class Puzzle(Generic[R]):
    """All that shared code knows of a puzzle. It knows nothing of its strategies, which the catalog lists."""

    key: str
    title: str
    words: Words
    settings: tuple[Setting, ...]
    rules_type: Callable[..., R]  # A named tuple with a field for each setting, `prisoners` among them.
    dealer: Dealer[R]
    referee: Referee[R, Any]
    story: type[Story[Any]]
    edits: Edits
    template: str  # A first strategy file. Every file's function must take the parameters that this one does.
    extras: Extras = Extras()  # noqa: RUF009 (A tuple, so it is safe to share.)
    solved: dict[R, Ceiling] = field(default_factory=dict)  # What the solver has proved since the launch.

    @property
    def kernels(self) -> Any:
        """The module `kernels`, beside the rules. Not loaded until needed, as numba is slow to import.

        It has `LAYOUT`, and these functions of (batch, rules): `deal`, `list_deals` and each strategy's kernel.
        """
        package = self.rules_type.__module__.rpartition(".")[0]
        return importlib.import_module(f"{package}.kernels")

    @property
    def measures(self) -> dict[str, Measure]:
        """All its measures, by key."""
        return {measure.key: measure for measure in (*self.extras.measures, *self.extras.deal_measures)}

    def ceiling(self, rules: R) -> Ceiling:
        """What no strategy can beat: by theory, or by what the solver has proved."""
        return self.solved.get(rules) or self.extras.ceiling(rules)

    def rules(self, given: Values) -> R:
        return self.rules_type(**resolve(self.settings, given))

    def applied(self, rules: Any) -> dict[str, Any]:
        """The value of every setting that applies."""
        values = rules._asdict()
        return {one.name: values[one.name] for one in self.settings if one.applies(values)}

    def read_deal(self, text: str, given: Values) -> TypedDeal:
        return self.dealer.read(text, given, self.rules)

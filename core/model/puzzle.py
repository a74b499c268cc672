"""What a puzzle supplies. Shared code knows puzzles only through this."""

from __future__ import annotations

import importlib
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic, Literal, NamedTuple, TypeVar

from core.model.batch import Batch
from core.model.exact import Exact
from core.model.randomness import Randomness
from core.model.settings import Setting, Values, resolve

if TYPE_CHECKING:
    from core.model.strategy import Strategy
    from core.model.trial import Trial

R = TypeVar("R")
Deal = tuple[int, ...]
Figure = Literal["wins", "mean"]
Play = Callable[..., Any]  # One prisoner's turn: play(prisoner, *what they may know).


class Turn(NamedTuple):
    """What the referee recorded of one prisoner."""

    prisoner: int
    succeeded: bool
    opened: tuple[int, ...] = ()  # Boxes, in order.
    overran: bool = False  # They reached for one box too many.
    call: int | None = None
    meant: int | None = None  # The call before any mistake.
    received: Any = None  # Through a channel that bends the rules.
    sent: Any = None


class Attempt(NamedTuple):
    """A turn that the user plays by hand."""

    turn: Turn
    finished: bool


class TypedDeal(NamedTuple):
    deal: Deal
    understood: str  # "6 boxes, counted from 1"


class Ceiling(NamedTuple):
    """The best that any strategy within the rules can do, where that is proven."""

    win: float | None = None
    mean: float | None = None


class Words(NamedTuple):
    won: str  # 31% "went free"
    succeeded: str  # 50 prisoners "found their number"
    new_deal: str  # The button that deals again.
    typing: str  # How to type a deal.
    measure: str = ""  # "Longest cycle", if the kernels measure anything.
    measure_axis: str = ""


class Puzzle(ABC, Generic[R]):
    """`R` is the puzzle's rules: a named tuple with a field for each setting, `prisoners` among them."""

    key: str
    title: str
    words: Words
    settings: tuple[Setting, ...]
    strategies: tuple[Strategy, ...]  # The default comes first.
    rules_type: Callable[..., R]
    figure: Figure = "wins"  # The one that matters most.
    view_names: tuple[str, ...]  # What a strategy is given after `prisoner`.
    why_it_works: str  # Markdown.

    def rules(self, given: Values) -> R:
        return self.rules_type(**resolve(self.settings, given))

    def applied(self, rules: Any) -> dict[str, Any]:
        """The value of every setting that applies."""
        values = rules._asdict()
        return {one.name: values[one.name] for one in self.settings if one.applies(values)}

    @property
    def kernels(self) -> Any:
        """The module with `LAYOUT`, `deal`, `list_deals` and each strategy's kernel. It imports numba, slowly."""
        return importlib.import_module(type(self).__module__.rpartition(".")[0] + ".kernels")

    # The game.

    @abstractmethod
    def values(self, rules: R) -> int:
        """How many different numbers a deal can hold."""

    @abstractmethod
    def needed(self, rules: R) -> int:
        """How many must succeed for the team to win."""

    @abstractmethod
    def deal(self, rules: R, randomness: Randomness) -> Deal: ...

    @abstractmethod
    def referee(
        self, rules: R, play: Play, deal: Deal, randomness: Randomness, channel: str | None = None
    ) -> list[Turn]:
        """Give every prisoner their turn, in order. Raises `IllegalMove`.

        If `play.traced` is False, the turns need say only who succeeded.
        """

    def misfit_for_own(self, rules: R) -> str | None:
        """Why no strategy file can play under these rules."""
        return None

    def quick_to_referee(self, rules: R) -> bool:
        """Whether plain Python can deal and play a whole trial in a moment."""
        return True

    def referee_one(
        self,
        rules: R,
        play: Play,
        deal: Deal,
        randomness: Randomness,
        prisoner: int,
        channel: str | None,
        signal: int | None,
    ) -> Turn:
        """One prisoner's turn. `signal` is what the kernel says that the one before sent."""
        return self.referee(rules, play, deal, randomness, channel)[prisoner]

    @abstractmethod
    def attempt(self, trial: Trial, prisoner: int, moves: Sequence[int]) -> Attempt:
        """Judge the boxes that the user has opened so far, or the colour that they said."""

    @abstractmethod
    def kernel_arguments(self, rules: R) -> tuple[Any, ...]:
        """What a strategy's kernel takes after the batch."""

    def measure(self, rules: R, batch: Batch) -> None:
        """Fill `batch.measures`, for a strategy that has no kernel. It may overwrite the successes."""

    def exact_of_deals(self, rules: R) -> Exact:
        """What theory knows whatever the strategy: the distribution of the measure."""
        return Exact()

    def winning_measure(self, rules: R) -> tuple[int, str, str] | None:
        """The largest measure that is good for the team, and the words for each side of it."""
        return None

    @abstractmethod
    def count_deals(self, rules: R) -> int:
        """How many equally likely deals there are. Refuses if they cannot be listed."""

    @abstractmethod
    def ceiling(self, rules: R) -> Ceiling: ...

    def limit(self, given: Values, varied: str) -> tuple[float, str] | None:
        """The value that the default strategy's win rate tends to in a sweep, and its name."""
        return None

    # Words. `base` is the number of the first prisoner, as people read it.

    @abstractmethod
    def heading(self, rules: R) -> str: ...

    @abstractmethod
    def summary(self, rules: R) -> str: ...

    @abstractmethod
    def verdict(self, trial: Trial, base: int) -> str:
        """Why the team won or lost, to follow "Won: " or "Lost: "."""

    @abstractmethod
    def describe(self, trial: Trial, base: int) -> list[str]:
        """The trial in lines of plain text."""

    @abstractmethod
    def facts(self, trial: Trial) -> dict[str, Any]:
        """This puzzle's own fields in the JSON of a trial."""

    # Deals as people write them.

    @abstractmethod
    def read_deal(self, text: str, given: Values) -> TypedDeal:
        """`given` holds only the settings that the user chose; a deal sets `prisoners` otherwise."""

    @abstractmethod
    def write_deal(self, deal: Sequence[int], base: int) -> dict[str, str]:
        """Each form that a deal can be copied in, by name. All read back the same."""

    @abstractmethod
    def check_deal(self, rules: R, deal: Sequence[int]) -> None:
        """Refuse a deal that these rules cannot hold."""


@dataclass(frozen=True)
class Game:
    """A puzzle with its settings and seed. If `exhaustive`, trial N is the Nth of all possible deals."""

    puzzle: Puzzle[Any]
    rules: Any
    seed: int
    exhaustive: bool = False

    @property
    def prisoners(self) -> int:
        return int(self.rules.prisoners)

    @property
    def needed(self) -> int:
        return self.puzzle.needed(self.rules)

    def empty_batch(self, trials: int, first: int = 1) -> Batch:
        return Batch.empty(trials, self.prisoners, self.puzzle.values(self.rules), self.seed, first)

    def fill(self, batch: Batch) -> Batch:
        kernels = self.puzzle.kernels
        (kernels.list_deals if self.exhaustive else kernels.deal)(batch, self.rules)
        return batch

    def deal(self, number: int) -> Deal:
        if self.puzzle.quick_to_referee(self.rules) and not self.exhaustive:
            return self.puzzle.deal(self.rules, Randomness(self.seed, number))
        return tuple(self.fill(self.empty_batch(1, number)).deals[0].tolist())

"""What shared code knows of a strategy that is filled in as a table, whether of hats or of boxes."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Any, ClassVar, NamedTuple, Protocol, Self

from core.model.batch import Numbers
from core.model.referee import Deal, Referee
from core.model.story import Story


class Outcomes(NamedTuple):
    """How a table fares, by deal and for the last two by prisoner."""

    won: Numbers
    successes: Numbers
    succeeded: Numbers
    wrong: Numbers


class AnySize(Protocol):
    """A named tuple of the settings that a table depends on."""

    @property
    def deals(self) -> int: ...

    @property
    def column_lengths(self) -> list[int]:
        """How many cells each prisoner has."""

    @property
    def can_be_drawn(self) -> bool:
        """Whether a table is small enough to be shown cell by cell."""

    def check(self) -> None:
        """Refuse a game that is too large for a table, and offer the nearest that is not."""

    def smaller(self, suits: Callable[["AnySize"], bool]) -> Self:
        """The nearest size that has room and `suits`."""

    def blank(self) -> "AnyTable": ...

    def _asdict(self) -> dict[str, Any]: ...


class AnyTable(ABC):
    heading: ClassVar[str]  # The comment above its lines in a file.
    size: AnySize

    @property
    @abstractmethod
    def is_blank(self) -> bool: ...

    @abstractmethod
    def fits(self, rules: Any) -> bool: ...

    def needs(self, rules: Any) -> str:
        """The game that it is for, in words that tell it from this one."""
        return str(self.size)

    @abstractmethod
    def play(self, prisoner: int, *view: Any) -> Any:
        """One prisoner's turn, as a strategy's function."""

    @abstractmethod
    def plan(self, base: int) -> list[str]:
        """Its steps, for playing it by hand."""

    @abstractmethod
    def lines(self) -> list[str]: ...

    @abstractmethod
    def one_word(self) -> str:
        """The table with no spaces, for a shell."""


class TableKind(ABC):
    """How a puzzle is played from a table. Its deals are so few that each is judged once, and then looked up."""

    referee: Referee[Any, Any]
    story: type[Story[Any]] | None  # If not the puzzle's own.
    explanation: str
    colour_names: Sequence[str]
    holds_any_plan: bool  # If so, other strategies and the solver can fill one in, and the best is the best plan.

    @abstractmethod
    def size(self, rules: Any) -> AnySize: ...

    @abstractmethod
    def deals(self, rules: Any) -> Numbers:
        """Every deal of this size."""

    @abstractmethod
    def places(self, rules: Any, deals: Numbers) -> Numbers:
        """Where these stand among all the `deals`."""

    @abstractmethod
    def counted(self, rules: Any) -> Numbers | None:
        """The places of the warden's deals, in the order of a proof, or None if they are not equally likely."""

    @abstractmethod
    def outcomes(self, rules: Any, table: Any) -> Outcomes:
        """Judge a table on all the `deals`, by the referee's win rule."""

    @abstractmethod
    def row_used(self, rules: Any, table: Any, prisoner: int, deal: Deal) -> int:
        """Which of a prisoner's cells decides how they fare in a deal."""

    def best(self, rules: Any) -> float | None:
        """The best table's chance, if that is known and it does not hold any plan."""
        return None

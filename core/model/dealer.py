"""A puzzle's kind of deal: how one is drawn, counted, typed, written and changed by hand."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Any, Generic, NamedTuple

from core.model.randomness import Randomness
from core.model.referee import Deal, R
from core.model.settings import Values


class TypedDeal(NamedTuple):
    deal: Deal
    understood: str  # "6 boxes, counted from 1"
    colours: int | None = None  # To be set, where the user chose no number and the default does not suit the deal.


class DealForm(NamedTuple):
    """A way to write a deal so that it reads back the same."""

    title: str  # To follow "Copy Deal as".
    write: Callable[[Sequence[int], int], str]  # write(deal, base)


class Edit(NamedTuple):
    title: str  # To follow "Undo".
    apply: Callable[[Any, Deal, int, int], Deal]


class Edits(NamedTuple):
    """How the user may change a trial in its picture."""

    swap: Edit | None = None  # By dragging one place onto another: apply(rules, deal, one, other).
    step: Edit | None = None  # By clicking the value at a place: apply(rules, deal, place, 1 or -1).
    mistakes: bool = False  # By making a prisoner call wrongly, which the referee finds in `Randomness.forced`.


class Dealer(ABC, Generic[R]):
    forms: tuple[DealForm, ...]  # The usual one comes first.

    @abstractmethod
    def values(self, rules: R) -> int:
        """How many different numbers a deal can hold."""

    def first_value(self, base: int) -> int:
        """The lowest number that a deal can hold, as people read it."""
        return 0

    @abstractmethod
    def deal(self, rules: R, randomness: Randomness) -> Deal: ...

    @abstractmethod
    def count(self, rules: R) -> int:
        """How many equally likely deals there are. Refuses if playing each once would prove nothing."""

    def different(self, rules: R) -> int:
        """How many deals can come up, whether or not they are equally likely."""
        return self.count(rules)

    @abstractmethod
    def read(self, text: str, given: Values, rules_for: Callable[[Values], R]) -> TypedDeal:
        """The deal in a text. `given` holds only the settings that the user chose; otherwise it sets `prisoners`."""

    @abstractmethod
    def check(self, rules: R, deal: Sequence[int]) -> None:
        """Refuse a deal that these rules cannot hold."""

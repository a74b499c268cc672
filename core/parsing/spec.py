"""What the reader of deals has to know about a puzzle."""

from collections.abc import Callable
from typing import NamedTuple

from core.model.errors import Refusal
from core.model.numerals import plural


class DealSpec(NamedTuple):
    """A deal gives each place a value: each box a slip, or each prisoner a hat."""

    unit: str  # What a deal's size is counted in: "box" or "hat".
    place: str  # "box" or "prisoner"
    value: str  # "slip" or "hat"
    max_size: int
    place_words: frozenset[str]  # What a header or a label may call the places.
    value_words: frozenset[str]
    vague_value_words: frozenset[str]  # These mean the values only beside a word for the places: "Number,Box".
    is_value: Callable[[str], bool]
    is_unusual_value: Callable[[str], bool]  # Such as "black", which in a title is just a word.
    values_repeat: bool  # Two hats may be alike, but no two slips.

    @property
    def known_words(self) -> frozenset[str]:
        return self.place_words | self.value_words

    @property
    def entry_words(self) -> frozenset[str]:
        """Those of a sentence such as "Box 1 has slip 2"."""
        return self.known_words | {"has", "is"}

    def may_be_value(self, cell: str) -> bool:
        return self.is_value(cell) or self.is_unusual_value(cell)

    def is_plainly_value(self, cell: str) -> bool:
        """In a label or a header, a lone letter such as i is more likely a name than an unusual value."""
        return self.may_be_value(cell) if len(cell) > 1 else self.is_value(cell)

    def over_limit(self, fault: str = "The deal is too long") -> Refusal:
        return Refusal(f"{fault}: the limit is {plural(self.max_size, self.unit)}.")

    def check_size(self, size: int, prisoners: int | None = None) -> None:
        """Refuse a size that is over the limit, or is not the number of prisoners if that was set."""
        if size > self.max_size:
            raise self.over_limit(f"The deal has {plural(size, self.unit)}")
        if prisoners is not None and size != prisoners:
            raise Refusal(f"The deal has {plural(size, self.unit)}, but prisoners is {prisoners:,}.")

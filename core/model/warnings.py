"""What a reader should know about a result before trusting it."""

from collections.abc import Iterable
from enum import Enum
from typing import NamedTuple


class WarningKind(Enum):
    BENDS_RULES = "Bends the rules"
    SHARES_MEMORY = "Shares memory"
    UNREPEATABLE = "Cannot be replayed"
    TOO_GOOD = "Too good to be true"
    # Where a file's author and the referee have probably misunderstood each other.
    COUNTS_FROM_ONE = "Seems to count from 1"
    MIXED_COUNTING = "Counts in two ways"
    NOTHING_OPENED = "No box was opened"
    COPIES_BOXES = "Copies the boxes"
    CHECK_OPENS_BOXES = "A check opens boxes"
    WHOLE_TEAM = "Seems to play the whole team"
    HATS_AS_TEXT = "Compares hats with text"
    WRITTEN_IN = "A size is written in"
    SPARE_PLACE = "Expects an unused place"
    OWN_PLACE = "Overlooks its own place"
    OUT_OF_ORDER = "Parameters out of order"


CHEATING = {WarningKind.SHARES_MEMORY, WarningKind.TOO_GOOD}


class ResultWarning(NamedTuple):
    kind: WarningKind
    detail: str

    def __str__(self) -> str:
        return f"{self.kind.value}: {self.detail}"


Warnings = tuple[ResultWarning, ...]


def first_of_each_kind(warnings: Iterable[ResultWarning]) -> Warnings:
    kinds: dict[WarningKind, ResultWarning] = {}
    for warning in warnings:
        kinds.setdefault(warning.kind, warning)
    return tuple(kinds.values())

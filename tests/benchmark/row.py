"""One line of the benchmark's report."""

from typing import NamedTuple


class Row(NamedTuple):
    what: str
    value: float
    target: float
    unit: str = "×"
    at_most: bool = False  # The target is a ceiling, not a floor.
    detail: str = ""  # The raw figures behind the value.

    @property
    def met(self) -> bool:
        return self.value <= self.target if self.at_most else self.value >= self.target

    def __str__(self) -> str:
        value = f"{self.value:,.0f}" if self.value >= 100 else f"{self.value:.3g}"
        target = f"{'at most' if self.at_most else 'at least'} {self.target:g}"
        verdict = "ok" if self.met else "MISSED"
        return f"{self.what:<52} {value:>7} {self.unit:<2} {target:<14} {verdict:<6} {self.detail}".rstrip()

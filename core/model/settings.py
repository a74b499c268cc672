"""A setting is declared once. The form, the flags, the file reader and the checks all come from that."""

import difflib
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

from core.model.errors import BadSetting
from core.model.randomness import MAX_SEED

Value = int | float | bool | str
Values = Mapping[str, Any]

_NUMBER = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d{1,4})?", re.ASCII | re.IGNORECASE)
_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}([, \u00a0\u202f]\d{3})+", re.ASCII)
_GROUPED_BY_STOPS = re.compile(r"[1-9]\d{0,2}(\.\d{3})+")  # A thousand in some countries, and one in others.
_HUGE = 10**40
_SWITCH = dict.fromkeys(("true", "yes", "on", "1"), True) | dict.fromkeys(("false", "no", "off", "0"), False)


def quoted(raw: object) -> str:
    """A user's value for a message, cut short if it is long."""
    text = "a huge number" if isinstance(raw, int) and abs(raw) > _HUGE else str(raw)
    if len(text) > 40:
        text = text[:37] + "..."
    return f"'{text}'"


def closest(word: str, known: Iterable[str], cutoff: float = 0.6) -> str | None:
    """The name that a misspelt word most likely meant."""
    typed, names = word.lower()[:100], list(known)
    close = [typed] if typed in names else difflib.get_close_matches(typed, names, n=1, cutoff=cutoff)
    return close[0] if close else None


def suggestion(word: str, known: Iterable[str], otherwise: str = "") -> str:
    """A sentence that offers the likeliest right name. With none, it is `otherwise`, or else lists them all."""
    names = list(known)
    if likeliest := closest(word, names):
        return f"Did you mean '{likeliest}'?"
    return otherwise or f"Choose from: {', '.join(names)}."


def _decimal(text: str) -> Decimal | None:
    text = re.sub(r"(?<=\d)_(?=\d)", "", text)
    if len(text) < 60 and _NUMBER.fullmatch(text):
        return Decimal(text)
    return None


@dataclass(frozen=True, eq=False)
class Setting:
    """One thing that can be chosen. `default` and `high` may be functions of the settings declared before it."""

    name: str
    label: str
    help: str
    kind: type
    default: Value | Callable[[Values], Value]
    low: float = 0
    high: float | Callable[[Values], float] = 0
    choices: Mapping[str, str] = field(default_factory=dict)  # Each key, with the words for it.
    needs: tuple[str, str] | None = None  # Applies only under this choice, and alone implies it.
    aliases: tuple[str, ...] = ()
    why_high: str = ""
    noun: str = ""  # For an axis, where the name is not clear enough.
    follows: str = "following the prisoners"  # A default that is a function, in words.
    variant: bool = False  # It changes the classic puzzle. Captions and CSV files leave it out until it is used.

    @property
    def numeric(self) -> bool:
        return self.kind in (int, float)

    def default_for(self, values: Values) -> Value:
        return self.default(values) if callable(self.default) else self.default

    def high_for(self, values: Values) -> float:
        return self.high(values) if callable(self.high) else self.high

    def applies(self, values: Values) -> bool:
        if self.needs is None:
            return True
        parent, choice = self.needs
        return values.get(parent) == choice

    def parse(self, raw: object) -> Any:
        """A value of this setting's kind, from a flag's text or a file's value."""
        if isinstance(raw, int) and abs(raw) > _HUGE:
            raise BadSetting(f"{self.name} is far too large.", self.name)
        text = str(raw).strip().lower()
        if self.kind is bool:
            if text not in _SWITCH:
                raise BadSetting(f"{self.name} must be true or false, not {quoted(raw)}.", self.name)
            return _SWITCH[text]
        if self.kind is str:
            if text not in self.choices:
                raise BadSetting(f"There is no {self.name} {quoted(raw)}. {suggestion(text, self.choices)}", self.name)
            return text
        return self._parse_number(text, raw)

    def _parse_number(self, text: str, raw: object) -> float:
        scale = 1
        if self.kind is float:
            scale = 100 if text.endswith("%") else 1
            text = text.removesuffix("%").strip().replace(",", ".")
        elif _GROUPED_BY_STOPS.fullmatch(text):
            raise BadSetting(f"{self.name} is ambiguous: write {quoted(raw)} without a full stop.", self.name)
        elif _GROUPED.fullmatch(text):
            text = re.sub(r"[^\d+-]", "", text)
        number = _decimal(text)
        if number is None or (self.kind is int and number != number.to_integral_value()):
            wanted = "a whole number" if self.kind is int else "a number"
            raise BadSetting(f"{self.name} must be {wanted}, not {quoted(raw)}.", self.name)
        if abs(number) > _HUGE:
            raise BadSetting(f"{self.name} is far too large: {quoted(raw)}.", self.name)
        return int(number) if self.kind is int else float(number / scale)

    def read(self, raw: object, values: Values | None = None) -> Any:
        """`parse`, and check the range that holds given the earlier `values`."""
        value = self.parse(raw)
        high = self.high_for(values or {})
        if self.numeric and not self.low <= value <= high:
            why = f" ({self.why_high})" if self.why_high else ""
            raise BadSetting(f"{self.name} must be from {self.low:,} to {high:,}{why}, not {value:,}.", self.name)
        return value


TRIALS = Setting("trials", "Trials", "How many trials to play.", int, 10_000, 1, 10**12)
SEED = Setting("seed", "Seed", "The same seed deals the same trials.", int, 1, 0, MAX_SEED)
MARKING_SECONDS = 60  # For each of a class's files, unless the user says otherwise.


def resolve(settings: Sequence[Setting], given: Values) -> dict[str, Any]:
    """Every setting's checked value, with defaults for those not given."""
    given = dict(given)
    for setting in settings:
        if setting.needs and setting.name in given:
            given.setdefault(*setting.needs)
    values: dict[str, Any] = {}
    for setting in settings:
        if setting.needs and setting.name in given and not setting.applies(values):
            parent, choice = setting.needs
            message = f"{setting.name} applies only to the {choice} {parent}, not the {values[parent]} one."
            raise BadSetting(message, setting.name)
        raw = given.get(setting.name, setting.default_for(values))
        values[setting.name] = setting.read(raw, values)
    return values

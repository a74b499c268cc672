"""Who sees whose hat: a named arrangement, or a list of lines such as "1-2 2-3 3>1"."""

import functools
import re
from typing import Any

from core.model.errors import BadSetting
from core.model.settings import Setting, Values, quoted, suggestion

Sight = tuple[tuple[int, ...], ...]  # For each prisoner, those whom they see, in order.
Line = tuple[int, int]  # Who sees, and who is seen.

ALL, NONE = "all", "none"
NAMED = {
    ALL: "Everyone else",
    "ring": "Both neighbours, in a ring",
    "path": "Both neighbours, in a row",
    "ahead": "All with a higher number",
    NONE: "Nobody",
}
MOST_LINES = 2000

_SIGNS = {"<->": "-", "<>": "-", "↔": "-", "--": "-", "–": "-", "—": "-", "−": "-", "->": ">", "→": ">"}
_SIGNS |= {"<-": "<", "←": "<"}
_CHAIN = re.compile(r"\d{1,6}([-<>]\d{1,6})+", re.ASCII)
_FORM = f"Give {', '.join(NAMED)}, or a list such as '1-2 2-3 3>1', where - is both ways and 3>1 means that 3 sees 1."


class SightSetting(Setting):
    """A setting whose value is one of its choices, or a list of lines."""

    def parse(self, raw: object) -> str:
        text = (" ".join(map(str, raw)) if isinstance(raw, list) else str(raw)).strip().lower()
        if text in NAMED:
            return text
        for spelling, sign in _SIGNS.items():
            text = text.replace(spelling, sign)
        chains = re.sub(r"\s*([-<>])\s*", r"\1", text).replace(",", " ").replace(";", " ").split()
        if not chains:
            raise BadSetting(f"sees is empty. {_FORM}", self.name)
        if wrong := next((chain for chain in chains if not _CHAIN.fullmatch(chain)), None):
            raise BadSetting(f"sees cannot be {quoted(wrong)}. {suggestion(wrong, NAMED, _FORM)}", self.name)
        sees = " ".join(dict.fromkeys(chains))
        if len(_typed_lines(sees)) > MOST_LINES:
            raise BadSetting(f"sees has over {MOST_LINES:,} lines of sight, which is the limit.", self.name)
        return sees

    def read(self, raw: object, values: Values | None = None) -> Any:
        sees = self.parse(raw)
        if values and sees not in NAMED:
            _check(sees, values["prisoners"])
        return sees


SEES = SightSetting("sees", "Each sees", "Whose hats each prisoner sees.", str, ALL, choices=NAMED, variant=True)


def _typed_lines(sees: str) -> set[Line]:
    """The lines of a list, with its own numbers."""
    lines = set()
    for first, sign, second in re.findall(r"(?<!\d)(\d+)([-<>])(?=(\d+))", sees):
        if sign != "<":
            lines.add((int(first), int(second)))
        if sign != ">":
            lines.add((int(second), int(first)))
    return lines


def _base(lines: set[Line]) -> int:
    return 0 if any(0 in line for line in lines) else 1


def _check(sees: str, prisoners: int) -> None:
    lines = _typed_lines(sees)
    base, highest = _base(lines), max(map(max, lines))
    if own := sorted(seer for seer, seen in lines if seer == seen):
        raise BadSetting(f"sees lets prisoner {own[0]} see their own hat, which nobody can.", "sees")
    if highest >= prisoners + base:
        why = ", since a list with a 0 counts from 0" if base == 0 else ""
        there = f"the prisoners are {base} to {prisoners - 1 + base:,}{why}"
        raise BadSetting(f"sees names prisoner {highest:,}, who is not there: {there}.", "sees")


@functools.lru_cache(maxsize=16)
def sight_of(sees: str, prisoners: int) -> Sight:
    """Whom each prisoner sees, counted from 0."""
    everyone = tuple(range(prisoners))
    if sees == ALL:
        return tuple(everyone[:one] + everyone[one + 1 :] for one in everyone)
    if sees == "ahead":
        return tuple(everyone[one + 1 :] for one in everyone)
    seen: list[set[int]] = [set() for _ in everyone]
    for one, other in _few_lines(sees, prisoners):
        seen[one].add(other)
    return tuple(tuple(sorted(others - {one})) for one, others in enumerate(seen))


def _few_lines(sees: str, prisoners: int) -> set[Line]:
    if sees in ("ring", "path"):
        onward = {(one, (one + 1) % prisoners) for one in range(prisoners if sees == "ring" else prisoners - 1)}
        return onward | {(other, one) for one, other in onward}
    lines = _typed_lines(sees)
    base = _base(lines)
    return {(one - base, other - base) for one, other in lines}


def sees_all(sees: str, prisoners: int) -> bool:
    """Whether everyone sees everyone else, by whatever name: a ring of three do."""
    return sees == ALL or all(len(seen) == prisoners - 1 for seen in sight_of(sees, prisoners))


def lines_in(sight: Sight) -> set[Line]:
    return {(one, other) for one, seen in enumerate(sight) for other in seen}


def as_list(lines: set[Line], base: int = 1) -> str:
    """Lines as a value of the setting. It counts from 0 only if asked to, and if a 0 is there to show it."""
    base = max(base, _base(lines))
    words = [
        f"{one + base}{'-' if (other, one) in lines else '>'}{other + base}"
        for one, other in sorted(lines)
        if one < other or (other, one) not in lines
    ]
    return " ".join(words) or NONE

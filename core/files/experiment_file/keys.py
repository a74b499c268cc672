"""The keys that a file may have, and the section that each belongs to."""

import re
from typing import Any, NamedTuple

from core.model.errors import Refusal
from core.model.settings import Setting, quoted, suggestion
from core.puzzles import catalog

FORMAT = 1
KEYS = (
    *("format", "title", "description", "puzzle", "strategies", "trials", "seed"),
    *("plot", "figure", "band", "watch", "trial", "deal", "forced_mistakes", "table", "settings", "sweep"),
)
SWEEP_KEYS = ("vary", "first", "last", "step", "trials")

_SPELLINGS = {"strategy": "strategies"} | {
    alias: one.name for one in catalog.SETTINGS.values() for alias in one.aliases
}


class Key(NamedTuple):
    section: str  # A field of `Sections`.
    name: str

    def __str__(self) -> str:
        return f"the sweep's {self.name}" if self.section == "sweep" else self.name


class Sections(NamedTuple):
    top: dict[str, Any]
    settings: dict[str, Any]
    sweep: dict[str, Any]


def sections_of(document: dict[str, Any]) -> Sections:
    """A line added at the end of a file lands under whichever heading came last, so a key is known by its name,
    wherever it stands."""
    check_format(document)
    sections = Sections({}, {}, {})
    for typed, value in document.items():
        key = spelt(typed)
        if key in ("settings", "sweep") and isinstance(value, dict):
            for inner_typed, inner_value in value.items():
                _place(sections, inner_typed, inner_value, heading=key)
        else:
            _place(sections, typed, value, heading="")
    check_format(sections.top)
    return sections


def _place(sections: Sections, typed: str, value: object, heading: str) -> None:
    key = key_of(typed, heading)
    section = getattr(sections, key.section)
    if key.name in section:
        raise Refusal(f"{key.name} is given twice. Keep one of them.")
    section[key.name] = value


def key_of(typed: str, heading: str) -> Key:
    name = spelt(typed)
    if name == "settings":
        raise Refusal("Write [settings] on a line of its own, with one setting a line below it.")
    if name == "sweep":
        name = "vary"
    if name == "vary" or (heading == "sweep" and name in SWEEP_KEYS):
        return Key("sweep", name)
    if name in KEYS:
        return Key("top", name)
    if name in catalog.SETTINGS:
        return Key("settings", name)
    if name in SWEEP_KEYS:
        raise Refusal(f"{name} belongs under the heading [sweep].")
    raise Refusal(f"There is no key {quoted(typed)}. {_hint(name, heading)}")


def _hint(key: str, heading: str) -> str:
    """The likeliest of all keys, or else a list of those that go under this heading."""
    usual = {"": KEYS, "settings": tuple(catalog.SETTINGS), "sweep": SWEEP_KEYS}[heading]
    return suggestion(key, [*usual, *KEYS, *catalog.SETTINGS], otherwise=suggestion(key, usual))


def check_format(section: dict[str, Any], known: int = FORMAT) -> None:
    """Before anything else, since a newer format may have other keys."""
    for key, raw in section.items():
        if spelt(key) != "format":
            continue
        number = Setting("format", "", "", int, known).parse(raw)
        if number < known:
            raise Refusal(f"There is no format {number}. Write format = {known}.")
        if number > known:
            raise Refusal(f"This is format {number}, and this Cellmates reads only format {known}. Get a newer one.")


def spelt(key: str) -> str:
    key = re.sub(r"[\s-]+", "_", key.strip().lower())
    return _SPELLINGS.get(key, key)
